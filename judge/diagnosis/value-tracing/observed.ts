import type { Evidence } from "../evidence.ts";
import type { Finding, Said } from "../finding.ts";
import { family } from "../rule.ts";
import type { Trace } from "../trace.ts";

/** What the traces alone show. */
export interface Observed extends Finding {
  /** The line is at fault whatever else is, so this goes before any repair that is not a known pitfall. */
  isCertain?: boolean;
  /** To say first, when a repair points at another line. */
  lead?: Said;
}

/** Its finder gets the trace of a failed case. */
export const traceRule = family<[trace: Trace, evidence: Evidence], Observed | undefined>();

import type { Evidence } from "../evidence.ts";
import { firstFound } from "../rule.ts";
import type { Trace } from "../trace.ts";
import { badValue } from "./bad-value.ts";
import { ENDLESS_WORK } from "./endless.ts";
import type { Observed } from "./observed.ts";
import { UNREACHABLE_NAMES } from "./unreachable.ts";
import { WRONG_KINDS } from "./wrong-kind.ts";

/** `failed` has the traces of cases that failed in calling one function. */
export function observe([trace]: Trace[], evidence: Evidence): Observed | undefined {
  return (
    trace &&
    (firstFound([...UNREACHABLE_NAMES, ...ENDLESS_WORK], trace, evidence) ??
      badValue(trace, evidence) ??
      firstFound(WRONG_KINDS, trace, evidence))
  );
}

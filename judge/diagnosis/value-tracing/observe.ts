import type { Evidence } from "../evidence.ts";
import type { Trace } from "../trace.ts";
import { badValue } from "./bad-value.ts";
import { endlessRecursion, endlessWork } from "./endless.ts";
import type { Observed } from "./observed.ts";
import { unreachableName } from "./unreachable.ts";
import { wrongKind } from "./wrong-kind.ts";

/** `failed` has the traces of cases that failed in calling one function. */
export function observe([trace]: Trace[], evidence: Evidence): Observed | undefined {
  return (
    trace &&
    (unreachableName(trace, evidence) ??
      endlessWork(trace, evidence) ??
      endlessRecursion(trace, evidence) ??
      badValue(trace, evidence) ??
      wrongKind(trace, evidence))
  );
}

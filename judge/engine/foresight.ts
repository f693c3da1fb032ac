import { type Case, type Context, checksIn } from "../plan/plan.ts";
import { LOAD, RESET, type Request, type Step } from "../sandbox/protocol.ts";
import type { Value } from "../value/value.ts";

/** Whether the judge has nothing to feed, fetch or wait for around this case. */
function runsUnattended({ action, stdin, inputFiles, expected }: Case): boolean {
  const hasFiles = inputFiles.length + expected.files.length > 0;
  return action.kind !== "program" && stdin === undefined && !hasFiles && checksIn(expected).length === 0;
}

/** The requests that come next if all goes well: the context's cases from `start` on, then the later contexts. */
export function* foresee(
  context: Context,
  start: number,
  later: Iterable<Context>,
  stepOf: (testCase: Case) => Step<Value>,
): Generator<Request<Value>> {
  if (!context.cases.every(runsUnattended)) return;
  for (let index = start; index < context.cases.length; index++) yield stepOf(context.cases[index]!);
  for (const { hidden, cases } of later) {
    // A visible case must never share a process with the inputs of a hidden one that is yet to run.
    if (hidden !== context.hidden || !cases.every(runsUnattended)) return;
    yield* [RESET, LOAD];
    for (const testCase of cases) yield stepOf(testCase);
  }
}

/** What follows `index`, without copying it. It can be read more than once. */
export function after<T>(items: T[], index: number): Iterable<T> {
  return {
    *[Symbol.iterator]() {
      for (let next = index + 1; next < items.length; next++) yield items[next]!;
    },
  };
}

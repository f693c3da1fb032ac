// Runs the unchanged submission with instruments: to learn what the code does, and where those change nothing.
import { groupsOf } from "../collections.ts";
import { MAX_EVENTS } from "../sandbox/recording-protocol.ts";
import { show } from "../value/show.ts";
import { Coverage } from "./coverage.ts";
import type { EditableFile } from "./editable-file.ts";
import { Evidence } from "./evidence.ts";
import { underTheirFunctions } from "./failed-tests.ts";
import type { VisibleCase, VisibleContext } from "./input.ts";
import { overflows } from "./read-runs.ts";
import type { ContextRun, RunRequest } from "./runs.ts";
import { type Trace, Tracing } from "./trace.ts";
import { type VariantJudge, searchScriptOf } from "./variant-judge.ts";
import type { VariantRunner } from "./variant-runner.ts";

/** What the submission may take for a context, and what a variant may take. */
const STEPS = { baseline: 50_000, least: 1000, ifEndless: 5000, slack: 10 };
const KEPT = { failed: 12, passed: 24 };
const TRACED = { failed: 8, passed: 4 };

/** A context that went as it did when it was graded. */
export interface BaselineRun extends VisibleContext {
  request: RunRequest;
  run: ContextRun;
}

export interface Baseline {
  runs: BaselineRun[];
  passed: Set<VisibleCase>;
  evidence: Evidence;
  coverage: Coverage;
  traces: Map<VisibleCase, Trace>;
}

function isEndless({ cases }: ContextRun): boolean {
  return cases.some(
    ({ ending }) => ending.kind === "endless" || ending.kind === "too-large" || overflows(ending),
  );
}

/** Whether each case of a context ends as it did when it was graded. Here steps are limited, and time and chance are fixed. */
function isFaithful({ cases }: VisibleContext, run: ContextRun, passed: Set<VisibleCase>): boolean {
  return cases.every((own, index) => {
    const kind = run.cases[index]?.ending.kind;
    if (kind === "killed") return false;
    if (own.status === undefined || own.isMissing || kind === undefined) return own.status !== "correct";
    if (own.status === "correct" || passed.has(own)) return own.status === "correct" && passed.has(own);
    // A case that only needs more steps is not one that hangs.
    if (kind === "endless" || kind === "too-large") return own.status !== "wrong";
    return own.status === "wrong"
      ? kind === "returned" ||
          own.testCase.expected.exception !== undefined ||
          kind === "exited" ||
          kind === "unmet"
      : kind !== "returned";
  });
}

function expectsBadValue({ testCase: { expected } }: VisibleCase): boolean {
  const wanted = expected.return ? show(expected.return.value) : expected.stdout?.text;
  return wanted === undefined || /undefined|null|NaN|Infinity/.test(wanted);
}

/** The first of each function, then the second of each, and so on: a few of each say more than all of one. */
function inTurns(runs: BaselineRun[]): BaselineRun[] {
  const turns = new Map<BaselineRun, number>();
  for (const alike of groupsOf(runs, ({ run }) => String(run.functions)))
    for (const [turn, baselineRun] of alike.entries()) turns.set(baselineRun, turn);
  return runs.toSorted((a, b) => turns.get(a)! - turns.get(b)!);
}

const isTest = ({ request }: BaselineRun): boolean => request.context.suite !== undefined;

export async function takeBaseline(
  contexts: VisibleContext[],
  codes: EditableFile[],
  runner: VariantRunner,
  judge: VariantJudge,
): Promise<Baseline> {
  const requests = contexts.map((context) => ({ context: searchScriptOf(context), steps: STEPS.baseline }));
  const coverage = new Coverage(codes);
  const runs = (await runner.run([coverage.variant], requests, true))[0]!;
  const passed = await judge.passedIn(contexts, runs);
  const faithful = runs.flatMap((run, index): BaselineRun[] => {
    const steps = isEndless(run) ? STEPS.ifEndless : Math.max(STEPS.least, STEPS.slack * (run.steps ?? 0));
    const context = { ...requests[index]!.context, unchanged: { run, unreached: coverage.unreachedIn(run) } };
    return isFaithful(contexts[index]!, run, passed)
      ? [{ ...contexts[index]!, run, request: { context, steps } }]
      : [];
  });
  const hasFailed = ({ cases }: BaselineRun): boolean => cases.some((own) => !passed.has(own));
  const allFailing = faithful.filter((own) => hasFailed(own) && !own.cases[0]!.isMissing);
  const failing = [
    ...inTurns(allFailing.filter((own) => !isTest(own))).slice(0, KEPT.failed),
    ...underTheirFunctions(allFailing.filter(isTest), codes),
  ];
  // A suite's tests share a load, so all of them cost little more than one.
  const passing = inTurns(faithful.filter((own) => !hasFailed(own))).filter(
    (own, index) => index < KEPT.passed || isTest(own),
  );
  for (const own of failing) coverage.read(own, own.run);

  const tracing = new Tracing(codes);
  const traced = [...failing.slice(0, TRACED.failed), ...passing.slice(0, TRACED.passed)];
  const watched =
    failing.length > 0
      ? (
          await runner.run(
            [tracing.variant],
            traced.map(({ request }) => request),
            true,
          )
        )[0]!
      : [];
  const traces = new Map<VisibleCase, Trace>();
  for (const [at, run] of watched.entries()) {
    let earlier: Trace["earlier"] = [];
    for (const [index, own] of traced[at]!.cases.slice(0, run.cases.length).entries()) {
      const events = tracing.read(run.events?.[index]);
      traces.set(own, {
        stdout: run.cases[index]!.stdout ?? "",
        expectsBadValue: expectsBadValue(own),
        hasFailed: !passed.has(own),
        ending: run.cases[index]!.ending,
        earlier,
        events,
      });
      earlier = [...earlier, ...events].slice(-MAX_EVENTS);
    }
  }
  const inOrder = [...traces.values()].sort((a, b) => Number(b.hasFailed) - Number(a.hasFailed));
  return { runs: [...failing, ...passing], passed, evidence: new Evidence(codes, inOrder), coverage, traces };
}

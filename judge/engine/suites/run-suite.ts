// Runs a suite's tests on a submission. They share one load, and a test that ends the process costs only itself.
import type { Case } from "../../plan/plan.ts";
import { LIMITS_PER_TAB } from "../../report/status.ts";
import { Budget } from "../../sandbox/budget.ts";
import type { SandboxContext } from "../../sandbox/runtime.ts";
import type { RegisteredTest } from "../../sandbox/suite-protocol.ts";
import { SHOWN_TEXT, printedText } from "../../verdicts/channels.ts";
import type { CaseResult } from "../run/results.ts";
import { nameOfTest } from "./list.ts";
import { type SuiteJob, SuiteProcess, type TestRun, hasPassed } from "./suite-process.ts";
import { type ResultSetting, testResult } from "./test-result.ts";

interface SuiteRunning extends ResultSetting {
  job: SuiteJob;
  /** The names of all tests in the list. */
  listed: string[];
  budget: Budget;
  sandboxContext: SandboxContext;
  stopAtFirstFailure: boolean;
}

/** For each listed test, its place among those that this run registered. A title may quote the submission. */
function placesOf(listed: string[], registered: RegisteredTest[]): (number | undefined)[] {
  const byName = new Map<string, number[]>();
  for (const [index, name] of registered.map(nameOfTest).entries())
    byName.set(name, [...(byName.get(name) ?? []), index]);
  const places = listed.map((name) => byName.get(name)?.shift());
  const known = new Set(listed);
  const isRenamed = (index: number): boolean =>
    listed.length === registered.length && !known.has(nameOfTest(registered[index]!));
  return places.map((own, index) => own ?? (isRenamed(index) ? index : undefined));
}

const indexOf = ({ action }: Case): number => (action.kind === "test" ? action.index : -1);

export async function runSuite(cases: Case[], running: SuiteRunning): Promise<Map<Case, CaseResult>> {
  const { job, listed, budget, sandboxContext, stopAtFirstFailure, words } = running;
  const results = new Map<Case, CaseResult>();
  const fatal = new Set<Case>();

  /** True if the suite has to load again. */
  async function runRest(process: SuiteProcess): Promise<boolean> {
    const isRepeat = fatal.size > 0;
    // Doing something again is the judge's choice, so the student does not pay for it.
    const unpaid = new Budget(Infinity, budget.deadline);
    const loaded = await process.load(isRepeat ? unpaid : budget);
    const places = placesOf(listed, loaded.tests);
    for (const testCase of cases.filter((own) => !fatal.has(own))) {
      const place = places[indexOf(testCase)];
      const isDone = results.has(testCase);
      if (place === undefined && isDone) continue;
      const run =
        place === undefined
          ? loaded
          : await process.test(place, testCase.config.timeLimit, isDone ? unpaid : budget);
      if (!isDone)
        results.set(testCase, resultOf(testCase, run, place === undefined ? undefined : loaded.tests[place]));
      const result = results.get(testCase)!;
      if (testCase === cases[0] && !isRepeat)
        result.loadOutput = printedText(loaded.stdout + loaded.stderr, SHOWN_TEXT);
      const hasFailed = result.verdict.status !== "correct";
      if (hasFailed && run.diskFault) throw run.diskFault;
      if (budget.isUsedUp || (stopAtFirstFailure && hasFailed)) return false;
      if (place !== undefined && run.outcome.kind !== "returned")
        return fatal.add(testCase).size < LIMITS_PER_TAB;
    }
    return false;
  }

  function resultOf(testCase: Case, run: TestRun, registered: RegisteredTest | undefined): CaseResult {
    if (registered) return testResult(testCase, run, { origin: registered.frame }, running);
    const whileLoading = run.failure?.kind !== "missing";
    const result = testResult(
      testCase,
      { ...run, stdout: "", stderr: "", seconds: 0 },
      { whileLoading },
      running,
    );
    if (!hasPassed(run)) return result;
    const hints = [{ code: "not-registered" as const, text: words.suites.notRegistered }];
    return { ...result, verdict: { ...result.verdict, status: "wrong", hints } };
  }

  for (let goesOn = true; goesOn && results.size < cases.length;) {
    const process = new SuiteProcess(job, sandboxContext);
    goesOn = await runRest(process).finally(() => process.close());
  }
  return results;
}

// The verdicts where students write the tests: first on the right module, and then on each fault.
import type { Sources } from "../../compile/program.ts";
import { InputError } from "../../files/input-error.ts";
import type { Case, Catches } from "../../plan/plan.ts";
import type { KnownHint } from "../../report/codes.ts";
import { Budget } from "../../sandbox/budget.ts";
import type { WorkFile } from "../../sandbox/workdir.ts";
import { excerpt } from "../../value/show.ts";
import { teacherHints } from "../../verdicts/grade-case.ts";
import { compileSubmission } from "../exercise/compile-submission.ts";
import type { Exercise } from "../exercise/exercise.ts";
import type { RunContext } from "../run/case-runner.ts";
import { type CaseResult, decidedResult } from "../run/results.ts";
import type { Tools } from "../tools.ts";
import { nameOfTest } from "./list.ts";
import { type FailedTest, studentTests } from "./student-tests.ts";
import { testResult } from "./test-result.ts";

export async function gradeCatches(
  catches: Catches,
  [first, ...faultCases]: Case[],
  runContext: RunContext,
  files: WorkFile[],
  budget: Budget,
): Promise<Map<Case, CaseResult> | undefined> {
  const { exercise, program, words } = runContext;
  const { hidden } = catches.settings;
  const tests = await studentTests(catches, runContext, files);
  if (!tests) return undefined;
  const decided = (testCase: Case, hints?: KnownHint[]): CaseResult =>
    decidedResult(testCase, hidden, {
      status: hints ? "wrong" : "correct",
      checks: [],
      hints: hints ?? [],
      output: "",
    });

  function explained({ run, file, test }: FailedTest): CaseResult {
    const setting = { program, modules: tests!.modules, planNames: exercise.names, hidden, words };
    const result = testResult(first!, run, { origin: test?.frame }, setting);
    const text = test
      ? words.suites.failsOnRightCode(excerpt(nameOfTest(test), 200))
      : words.suites.doesNotLoad(file);
    const hints: KnownHint[] = [{ code: "own-test-fails", text }];
    const [check] = run.failure?.kind === "assertion" ? result.verdict.checks : [];
    if (!check)
      return { ...result, verdict: { ...result.verdict, hints: [...hints, ...result.verdict.hints] } };
    // Elsewhere the result is the student's. Here the expectation is.
    hints.push({ code: "assertion", text: words.suites.ownExpectation(check.expected, check.actual) });
    return { ...result, verdict: { ...result.verdict, checks: [], hints } };
  }

  const {
    tests: count,
    failures: [failure],
  } = await tests.runOn(undefined, budget);
  const results = new Map([
    [
      first!,
      failure
        ? explained(failure)
        : decided(first!, count > 0 ? undefined : [{ code: "no-tests", text: words.suites.noTests }]),
    ],
  ]);
  for (const [index, testCase] of faultCases.entries()) {
    if (failure || count === 0) {
      results.set(testCase, decided(testCase, [{ code: "fault-not-tried", text: words.suites.firstPass }]));
      continue;
    }
    // A fault that hangs is caught, so each has a total time of its own.
    const [caught] = (
      await tests.runOn(
        catches.faults[index],
        new Budget(exercise.plan.config.totalTimeLimit, budget.deadline),
      )
    ).failures;
    budget.isUsedUp ||= budget.isPastDeadline;
    if (budget.isUsedUp) break;
    const hints: KnownHint[] = [
      { code: "fault-got-through", text: words.suites.gotThrough },
      ...teacherHints(testCase, words),
    ];
    results.set(testCase, decided(testCase, caught ? undefined : hints));
  }
  return results;
}

/** For each fault, the names of the tests that catch it. Undefined for a fault that does not compile. */
export async function testsThatCatch(
  exercise: Exercise,
  catches: Catches,
  sources: Sources,
  tools: Tools,
  progress: (done: number, total: number) => void,
): Promise<(string[] | undefined)[]> {
  const { program } = await compileSubmission(exercise, sources, tools);
  const emitted = await tools.preparations.emittedSnippets(exercise);
  const tests =
    program && (await studentTests(catches, { exercise, program, emitted, tools }, exercise.workdir));
  const all: (string[] | undefined)[] = [];
  for (const fault of catches.faults) {
    const trial = await tests?.runOn(fault, new Budget(Infinity), true).catch((error: unknown) => {
      if (!(error instanceof InputError) || error.place.line === undefined) throw error;
    });
    progress(
      all.push(trial?.failures.map(({ test, file }) => (test ? nameOfTest(test) : file))),
      catches.faults.length,
    );
  }
  return all;
}

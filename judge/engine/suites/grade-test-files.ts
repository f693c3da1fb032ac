// Grades the tabs that run test files, in the plan's order.
import type { Case, Tab } from "../../plan/plan.ts";
import type { Budget } from "../../sandbox/budget.ts";
import type { RunContext } from "../run/case-runner.ts";
import type { CaseResult } from "../run/results.ts";
import { gradeCatches } from "./catches.ts";
import { suiteJob } from "./job.ts";
import { tracedModules } from "./modules.ts";
import { runSuite } from "./run-suite.ts";
import { gradeTypeSuite } from "./type-suite.ts";

async function gradeTab(
  tab: Tab,
  runContext: RunContext,
  budget: Budget,
  stopAtFirstFailure: boolean,
): Promise<Map<Case, CaseResult> | undefined> {
  const { exercise, hiddenProgram, visibleFiles, words, tools } = runContext;
  const cases = tab.contexts.flatMap((context) => context.cases);
  const { suite, catches } = tab;
  const { hidden } = (suite ?? catches)!.settings;
  const program = (hidden && hiddenProgram) || runContext.program;
  const { workdir } = hidden ? exercise : visibleFiles;
  if (!suite) return gradeCatches(catches!, cases, { ...runContext, program }, workdir, budget);
  const prepared = exercise.suites!.get(suite)!;
  if (prepared.files[0]!.facts!.types) return gradeTypeSuite(suite, cases, { ...runContext, program });
  const modules = await tracedModules(program.modules, tools);
  if (!modules) return undefined;
  return runSuite(cases, {
    job: await suiteJob(suite, exercise, { program, modules }, workdir, tools),
    listed: prepared.tests,
    modules: [...prepared.files, ...modules],
    planNames: exercise.names,
    sandboxContext: tools,
    ...{ program, hidden, words, budget, stopAtFirstFailure },
  });
}

/** A case that did not run has no result. */
export async function gradeTestFiles(
  runContext: RunContext,
  budget: Budget,
  stopAtFirstFailure = false,
): Promise<Map<Case, CaseResult>> {
  const results = new Map<Case, CaseResult>();
  for (const tab of runContext.exercise.plan.tabs) {
    const hasFailed = (): boolean =>
      [...results.values()].some(({ verdict }) => verdict.status !== "correct");
    if (
      !(tab.suite ?? tab.catches) ||
      tab.contexts.length === 0 ||
      budget.isUsedUp ||
      (stopAtFirstFailure && hasFailed())
    )
      continue;
    for (const [testCase, result] of (await gradeTab(tab, runContext, budget, stopAtFirstFailure)) ?? [])
      results.set(testCase, result);
  }
  return results;
}

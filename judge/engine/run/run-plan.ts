import type { Tab } from "../../plan/plan.ts";
import { LIMITS_PER_TAB, isLimit } from "../../report/status.ts";
import type { Budget } from "../../sandbox/budget.ts";
import { runGenerated } from "../generated/run-generated.ts";
import { rerunWithHiddenFiles } from "../hidden-files/rerun.ts";
import type { CaseRunner } from "./case-runner.ts";
import { READINGS, type PromptReading, inBestReading, passes } from "./readings.ts";
import type { CaseResult, PlanResults, TabResults } from "./results.ts";
import { runVisibleFirst } from "./visible-first.ts";

/** Runs a plan's tabs in order, for as long as that can still tell anything. */
export async function runPlan(
  runner: CaseRunner,
  budget: Budget,
  stopAtFirstFailure = false,
): Promise<PlanResults> {
  const early = await runVisibleFirst(runner, budget.deadline, stopAtFirstFailure);
  let hasEnded = false;
  let flawless: readonly PromptReading[] = READINGS;

  async function runTab({ contexts, generator }: Tab): Promise<TabResults> {
    const results: TabResults = { contexts: [] };
    let limits = 0;
    const endsTab = (result: CaseResult): boolean => {
      const { verdict, outcome, hidden } = result;
      flawless = flawless.filter((reading) => passes(result, reading));
      const isRefusedByNode = outcome.kind === "unparsable" && !hidden;
      hasEnded = budget.isUsedUp || isRefusedByNode || (stopAtFirstFailure && flawless.length === 0);
      if (isLimit(verdict.status)) limits++;
      return hasEnded || limits >= LIMITS_PER_TAB;
    };
    const left = contexts.filter((context) => !early.has(context));
    const runs = runner.run(left, budget);
    for (const context of contexts) {
      const cases: CaseResult[] = [];
      results.contexts.push(cases);
      for await (const result of early.get(context) ?? runs.next().value!) {
        cases.push(result);
        if (endsTab(result)) return results;
      }
    }
    if (!generator) return results;
    results.generated =
      early.get(generator)?.[0] ??
      (await runGenerated(runner, generator, budget, { mayShrink: !stopAtFirstFailure }));
    endsTab(results.generated);
    return results;
  }

  const tabs: TabResults[] = [];
  for (const tab of runner.runContext.exercise.plan.tabs) if (!hasEnded) tabs.push(await runTab(tab));
  if (runner.runContext.visibleFiles.mayLackFiles) await rerunWithHiddenFiles(runner, tabs, budget.deadline);
  return inBestReading({ tabs, isOutOfTime: budget.isUsedUp });
}

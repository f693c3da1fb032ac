// Without a reference, a visible case may need a file that it does not get. It then runs again as a hidden case.
import { Budget } from "../../sandbox/budget.ts";
import { runGenerated } from "../generated/run-generated.ts";
import type { CaseRunner } from "../run/case-runner.ts";
import { READINGS, inReading, passesInAnyReading } from "../run/readings.ts";
import type { CaseResult, TabResults } from "../run/results.ts";

const isAbsence = ({ outcome }: CaseResult): boolean =>
  "thrown" in outcome && /^(ENOENT|Cannot find module)/.test(outcome.thrown.message);

/** A case that fails in the same way with the files keeps its feedback. */
function wasForWantOfFiles(first: CaseResult[], again: CaseResult[]): boolean {
  const summaryOf = (results: CaseResult[]): string =>
    results
      .map((result) => [isAbsence(result), READINGS.map((own) => inReading(result, own).verdict.status)])
      .join();
  const passes = (results: CaseResult[]): number => results.filter(passesInAnyReading).length;
  return summaryOf(first) !== summaryOf(again) && passes(again) >= passes(first);
}

/** Changes `results`. Its time is the judge's, not the student's. */
export async function rerunWithHiddenFiles(
  runner: CaseRunner,
  results: TabResults[],
  deadline?: number,
): Promise<void> {
  const { tabs, config } = runner.runContext.exercise.plan;
  const budget = new Budget(config.totalTimeLimit, deadline);
  for (const [at, own] of results.entries()) {
    const { contexts, generator } = tabs[at]!;
    for (const [index, first] of own.contexts.entries()) {
      const failed = first.findIndex((result) => !passesInAnyReading(result));
      if (failed < 0 || first[failed]!.hidden) continue;
      const [run] = runner.run([{ ...contexts[index]!, hidden: true }], budget);
      const again: CaseResult[] = [];
      for await (const result of run!) again.push(result);
      if (budget.isUsedUp) return;
      if (wasForWantOfFiles(first.slice(failed), again.slice(failed)))
        own.contexts[index] = [...first.slice(0, failed), ...again.slice(failed)];
    }
    if (!own.generated || own.generated.hidden || passesInAnyReading(own.generated)) continue;
    const again = await runGenerated(runner, generator!, budget, { mayShrink: false, asHidden: true });
    if (budget.isUsedUp) return;
    if (wasForWantOfFiles([own.generated], [again])) own.generated = again;
  }
}

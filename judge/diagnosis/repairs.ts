// Tries candidates against the visible cases.
import type { Baseline, BaselineRun } from "./baseline.ts";
import { type Candidate, variantOf } from "./candidates.ts";
import { filled, fillingFor } from "./holes.ts";
import type { VisibleCase } from "./input.ts";
import type { VariantJudge } from "./variant-judge.ts";
import type { VariantRunner } from "./variant-runner.ts";

/** Of those that repair one case, so many are tried on all. */
const MAX_SURVIVORS = 150;

/** A candidate that makes some failed case pass, and no case fail that passed. */
export interface Repair extends Candidate {
  gained: Set<VisibleCase>;
  /** The text for its hole. */
  filling?: string;
}

/** All that it takes to try an edit. */
export interface RepairContext {
  baseline: Baseline;
  runner: VariantRunner;
  judge: VariantJudge;
}

/** Nearly all candidates fail `probe`, so they first run on its context alone. */
export async function tryCandidates(
  candidates: Candidate[],
  probe: VisibleCase,
  { baseline, runner, judge }: RepairContext,
): Promise<Repair[]> {
  const { runs, passed } = baseline;
  const home: BaselineRun = runs.find(({ cases }) => cases.includes(probe))!;
  const index = home.cases.indexOf(probe);
  const { context, steps } = home.request;
  const first = await runner.run(candidates.map(variantOf), [
    { context: { ...context, cases: context.cases.slice(0, index + 1) }, steps },
  ]);
  const survivors: (Candidate & { filling?: string })[] = [];
  for (const [at, runs] of first.entries()) {
    const run = runs[0]?.cases[index];
    if (!run || survivors.length === MAX_SURVIVORS) continue;
    const filling = fillingFor(probe, run);
    if (await judge.accepts(probe, home, filled(runs, filling)[0]!.cases[index]!))
      survivors.push({ ...candidates[at]!, filling });
  }

  const all = await runner.run(
    survivors.map(variantOf),
    runs.map(({ request }) => request),
  );
  const cases = runs.flatMap((baselineRun) => baselineRun.cases);
  const repairs: Repair[] = [];
  for (const [at, survivor] of survivors.entries()) {
    const now = await judge.passedIn(runs, filled(all[at]!, survivor.filling));
    if (!now.has(probe) || cases.some((own) => passed.has(own) && !now.has(own))) continue;
    const gained = cases.filter((own) => now.has(own) && !passed.has(own));
    // Moving a line that these cases never ran can mend them, and shows no fault in that line.
    const isReached = survivor.edits.some(
      (edit) =>
        edit.isPitfall ||
        edit.ifNeverRun ||
        gained.some((own) => baseline.coverage.mayDependOn(own, edit.file, edit.at)),
    );
    if (isReached) repairs.push({ ...survivor, gained: new Set(gained) });
  }
  return repairs;
}

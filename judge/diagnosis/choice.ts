// Which of the repairs to believe, if any.
import type { Candidate, FileEdit } from "./candidates.ts";
import type { Agreement } from "./reference.ts";
import type { Repair } from "./repairs.ts";

/** A rival on another line within this of the best leaves the matter open. */
const MARGIN = 0.5;
/** What it costs to disagree with the reference on every input, over the repair that disagrees least. */
const DISAGREEMENT = 15;
/** What it costs to leave a failed case that another repair mends. */
const CASE_LEFT = 1;
/** A repair that agrees less than this passed the cases by chance. Some invented inputs are outside the exercise, so it is not 1. */
const LEAST_AGREEMENT = 0.75;
/** Without a reference, only edits up to this cost are believed. */
const MOST_UNCONFIRMED = 3;

export interface Ranked extends Repair {
  score: number;
}

const lines = new WeakMap<FileEdit, string>();

export function lineOf(edit: FileEdit): string {
  if (!lines.has(edit)) lines.set(edit, `${edit.file.placeOf(edit.at)?.line} ${edit.file.name}`);
  return lines.get(edit)!;
}

export const linesOf = ({ edits }: Candidate): string[] => edits.map(lineOf);

/** The best first. */
export function ranked(repairs: Repair[], agreements: Agreement[] | undefined): Ranked[] {
  const mostGained = Math.max(...repairs.map(({ gained }) => gained.size));
  const best = Math.max(...(agreements ?? []).map(({ ofAll }) => ofAll));
  const isBelievable = ({ cost, edits }: Repair, index: number): boolean =>
    agreements
      ? agreements[index]!.ofSafe >= LEAST_AGREEMENT ||
        (cost < 2 && edits.every(({ isPitfall }) => isPitfall))
      : cost <= MOST_UNCONFIRMED;
  return repairs
    .flatMap((repair, index) => {
      const doubt = agreements ? DISAGREEMENT * (best - agreements[index]!.ofAll) : 0;
      return isBelievable(repair, index)
        ? [{ ...repair, score: repair.cost + doubt + CASE_LEFT * (mostGained - repair.gained.size) }]
        : [];
    })
    .sort((a, b) => a.score - b.score);
}

/** The best repair, and those on other lines that are about as good. */
export function contenders([best, ...rest]: Ranked[]): Ranked[] {
  if (!best) return [];
  const isElsewhere = (other: Ranked): boolean =>
    !linesOf(other).some((line) => linesOf(best).includes(line));
  return [best, ...rest.filter((other) => other.score < best.score + MARGIN && isElsewhere(other))];
}

export function couldBeRivalled(best: Ranked | undefined, cost: number): boolean {
  return !best || cost < best.score + MARGIN;
}

// Combines up to three edits. Each round goes on from the few versions that came nearest to the reference.
import { firstOfEach, groupsOf } from "../../collections.ts";
import { type Candidate, joined } from "../candidates.ts";
import { linesOf } from "../choice.ts";
import type { AnsweredCall } from "../reference.ts";
import { COST } from "../suspect.ts";
import { type Scored, UNCHANGED, type VersionScorer, isRight } from "./scorer.ts";

/** How many versions each round goes on from. The first has only the submission. */
const WIDTHS = [1, 5, 2];
const MAX_SURVIVORS = { first: 48, later: 16 };
const MAX_LEADS = 2;
const MAX_TWINS = 3;
/** What a point of cost takes from a version's closeness, which is at most 1. */
const COST_WEIGHT = 0.02;

const meanOf = (scores: number[]): number => scores.reduce((sum, own) => sum + own, 0) / scores.length;
const worthOf = ({ scores, cost }: Scored): number => meanOf(scores) - COST_WEIGHT * cost;
const bestFirst = (versions: Scored[]): Scored[] => versions.toSorted((a, b) => worthOf(b) - worthOf(a));

/** Two of each kind, then two more of each, and so on. Many edits of one line would crowd out the others. */
function twoByTwo<Item>(items: Item[], kindOf: (item: Item) => string): Item[] {
  const turns = new Map(
    groupsOf(items, kindOf).flatMap((alike) => alike.map((item, at) => [item, at >> 1] as const)),
  );
  return items.toSorted((a, b) => turns.get(a)! - turns.get(b)!);
}

/** Nearly all edits bring nothing, so they first run on one or two calls that fail. */
async function stepsFrom(
  from: Scored,
  edits: Candidate[],
  sample: AnsweredCall[],
  scorer: VersionScorer,
): Promise<Scored[]> {
  const isFirst = from.edits.length === 0;
  const failing = [...sample.keys()].filter((at) => from.scores[at]! < 1);
  const middle = failing[failing.length >> 1]!;
  const probes = [...new Set(isFirst ? [failing[0]!, middle] : [middle])];
  const before = meanOf(probes.map((at) => from.scores[at]!));
  const tried = await scorer.scored(
    edits.flatMap((next) => joined([...from.edits, ...next.edits], from.cost + next.cost)),
    probes.map((at) => sample[at]!),
  );
  const better = bestFirst(tried.filter(({ scores }) => meanOf(scores) > before));
  const survivors = twoByTwo(
    better,
    (own) => `${linesOf(own).at(-1)} ${own.edits.at(-1)!.code} ${own.scores}`,
  );
  return scorer.scored(survivors.slice(0, isFirst ? MAX_SURVIVORS.first : MAX_SURVIVORS.later), sample);
}

/** For each round, the versions that it found, the best first. The caller stops when one is good enough. */
export async function* climb(
  edits: Candidate[],
  sample: AnsweredCall[],
  scorer: VersionScorer,
): AsyncGenerator<Scored[], void> {
  let versions = await scorer.scored([UNCHANGED], sample);
  for (const [round, width] of WIDTHS.entries()) {
    // A fixed answer is right by luck, and nothing can be built on it.
    const open = versions.filter((own) => !isRight(own) && (!own.isConstant || own.edits.length === 0));
    const alike = groupsOf(open, ({ scores }) => String(scores));
    const starts = twoByTwo(alike, ([first]) => String(linesOf(first!).sort()));
    // A fault that hides the rest of the code hides its faults too, so mending it may bring the answer no nearer.
    if (round === 1) {
      const leads = edits.filter((own) => own.cost <= COST.pitfall && !own.edits[0]!.isPitfall);
      const isNew = (lead: Scored): boolean =>
        !isRight(lead) &&
        !starts.slice(0, width).some(([own]) => String(own!.scores) === String(lead.scores));
      const scored = await scorer.scored(leads.slice(0, MAX_LEADS), sample);
      starts.unshift(...scored.filter(isNew).map((lead) => [lead]));
    }
    const found: Scored[] = [];
    for (const twins of starts.slice(0, width)) {
      const [from, ...others] = firstOfEach(twins, (own) => String(linesOf(own))) as [Scored, ...Scored[]];
      const steps = await stepsFrom(from, edits, sample, scorer);
      // An edit on another line that did the same may do as well here, and then neither line is sure.
      const rivals = steps
        .filter(isRight)
        .slice(0, MAX_TWINS)
        .flatMap((step) =>
          others
            .slice(0, MAX_TWINS)
            .flatMap((twin) =>
              joined([...twin.edits, step.edits.at(-1)!], step.cost - from.cost + twin.cost),
            ),
        );
      found.push(...steps, ...(await scorer.scored(rivals, sample)));
    }
    yield (versions = bestFirst(found));
  }
}

import type { RankedPair } from "./ranking.ts";

/** A pair joins two students' groups only if it is about as close as the closest match of each. */
const NEAR_CLOSEST = 0.8;

/** Each student's closest match. `matches` has the most similar first. */
export function closestOf<Name, Pair extends { first: Name; second: Name }>(
  matches: Pair[],
): Map<Name, Pair> {
  const closest = new Map<Name, Pair>();
  for (const match of matches)
    for (const student of [match.first, match.second]) if (!closest.has(student)) closest.set(student, match);
  return closest;
}

/** The best pair of every group, then the second of every group, and so on: a large group crowds no one out. */
export function inTurns(matches: RankedPair[]): RankedPair[] {
  const closest = closestOf<number, RankedPair>(matches);
  const best = (student: number): number => closest.get(student)!.similarity;
  const leaders = new Map<number, number>();
  function groupOf(student: number): number {
    while (leaders.has(student)) student = leaders.get(student)!;
    return student;
  }
  for (const { first, second, similarity } of matches) {
    const [a, b] = [groupOf(first), groupOf(second)];
    if (a !== b && similarity >= NEAR_CLOSEST * Math.max(best(first), best(second))) leaders.set(b, a);
  }

  const isClosest = new Set(closest.values());
  const taken = new Map<number, number>();
  const turns = [...isClosest].map((match) => {
    const group = groupOf(best(match.first) < best(match.second) ? match.first : match.second);
    taken.set(group, (taken.get(group) ?? 0) + 1);
    return { match, turn: taken.get(group)! };
  });
  return [
    ...turns.sort((a, b) => a.turn - b.turn).map(({ match }) => match),
    ...matches.filter((match) => !isClosest.has(match)),
  ];
}

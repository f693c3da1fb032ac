import { diffArrays } from "diff";

/** A part of the expected text, and what stands in its place in the actual one. */
export interface Stretch {
  expected: string;
  actual: string;
  differs: boolean;
}

const MAX_EDITS = 200;

type SameItem = (expected: string, actual: string) => boolean;

function stretch(expected: string[], actual: string[], mayDiffer = false): Stretch {
  const texts = { expected: expected.join(""), actual: actual.join("") };
  return { ...texts, differs: mayDiffer && texts.expected !== texts.actual };
}

/** Joins neighbours of one kind, and drops the empty ones. */
export function merged(stretches: Stretch[]): Stretch[] {
  const result: Stretch[] = [];
  for (const { expected, actual, differs } of stretches) {
    const last = result.at(-1);
    if (last?.differs === differs) {
      last.expected += expected;
      last.actual += actual;
    } else if (expected || actual) result.push({ expected, actual, differs });
  }
  return result;
}

function alignMiddle(expected: string[], actual: string[], tolerance: number, same: SameItem): Stretch[] {
  const allowed = Math.min(MAX_EDITS, Math.floor(tolerance * (expected.length + actual.length)));
  // In a text that repeats itself, a diff may explain a wrong item by one that is missing far away.
  const editsInPlace =
    expected.length === actual.length
      ? 2 * expected.filter((item, index) => !same(item, actual[index]!)).length
      : Infinity;
  const changes = diffArrays(expected, actual, {
    maxEditLength: Math.min(allowed, editsInPlace - 1),
    comparator: same,
  });
  let [from, at] = [0, 0];
  if (changes) {
    return changes.map(({ value: { length }, added, removed }) =>
      stretch(
        added ? [] : expected.slice(from, (from += length)),
        removed ? [] : actual.slice(at, (at += length)),
        added || removed,
      ),
    );
  }
  if (editsInPlace > tolerance * 2 * expected.length) return [stretch(expected, actual, true)];
  return expected.map((item, index) => stretch([item], [actual[index]!], !same(item, actual[index]!)));
}

/**
 * Lines up two lists of words or letters. Between their first and last difference, what they share is
 * found only if at most `tolerance` of that part differs.
 */
export function align(
  expected: string[],
  actual: string[],
  tolerance: number,
  same: SameItem = Object.is,
): Stretch[] {
  const shortest = Math.min(expected.length, actual.length);
  let [head, tail] = [0, 0];
  while (head < shortest && same(expected[head]!, actual[head]!)) head++;
  while (head + tail < shortest && same(expected.at(-1 - tail)!, actual.at(-1 - tail)!)) tail++;
  const middle = (items: string[]): string[] => items.slice(head, items.length - tail);
  return merged([
    stretch(expected.slice(0, head), actual.slice(0, head)),
    ...alignMiddle(middle(expected), middle(actual), tolerance, same),
    stretch(expected.slice(expected.length - tail), actual.slice(actual.length - tail)),
  ]);
}

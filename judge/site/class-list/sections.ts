// Canvas joins someone's sections as a sentence does: `A and B`, or `A, B, and C`.
import { oneOf } from "../../gradebook/sheets/words.ts";
import { loginOf } from "../models/users.ts";

export const isSectionHeading: (text: string) => boolean = oneOf(
  "section, sections, section name, sectie, secties",
);

/** As `A` and `B`, or `Lab 1` and `Lab 2`. */
function areOfOneSeries(first: string, second: string): boolean {
  const [one, other] = [first, second].map((name) =>
    loginOf(name).replace(/\d+\p{L}?|(?<!\p{L})\p{L}(?!\p{L})/gu, "#"),
  );
  return one === other;
}

/**
 * A section's own name may hold an `and`, and to split `Data and Logic 1` would put all its like in one group.
 * So it splits only two names that look alike, or of which one is `known` by itself.
 */
export function sectionsIn(cell: string, known: Set<string>): string[] {
  const parts = cell.split(/,\s*(?:(?:and|en)\s)?|[;|]/);
  const last = parts.pop()!;
  for (const { index, 0: word } of last.matchAll(/ (and|en) /g)) {
    const pair = [last.slice(0, index), last.slice(index + word.length)] as const;
    if (areOfOneSeries(...pair) || pair.some((own) => known.has(loginOf(own)))) return [...parts, ...pair];
  }
  return [...parts, last];
}

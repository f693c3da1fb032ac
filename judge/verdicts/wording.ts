import type { Messages } from "../messages/catalogue.ts";
import type { TextOptions } from "../plan/plan.ts";
import type { Check } from "../report/schema.ts";
import { commonPrefixLength } from "../value/difference.ts";
import { FULL_LENGTH, excerpt, excerptStart, inDisplayOrder, quote, show } from "../value/show.ts";
import type { Value } from "../value/value.ts";
import { type Offsets, compareWords } from "./text.ts";

export const HINT_ROOM = 60;

export function brief(value: Value, focus: number[] = []): string {
  return excerpt(show(value, HINT_ROOM, focus), 3 * HINT_ROOM);
}

export function pathOf(steps: Value[]): string {
  return excerpt(steps.map((step) => `[${brief(step)}]`).join(""), 3 * HINT_ROOM);
}

/** Puts the start of a sentence before what was a whole one. */
export function continued(start: string, sentence: string): string {
  return start + sentence[0]!.toLowerCase() + sentence.slice(1);
}

export function located(steps: Value[], text: string, words: Messages): string {
  return steps.length > 0 ? continued(words.hint.at(pathOf(steps)), text) : text;
}

/** Both texts, cut down to the part around their first difference. */
export function aroundDifference(a: string, b: string, room: number): [string, string] {
  const focus = commonPrefixLength(a, b);
  return [excerpt(a, room, focus), excerpt(b, room, focus)];
}

/** Both texts around their difference. They start at the same word, also where `shifts` has moved that. */
export function excerptPair(
  texts: [string, string],
  room: number,
  [a, b]: Offsets = [0, 0],
  shifts: Offsets[] = [],
): [string, string] {
  const lead = Math.floor(room / 4);
  const isWhole = texts.every(({ length }) => length <= room);
  if (shifts.length === 0 || isWhole || excerptStart(room, Math.max(a, b)) === 0)
    return [excerpt(texts[0], room, a), excerpt(texts[1], room, b)];
  const starts = shifts.find(([c, d]) => a - c <= lead && b - d <= lead) ?? [a - lead, b - lead];
  const from = (side: 0 | 1): string =>
    `…${excerpt(texts[side].slice(starts[side]).replace(/^[\udc00-\udfff]/, ""), room)}`;
  return [from(0), from(1)];
}

/** The `full` of a failed check, if what it shows is less than all. `shorten` serves past the limit. */
export function fullSides(
  shown: [string, string],
  whole: [string, string],
  shorten: (room: number) => [string, string],
): Pick<Check, "full"> {
  if (shown[0] === whole[0] && shown[1] === whole[1]) return {};
  const isCut = whole.some(({ length }) => length > FULL_LENGTH);
  const [expected, actual] = isCut ? shorten(FULL_LENGTH) : whole;
  return { full: { expected, actual, ...(isCut && { isCut }) } };
}

/** Quoted, so that white space shows. */
export function quotedPair(a: string, b: string, options: TextOptions = {}): [string, string] {
  const { difference, shifts } = compareWords(a, b, options);
  const [first, second] = excerptPair([a, b], HINT_ROOM, difference, shifts);
  return [quote(first), quote(second)];
}

/** Two values, shown so that a difference between them is in view, wherever it lies. */
export function contrast(a: Value, b: Value, room: number): [string, string] {
  const inFull = (value: Value): string => show(value, Infinity);
  const [first, second] = [inFull(a), inFull(b)];
  if (Math.max(first.length, second.length) <= room) return [first, second];
  return aroundDifference(inFull(inDisplayOrder(a)), inFull(inDisplayOrder(b)), room);
}

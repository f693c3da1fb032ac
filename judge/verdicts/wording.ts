import type { Messages } from "../messages/catalogue.ts";
import { commonPrefixLength } from "../value/difference.ts";
import { excerpt, inDisplayOrder, quote, show } from "../value/show.ts";
import type { Value } from "../value/value.ts";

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

/** Quoted, so that white space shows. */
export function quotedPair(a: string, b: string, focus = commonPrefixLength(a, b)): [string, string] {
  return [quote(excerpt(a, HINT_ROOM, focus)), quote(excerpt(b, HINT_ROOM, focus))];
}

/** Two values, shown so that a difference between them is in view, wherever it lies. */
export function contrast(a: Value, b: Value, room: number): [string, string] {
  const inFull = (value: Value): string => show(value, Infinity);
  const [first, second] = [inFull(a), inFull(b)];
  if (Math.max(first.length, second.length) <= room) return [first, second];
  return aroundDifference(inFull(inDisplayOrder(a)), inFull(inDisplayOrder(b)), room);
}

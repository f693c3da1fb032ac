// The numbers that stand in a text, for `tryFloatingPoint`.
import { isClose, roundHalfEven } from "./numbers.ts";

/** It takes all of `1.2.3`, so that no part of that passes for a number. */
const DIGITS = String.raw`\.?\d+(?:\.\d+)*(?:[eE][+-]?\d+)?`;
/** After a word, a number or a bracket, a sign is a dash or an operator, and a point ends a sentence. */
const IN_TEXT = new RegExp(
  String.raw`(?<![\p{L}\d)\].])[+-]?${DIGITS}|(?<=[.])[+-]${DIGITS}|(?!\.)${DIGITS}`,
  "gu",
);
const AT_PLACE = new RegExp(`[+-]?${DIGITS}`, "y");
const WORD = /[\p{L}_]/u;

interface TextNumber {
  text: string;
  start: number;
  /** It has a point or an exponent. */
  isFloat: boolean;
}

export function* numbersIn(whole: string): Generator<TextNumber> {
  for (const { 0: text, index: start } of whole.matchAll(IN_TEXT)) {
    // The `3e5` of `a3e5f` is part of a code.
    const isInWord = (): boolean => WORD.test((whole[start - 1] ?? "") + (whole[start + text.length] ?? ""));
    const isFloat = text.includes(".") || (/e/i.test(text) && !isInWord());
    yield { text, start, isFloat: isFloat && Number.isFinite(Number(text)) };
  }
}

export function numberAt(whole: string, start: number): string | undefined {
  AT_PLACE.lastIndex = start;
  return AT_PLACE.exec(whole)?.[0];
}

export function floatsMatch(expected: number, actual: number, roundTo: number | undefined): boolean {
  if (roundTo === undefined || expected === actual) return isClose(expected, actual);
  return isClose(roundHalfEven(expected, roundTo), roundHalfEven(actual, roundTo));
}

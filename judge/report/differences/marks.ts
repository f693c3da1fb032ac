import { reveal } from "../../value/characters.ts";
import { floatsMatch, numbersIn } from "../../value/text-numbers.ts";
import type { Check } from "../schema.ts";
import { visible } from "../visible.ts";
import { type Stretch, align, merged } from "./align.ts";
import { type Piece, unmarked } from "./pieces.ts";

/** Words that share fewer letters are easier to read when they are marked whole. */
const MIN_SHARED_LETTERS = 12;
/** Where more of the letters differ, those that agree do so by chance. */
const LETTER_TOLERANCE = 0.2;

/** One as a reader sees it: with its accents, and an emoji with its skin tone or the rest of its flag. */
const LETTER = String.raw`\p{RI}{2}|[^](?:[\p{M}\p{EMod}\u{e0020}-\u{e007f}]|\u200d\p{ExtPict})*`;
const WORD = String.raw`[\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*(?:\.\d+)?`;

const wordsOf = (text: string): string[] => text.match(new RegExp(`${WORD}|${LETTER}`, "gu")) ?? [];
const lettersOf = (text: string): string[] => text.match(new RegExp(LETTER, "gu")) ?? [];

/** Each number is a word of its own, with its sign and its exponent. */
function wordsAndNumbersOf(text: string): string[] {
  let done = 0;
  const words = [...numbersIn(text)].flatMap(({ text: number, start }) => {
    const before = wordsOf(text.slice(done, start));
    done = start + number.length;
    return [...before, number];
  });
  return [...words, ...wordsOf(text.slice(done))];
}

/** A number that passes for the expected one is no difference. */
function alignWithFloats(
  wanted: string,
  found: string,
  { roundTo, byLine }: NonNullable<Check["floats"]>,
): Stretch[] {
  const floats = new Set([
    ...[...numbersIn(wanted)].flatMap(({ text, isFloat }) => (isFloat ? text : [])),
    ...(byLine
      ? wanted
          .split("\n")
          .map((line) => line.trim())
          .filter((line) => /\d$/.test(line))
      : []),
  ]);
  const same = (a: string, b: string): boolean =>
    a === b || (floats.has(a) && /\d$/.test(b) && floatsMatch(Number(a), Number(b), roundTo));
  return align(wordsAndNumbersOf(wanted), wordsAndNumbersOf(found), 1, same);
}

/** White space that differs gets a shape, and what cannot be seen is written out. */
function withShapes(text: string): string {
  return reveal(text.replaceAll("\xa0", "⍽"))
    .replace(/^[ ⍽]+$|[ ⍽]+(?=\n)/g, (spaces) => spaces.replaceAll(" ", "·"))
    .replaceAll("\t", "→")
    .replaceAll("\n", "↵\n");
}

function byLetter(words: Stretch): Stretch[] {
  if (!words.differs) return [words];
  const letters = align(lettersOf(words.expected), lettersOf(words.actual), LETTER_TOLERANCE);
  const shared = letters.reduce((sum, { expected, differs }) => sum + (differs ? 0 : expected.length), 0);
  return shared >= MIN_SHARED_LETTERS ? letters : [words];
}

/** Long texts are cut to one length. If one lacks a word, it shows more at its end, which must not be marked. */
function withoutMarkAtCut(stretches: Stretch[]): Stretch[] {
  const [before, last] = [stretches.at(-2), stretches.at(-1)];
  const isAtCut = before && last && !last.differs && /^…"?$/.test(last.expected);
  if (!isAtCut || (before.expected && before.actual)) return stretches;
  const earlier = stretches.slice(0, -2);
  return earlier.some(({ differs }) => differs)
    ? [...earlier, { ...before, differs: false }, last]
    : stretches;
}

/** Both texts in pieces, with what the other side lacks marked: words, or letters in a long word. */
export function markDifferences(
  expected: string,
  actual: string,
  floats?: Check["floats"],
): [Piece[], Piece[]] {
  const [wanted, found] = [visible(expected), visible(actual)];
  if (!wanted || !found) return [unmarked(reveal(wanted)), unmarked(reveal(found))];
  const words = floats ? alignWithFloats(wanted, found, floats) : align(wordsOf(wanted), wordsOf(found), 1);
  const stretches = withoutMarkAtCut(merged(words.flatMap(byLetter)));
  const side = (name: "expected" | "actual"): Piece[] =>
    stretches.flatMap(({ [name]: text, differs }) =>
      text ? [{ text: differs ? withShapes(text) : text, differs }] : [],
    );
  return [side("expected"), side("actual")];
}

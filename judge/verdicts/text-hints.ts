import type { Messages } from "../messages/catalogue.ts";
import type { TextOptions } from "../plan/plan.ts";
import type { KnownHint } from "../report/codes.ts";
import { characterHint } from "./character-hints.ts";
import { compareTexts, compareWords, linesOf, normalise, withExpectedNumbers } from "./text.ts";
import { continued, quotedPair } from "./wording.ts";

/** In a shorter line, a reader finds the difference at a glance. */
const LONG_LINE = 40;

/** For two texts that differ in a way that is easy to overlook. */
export function nearMissHint(
  expected: string,
  actual: string,
  words: Messages,
  options: TextOptions = {},
): KnownHint | undefined {
  const wanted = normalise(expected, options);
  const found = withExpectedNumbers(wanted, normalise(actual, options), options);
  if (wanted === found) return undefined;
  const bare = (text: string): string => text.replace(/\p{White_Space}+/gu, "");
  const pair = quotedPair(expected, actual, options);
  if (bare(wanted) === bare(found)) return { code: "whitespace", text: words.hint.whitespace(...pair) };
  const unseen = characterHint(wanted, found, words);
  if (unseen || wanted.toLowerCase() !== found.toLowerCase()) return unseen;
  return { code: "letter-case", text: words.hint.letterCase(...pair) };
}

function lineHint(
  wanted: string[],
  found: string[],
  at: number,
  options: TextOptions,
  words: Messages,
): string {
  const [wantedLine, foundLine] = [wanted[at] ?? "", found[at] ?? ""];
  const focus = compareWords(wantedLine, foundLine, options).difference?.[1] ?? 0;
  const [expected, actual] = quotedPair(wantedLine, foundLine, options);
  if (at >= found.length) return words.hint.missingLine(at + 1, expected);
  if (at >= wanted.length) return words.hint.extraLine(at + 1, actual);
  if (wantedLine.length <= LONG_LINE) return words.hint.differsOnLine(at + 1, expected, actual);
  // The character at `focus` is counted too, in case the two differ halfway through it.
  const character = [...`${foundLine} `.slice(0, focus + 1)].length;
  return words.hint.differsAt(words.view.position(at + 1, character), expected, actual);
}

/** For printed, written or thrown text that does not match. */
export function textHints(
  expected: string,
  actual: string,
  options: TextOptions,
  words: Messages,
): KnownHint[] {
  const byLine = options.mode === "line";
  const split = (text: string): string[] => {
    const counted = options.ignoreWhitespace ? text.trimEnd() : text;
    // A carriage return counts, unless lines are compared one by one.
    return byLine ? linesOf(text) : counted === "" ? [] : counted.replace(/\n$/, "").split("\n");
  };
  const [wanted, found] = [split(expected), split(actual)];
  const perLine = byLine ? { ...options, mode: undefined } : { ...options, ignoreWhitespace: false };
  const compare = byLine ? compareTexts : compareWords;
  const differing = wanted.findIndex(
    (line, index) => index >= found.length || compare(line, found[index]!, perLine).difference,
  );
  const at = differing < 0 ? wanted.length : differing;

  const onItsLine = byLine && at < Math.min(wanted.length, found.length);
  const lineMiss = onItsLine ? nearMissHint(wanted[at]!, found[at]!, words, perLine) : undefined;
  if (lineMiss) return [{ ...lineMiss, text: continued(words.hint.onLine(at + 1), lineMiss.text) }];
  const nearMiss = byLine ? undefined : nearMissHint(expected, actual, words, options);
  const causes = nearMiss ? [nearMiss] : [];
  const isExplained = nearMiss?.code === "whitespace" || nearMiss?.code === "letter-case";
  const lines = Math.max(wanted.length, found.length);
  const isPlainToSee = lines <= 1 && (wanted[0] ?? "").length <= LONG_LINE;
  if (isExplained || isPlainToSee || at >= lines) return causes;
  if (wanted.toSorted().join("\n") === found.toSorted().join("\n"))
    return [{ code: "wrong-order", text: words.hint.wrongLineOrder }];
  return [...causes, { code: "first-difference", text: lineHint(wanted, found, at, perLine, words) }];
}

import type { Messages } from "../messages/catalogue.ts";
import type { TextOptions } from "../plan/plan.ts";
import type { KnownHint } from "../report/codes.ts";
import { commonPrefixLength } from "../value/difference.ts";
import { excerpt, quote } from "../value/show.ts";
import { linesOf, normalise, textsMatch } from "./text.ts";

export const HINT_ROOM = 60;

/** Both texts around their first difference, quoted, so that white space shows. */
function quotedPair(expected: string, actual: string): [string, string] {
  const focus = commonPrefixLength(expected, actual);
  return [quote(excerpt(expected, HINT_ROOM, focus)), quote(excerpt(actual, HINT_ROOM, focus))];
}

/** For two texts that differ only in a way that is easy to overlook. */
export function nearMissHint(expected: string, actual: string, words: Messages): KnownHint | undefined {
  const bare = (text: string): string => text.replace(/[\s\u200b]+/g, "");
  if (expected === actual) return undefined;
  if (bare(expected) === bare(actual))
    return { code: "whitespace", text: words.hint.whitespace(...quotedPair(expected, actual)) };
  if (expected.toLowerCase() !== actual.toLowerCase()) return undefined;
  return { code: "letter-case", text: words.hint.letterCase(...quotedPair(expected, actual)) };
}

function lineHint(wanted: string[], found: string[], at: number, words: Messages): string {
  const [expected, actual] = quotedPair(wanted[at] ?? "", found[at] ?? "");
  if (at >= found.length) return words.hint.missingLine(at + 1, expected);
  return at >= wanted.length
    ? words.hint.extraLine(at + 1, actual)
    : words.hint.differsOnLine(at + 1, expected, actual);
}

/** For printed or written text that does not match. */
export function textHint(
  expected: string,
  actual: string,
  options: TextOptions,
  words: Messages,
): KnownHint | undefined {
  const trimmed = (text: string): string => normalise(text, { ignoreWhitespace: options.ignoreWhitespace });
  const nearMiss = nearMissHint(normalise(expected, options), normalise(actual, options), words);
  if (nearMiss) return nearMiss;
  const [wanted, found] = [linesOf(trimmed(expected)), linesOf(trimmed(actual))];
  if (wanted.length <= 1 && found.length <= 1) return undefined;
  if (wanted.toSorted().join("\n") === found.toSorted().join("\n"))
    return { code: "wrong-order", text: words.hint.wrongLineOrder };
  const perLine =
    options.mode === "line" ? { ...options, mode: undefined } : { caseInsensitive: options.caseInsensitive };
  const differing = wanted.findIndex(
    (line, index) => index >= found.length || !textsMatch(line, found[index]!, perLine),
  );
  if (differing < 0 && wanted.length === found.length) return undefined;
  return {
    code: "first-difference",
    text: lineHint(wanted, found, differing < 0 ? wanted.length : differing, words),
  };
}

import type { Messages } from "../messages/catalogue.ts";
import type { KnownHint } from "../report/codes.ts";
import {
  appearance,
  escapeCharacter,
  firstLetter,
  isInvisible,
  startsWithAccent,
} from "../value/characters.ts";
import { commonPrefixLength } from "../value/difference.ts";
import { excerpt, quote } from "../value/show.ts";

const isLowSurrogate = (text: string, at: number): boolean => /[\udc00-\udfff]/.test(text[at] ?? "");

/** The characters, and the escapes that type them. */
function named(characters: string): string {
  if (characters === '"') return `'"' (${escapeCharacter(characters)})`;
  const quoted = quote(characters);
  return quoted.includes("\\u") ? quoted : `${quoted} (${escapeCharacter(characters)})`;
}

/** Where the letter begins that holds the character at `at` in either text. */
function letterStart(expected: string, actual: string, at: number): number {
  const isInside = (text: string, index: number): boolean =>
    isLowSurrogate(text, index) || startsWithAccent(text.slice(index, index + 2));
  let start = at;
  while (start > Math.max(0, at - 30) && (isInside(expected, start) || isInside(actual, start))) start--;
  return start;
}

/** For two texts whose first difference is one that a reader cannot see. Others may follow it. */
export function characterHint(expected: string, actual: string, { hint }: Messages): KnownHint | undefined {
  const common = commonPrefixLength(expected, actual);
  const at = isLowSurrogate(expected, common) && isLowSurrogate(actual, common) ? common - 1 : common;
  const [wantedNext = "", foundNext = ""] = [expected, actual].map((text) => [...text.slice(at, at + 2)][0]);
  const invisible = (text: string): KnownHint => ({ code: "invisible-character", text });
  const inContext = (text: string): string => quote(excerpt(text, 40, at));
  if (isInvisible(foundNext))
    return invisible(hint.extraInvisible(escapeCharacter(foundNext), inContext(actual)));
  if (isInvisible(wantedNext))
    return invisible(hint.missingInvisible(escapeCharacter(wantedNext), inContext(expected)));

  const start = letterStart(expected, actual, at);
  const rests = [expected, actual].map((text) => text.slice(start, start + 80)) as [string, string];
  const [wanted, found] = [firstLetter(rests[0]), firstLetter(rests[1])];
  if (!wanted || !found || wanted === found) return undefined;
  const lookAlike = (text: string): KnownHint => ({ code: "look-alike", text });
  if (wanted.normalize() === found.normalize()) {
    const advice = wanted === wanted.normalize() ? ` ${hint.normalize}` : "";
    return lookAlike(hint.storedOtherwise(named(wanted), named(found)) + advice);
  }
  // One character can stand for several, as … does for three dots.
  const pairs: [string, string][] = [
    [wanted, found],
    [wanted, rests[1].slice(0, appearance(wanted).length)],
    [rests[0].slice(0, appearance(found).length), found],
  ];
  const pair = pairs.find(([a, b]) => appearance(a) === appearance(b));
  return pair && lookAlike(hint.lookAlike(named(pair[0]), named(pair[1])));
}

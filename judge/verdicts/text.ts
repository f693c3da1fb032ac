import type { TextOptions } from "../plan/plan.ts";
import { commonPrefixLength } from "../value/difference.ts";
import { parseFloatText } from "../value/numbers.ts";
import { floatsMatch, numberAt, numbersIn } from "../value/text-numbers.ts";

/** A place in the expected text, and the place in the actual one that stands for it. */
export type Offsets = [expected: number, actual: number];

interface TextComparison {
  /** Undefined if the texts match. */
  difference?: Offsets;
  /** The end of each number before the difference that is spelt another way, and was accepted. */
  shifts: Offsets[];
}

/** The text as the options have it compared. */
export function normalise(text: string, { ignoreWhitespace, caseInsensitive }: TextOptions): string {
  const trimmed = ignoreWhitespace ? text.trimEnd() : text;
  return caseInsensitive ? trimmed.toLowerCase() : trimmed;
}

export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
}

export function decimalsOf({ applyRounding, roundTo = 3 }: TextOptions): number | undefined {
  return applyRounding ? roundTo : undefined;
}

/** Compares a text, or a part of one, in which only the floats may be spelt another way. */
export function compareWords(expected: string, actual: string, options: TextOptions): TextComparison {
  const [wanted, found] = [normalise(expected, options), normalise(actual, options)];
  const shifts: Offsets[] = [];
  if (wanted === found) return { shifts };
  let [from, at] = [0, 0];
  for (const { text, start, isFloat } of options.tryFloatingPoint ? numbersIn(wanted) : []) {
    if (!isFloat) continue;
    if (!found.startsWith(wanted.slice(from, start), at)) break;
    [from, at] = [start, at + start - from];
    const given = numberAt(found, at);
    if (given === undefined || !floatsMatch(Number(text), Number(given), decimalsOf(options))) {
      const shared = commonPrefixLength(text, given ?? "");
      return { difference: [from + shared, at + shared], shifts };
    }
    [from, at] = [from + text.length, at + given.length];
    if (given !== text) shifts.push([from, at]);
  }
  const [rest, foundRest] = [wanted.slice(from), found.slice(at)];
  const shared = commonPrefixLength(rest, foundRest);
  return { difference: rest === foundRest ? undefined : [from + shared, at + shared], shifts };
}

function compareWhole(expected: string, actual: string, options: TextOptions): TextComparison {
  const wanted = options.tryFloatingPoint ? parseFloatText(expected) : undefined;
  const found = wanted === undefined ? undefined : parseFloatText(actual);
  if (wanted === undefined || found === undefined) return compareWords(expected, actual, options);
  if (floatsMatch(wanted, found, decimalsOf(options))) return { shifts: [] };
  const shared = commonPrefixLength(expected, actual);
  return { difference: [shared, shared], shifts: [] };
}

function compareLines(expected: string, actual: string, options: TextOptions): TextComparison {
  const [wanted, found] = [linesOf(expected), linesOf(actual)];
  const shifts: Offsets[] = [];
  let [from, at] = [0, 0];
  const inWhole = ([a, b]: Offsets): Offsets => [from + a, at + b];
  const nextLine = (text: string, start: number): number => text.indexOf("\n", start) + 1 || text.length;
  for (const [index, line] of wanted.slice(0, found.length).entries()) {
    const own = compareWhole(line, found[index]!, options);
    if (own.difference)
      return { difference: inWhole(own.difference), shifts: shifts.concat(own.shifts.map(inWhole)) };
    [from, at] = [nextLine(expected, from), nextLine(actual, at)];
    if (from !== at) shifts.push([from, at]);
  }
  return { difference: wanted.length === found.length ? undefined : [from, at], shifts };
}

export function compareTexts(expected: string, actual: string, options: TextOptions): TextComparison {
  return (options.mode === "line" ? compareLines : compareWhole)(expected, actual, options);
}

export function textsMatch(expected: string, actual: string, options: TextOptions): boolean {
  return compareTexts(expected, actual, options).difference === undefined;
}

/** The actual text, in which each number that passes for the expected one in its turn is spelt like that one. */
export function withExpectedNumbers(expected: string, actual: string, options: TextOptions): string {
  if (!options.tryFloatingPoint) return actual;
  const wanted = numbersIn(expected);
  let [result, done] = ["", 0];
  for (const { text, start } of numbersIn(actual)) {
    const { value: other } = wanted.next();
    if (!other) break;
    if (!other.isFloat || !floatsMatch(Number(other.text), Number(text), decimalsOf(options))) continue;
    result += actual.slice(done, start) + other.text;
    done = start + text.length;
  }
  return result + actual.slice(done);
}

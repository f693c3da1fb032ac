import type { TextOptions } from "../plan/plan.ts";
import { isClose, parseFloatText, roundHalfEven } from "../value/numbers.ts";

/** The text as the options have it compared. */
export function normalise(text: string, { ignoreWhitespace, caseInsensitive }: TextOptions): string {
  const trimmed = ignoreWhitespace ? text.trimEnd() : text;
  return caseInsensitive ? trimmed.toLowerCase() : trimmed;
}

export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
}

export function textsMatch(expected: string, actual: string, options: TextOptions): boolean {
  if (options.mode === "line") {
    const [wanted, found] = [linesOf(expected), linesOf(actual)];
    const perLine = { ...options, mode: undefined };
    return (
      wanted.length === found.length &&
      wanted.every((line, index) => textsMatch(line, found[index]!, perLine))
    );
  }
  const [wanted, found] = options.tryFloatingPoint ? [parseFloatText(expected), parseFloatText(actual)] : [];
  if (wanted === undefined || found === undefined)
    return normalise(expected, options) === normalise(actual, options);
  const rounded = (number: number): number =>
    options.applyRounding ? roundHalfEven(number, options.roundTo ?? 3) : number;
  return isClose(rounded(wanted), rounded(found));
}

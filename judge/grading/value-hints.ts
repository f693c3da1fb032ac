import type { Messages } from "../messages/catalogue.ts";
import type { HintCode, KnownHint } from "../report/codes.ts";
import type { Difference } from "../value/difference.ts";
import { type Comparison, equal } from "../value/equal.ts";
import { isClose, parseFloatText } from "../value/numbers.ts";
import { excerpt, show } from "../value/show.ts";
import { type Value, float, isNumber, list, string } from "../value/value.ts";
import { HINT_ROOM, nearMissHint } from "./text-hints.ts";

/** A returned value that is not the expected one. */
export interface Mismatch {
  expected: Value;
  actual: Value;
  difference: Difference;
  comparison: Comparison;
  printed: string;
  /** The value came straight from a call, and not from a property or an operator. */
  isCall: boolean;
}

type Hinter = (mismatch: Mismatch, words: Messages) => KnownHint | undefined;

export const brief = (value: Value, focus: number[] = []): string =>
  excerpt(show(value, HINT_ROOM, focus), 3 * HINT_ROOM);
const pathOf = (steps: Value[]): string =>
  excerpt(steps.map((step) => `[${brief(step)}]`).join(""), 3 * HINT_ROOM);
const located = (steps: Value[], text: string, words: Messages): string =>
  steps.length > 0 ? words.hint.at(pathOf(steps)) + text[0]!.toLowerCase() + text.slice(1) : text;

/** Whether `text` is what `console.log(value)` gives, apart from layout. */
export function looksPrinted(value: Value, text: string): boolean {
  const bare = (shown: string): string =>
    shown.replace(/new (Set|Map)|(Set|Map)\(\d+\)|=>|(?<=\d)n\b|[\s'"()[\]{}:,]/g, "");
  if (value.kind === "string") return text.trim() !== "" && text.trim() === value.value.trim();
  if (isNumber(value))
    return (
      isClose(Number(value.value), parseFloatText(text.trim().replace(/n$/, "")) ?? NaN) && text.trim() !== ""
    );
  if (value.kind === "boolean" || value.kind === "none") return text.trim() === show(value);
  const parts = (shown: string): string =>
    value.kind === "list" ? bare(shown) : [...bare(shown)].sort().join("");
  return /[[{]/.test(text) && parts(text) === parts(show(value, 100_000));
}

const gaveNothing: Hinter = ({ expected, actual, printed, isCall }, words) => {
  if (!isCall || actual.kind !== "none" || actual.form !== "undefined" || expected.kind === "none")
    return undefined;
  const match = [printed, printed.trimEnd().split("\n").at(-1)!].find((text) => looksPrinted(expected, text));
  if (match === undefined) return { code: "no-return", text: words.hint.noReturn };
  return {
    code: "printed-not-returned",
    text: words.hint.printedNotReturned(excerpt(match.trim().replace(/\s+/g, " "), HINT_ROOM)),
  };
};

function typeOf(value: Value, words: Messages): string {
  if (value.kind === "other")
    return value.fields ? words.type.instance(excerpt(value.label, HINT_ROOM)) : brief(value);
  if (value.kind === "none") return words.type[value.form ?? "null"];
  if (value.kind === "dict") return words.type[value.form ?? "dict"];
  if (value.kind === "integer") return words.type[value.form ?? "number"];
  return words.type[value.kind === "float" ? "number" : value.kind];
}

/** Advice is given only where following it would really give the expected type. */
function conversion(expected: Value, actual: Value, { hint }: Messages): string | undefined {
  if (expected.kind === "set" && actual.kind === "list") return hint.makeSet;
  if (expected.kind === "list" && actual.kind === "set") return hint.makeArray;
  if (actual.kind === "other" && actual.label === "[Promise]") return hint.awaitPromise;
  if (actual.kind === "string") {
    if (isNumber(expected) && parseFloatText(actual.value) !== undefined) return hint.makeNumber;
    if (expected.kind === "boolean" && /^(true|false)$/i.test(actual.value)) return hint.makeBoolean;
    if (expected.kind === "list" && equal(expected, list([...actual.value.slice(0, 10_000)].map(string))))
      return hint.splitString;
  }
  if (expected.kind !== "string") return undefined;
  if (
    actual.kind === "list" &&
    actual.items.map((item) => ("value" in item ? item.value : "\0")).join("") === expected.value
  )
    return hint.joinArray;
  return isNumber(actual) && show(actual) === expected.value ? hint.makeString : undefined;
}

const wrongType: Hinter = ({ difference: { expected, actual, path, cause } }, words) => {
  const differs =
    isNumber(expected) && isNumber(actual)
      ? equal(float(Number(expected.value)), float(Number(actual.value))) &&
        "form" in expected !== "form" in actual
      : true;
  if (cause.kind !== "value" || !differs || typeOf(expected, words) === typeOf(actual, words))
    return undefined;
  if (expected.kind === "dict" && actual.kind === "dict" && !expected.form) return undefined;
  // "null is expected" says no more than the values side by side do.
  if (path.length === 0 && (expected.kind === "none" || (actual.kind === "none" && actual.form === "null")))
    return undefined;
  const text = [
    words.hint.wrongType(typeOf(actual, words), typeOf(expected, words)),
    conversion(expected, actual, words),
  ];
  return { code: "wrong-type", text: located(path, text.join(" ").trim(), words) };
};

function partAt(value: Value, position: number | undefined): Value | undefined {
  return value.kind === "list"
    ? value.items[position!]
    : value.kind === "dict"
      ? value.entries[position!]?.[1]
      : undefined;
}

const wrongOrder: Hinter = ({ expected, actual, difference, comparison }, words) => {
  let [wanted, found]: (Value | undefined)[] = [expected, actual];
  for (let depth = 0; wanted && found && depth < difference.path.length; depth++) {
    if (wanted.kind === "list" && equal(wanted, found, { ...comparison, unordered: true })) {
      return {
        code: "wrong-order",
        text: located(difference.path.slice(0, depth), words.hint.wrongOrder, words),
      };
    }
    [wanted, found] = [
      partAt(wanted, difference.expectedFocus[depth]),
      partAt(found, difference.actualFocus[depth]),
    ];
  }
  return undefined;
};

const nearMiss: Hinter = ({ difference: { expected, actual, path } }, words) => {
  const hint =
    expected.kind === "string" && actual.kind === "string"
      ? nearMissHint(expected.value, actual.value, words)
      : undefined;
  return hint && { ...hint, text: located(path, hint.text, words) };
};

/** The decimals to which `exact` was cut to give `short`. With under three digits, a match is likely chance. */
function decimalsKept(exact: number, short: number): number | undefined {
  const decimals = /^-?\d+\.(\d+)$/.exec(String(short))?.[1]?.length;
  if (decimals === undefined || String(short).replace(/^[-0.]+|\./g, "").length < 3) return undefined;
  return Math.abs(exact - short) * 10 ** decimals <= 0.5 + 1e-6 ? decimals : undefined;
}

const wrongNumber: Hinter = ({ difference: { expected, actual, path } }, words) => {
  if (!isNumber(expected) || !isNumber(actual)) return undefined;
  const hint = (code: HintCode, text: string): KnownHint => ({ code, text: located(path, text, words) });
  const [wanted, found] = [Number(expected.value), Number(actual.value)];
  if (Number.isNaN(found)) return hint("not-a-number", words.hint.notANumber);
  if (typeof actual.value === "bigint") return undefined;
  if (typeof expected.value === "bigint" && isClose(wanted, found, { relative: 1e-12 }))
    return hint("inexact-integer", words.hint.inexact);
  if (decimalsKept(wanted, found) !== undefined)
    return hint("rounding", words.hint.rounded(brief(actual), brief(expected)));
  const decimals = decimalsKept(found, wanted);
  return decimals === undefined ? undefined : hint("rounding", words.hint.notRounded(decimals));
};

function differenceText(
  { cause, path, expected, actual, expectedFocus, actualFocus }: Difference,
  words: Messages,
): string | undefined {
  if (cause.kind === "length") return located(path, words.hint.length(cause.expected, cause.actual), words);
  if (cause.kind !== "value") {
    // With near or repeated members, one side can be short of a member that it does hold.
    const other = cause.kind === "missing-member" ? actual : expected;
    const isAbsent = other.kind === "set" && !other.items.some((item) => brief(item) === brief(cause.member));
    const sentence = isAbsent ? words.hint[other === actual ? "lacks" : "surplus"] : words.hint[cause.kind];
    return located(path, sentence(brief(cause.member)), words);
  }
  const isLongText = expected.kind === "string" && actual.kind === "string" && expected.value.length > 20;
  if (path.length === 0 && !isLongText) return undefined;
  const where = path.length > 0 ? pathOf(path) : `[${expectedFocus[0]}]`;
  return words.hint.differsAt(
    where,
    brief(expected, expectedFocus.slice(-1)),
    brief(actual, actualFocus.slice(-1)),
  );
}

/** The hint that names the cause, if one does, and then where to look. */
export function valueHints(mismatch: Mismatch, words: Messages): KnownHint[] {
  let cause: KnownHint | undefined;
  for (const hinter of [gaveNothing, wrongOrder, wrongType, nearMiss, wrongNumber])
    cause ??= hinter(mismatch, words);
  const { path } = mismatch.difference;
  const text = cause && path.length === 0 ? undefined : differenceText(mismatch.difference, words);
  return [...(cause ? [cause] : []), ...(text ? [{ code: "first-difference" as const, text }] : [])];
}

import type { Messages } from "../messages/catalogue.ts";
import type { KnownHint } from "../report/codes.ts";
import { equal, isSameClass } from "../value/equal.ts";
import { isClose } from "../value/numbers.ts";
import { excerpt, show } from "../value/show.ts";
import { type Value, isNumber, list, string } from "../value/value.ts";
import { HINT_ROOM, brief } from "./wording.ts";

const isBigint = (value: Value): boolean =>
  value.kind === "integer" && (value.form === "bigint" || typeof value.value === "bigint");

function typeOf(value: Value, words: Messages): string {
  if (value.kind === "other")
    return value.fields ? words.type.instance(excerpt(value.label, HINT_ROOM)) : brief(value);
  if (value.kind === "none" || value.kind === "dict") return words.type[value.form ?? value.kind];
  if (isNumber(value)) return isBigint(value) ? words.type.bigint : words.type.number;
  return words.type[value.kind];
}

/** Whether some value of the type of `actual` would pass. */
function typeFits(expected: Value, actual: Value): boolean {
  if (isNumber(expected) && isNumber(actual))
    return expected.kind === "float"
      ? !isBigint(actual)
      : !expected.form || (expected.form === "bigint") === isBigint(actual);
  if (expected.kind !== actual.kind) return false;
  if (expected.kind === "other") return isSameClass(expected, actual);
  return !("form" in expected) || !expected.form || ("form" in actual && actual.form === expected.form);
}

/** Digits that were glued together, as in "0" + "1", are not mended by turning them into a number. */
function numberAdvice(
  wanted: number | bigint,
  wantsBigint: boolean,
  text: string,
  hint: Messages["hint"],
): string | undefined {
  if (text === String(wanted) && wantsBigint) return hint.makeBigint;
  if (/^-?\d+\.\d+$/.test(text) && !wantsBigint)
    return isClose(Number(wanted), Number(text), { relative: 1e-9 }) ? hint.makeNumber : undefined;
  return text === String(wanted) ? hint.numberAsText : undefined;
}

/** Advice is given only where following it would really give the expected type. */
function conversion(expected: Value, actual: Value, { hint }: Messages): string | undefined {
  if (expected.kind === "set" && actual.kind === "list") return hint.makeSet;
  if (expected.kind === "list" && actual.kind === "set") return hint.makeArray;
  if (actual.kind === "other" && actual.label === "[Promise]") return hint.awaitPromise;
  if (actual.kind === "string") {
    if (isNumber(expected))
      return numberAdvice(expected.value, isBigint(expected), actual.value.trim(), hint);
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
  return isNumber(actual) && show(actual).replace(/n$/, "") === expected.value ? hint.makeString : undefined;
}

/** For an expected text such as "undefined", where the student gave what that word stands for. */
export function wordHint(expected: Value, actual: Value, words: Messages): KnownHint | undefined {
  if (expected.kind !== "string" || actual.kind !== "none") return undefined;
  if (!/^(undefined|null|none)$/i.test(expected.value)) return undefined;
  return { code: "wrong-type", text: words.hint.wordForValue(brief(actual), brief(expected)) };
}

export function typeHint(expected: Value, actual: Value, words: Messages): KnownHint | undefined {
  if (typeFits(expected, actual)) return undefined;
  if (actual.kind === "none" && actual.isHole) return { code: "empty-slot", text: words.hint.emptySlot };
  const sentence = words.hint.wrongType(typeOf(actual, words), typeOf(expected, words));
  return { code: "wrong-type", text: [sentence, conversion(expected, actual, words)].join(" ").trim() };
}

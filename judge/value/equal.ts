import { type Tolerance, numbersEqual } from "./numbers.ts";
import { findUnpaired } from "./pairing.ts";
import {
  type DictValue,
  type DictEntry,
  type Value,
  asDict,
  isNumber,
  list,
  propertyName,
  string,
} from "./value.ts";

export interface Comparison {
  tolerance?: Tolerance;
  /** The outermost array may be in any order. */
  unordered?: boolean;
}

export function equal(expected: Value, actual: Value, { tolerance, unordered }: Comparison = {}): boolean {
  if (unordered && expected.kind === "list" && actual.kind === "list") {
    return pairOff(expected.items, actual.items, tolerance);
  }
  return same(expected, actual, tolerance);
}

function same(expected: Value, actual: Value, tolerance?: Tolerance): boolean {
  switch (expected.kind) {
    case "none":
      return actual.kind === "none" && (!expected.form || expected.form === actual.form);
    case "boolean":
    case "string":
      return actual.kind === expected.kind && actual.value === expected.value;
    case "integer":
    case "float":
      return isNumber(actual) && numbersEqual(expected, actual, tolerance);
    case "date":
      return actual.kind === "date" && Object.is(actual.time, expected.time);
    case "list":
      return (
        actual.kind === "list" &&
        actual.items.length === expected.items.length &&
        expected.items.every((item, index) => same(item, actual.items[index]!, tolerance))
      );
    case "set":
      return actual.kind === "set" && pairOff(expected.items, actual.items, tolerance);
    case "dict":
      return actual.kind === "dict" && sameDict(expected, actual, tolerance);
    case "other":
      return isSameClass(expected, actual) && sameDict(asDict(expected)!, asDict(actual)!, tolerance);
  }
}

export function isSameClass(expected: Value, actual: Value): boolean {
  const classOf = (value: Value): string | undefined =>
    value.kind === "other" && value.fields ? value.label : undefined;
  return classOf(expected) !== undefined && classOf(expected) === classOf(actual);
}

function pairOff(expected: Value[], actual: Value[], tolerance?: Tolerance): boolean {
  const fits = (wanted: Value, found: Value): boolean => same(wanted, found, tolerance);
  return expected.length === actual.length && !findUnpaired(expected, actual, fits, tolerance);
}

/** The entries of both, with keys that can be compared. Where a plain object is involved, keys are text. */
export function comparableEntries(expected: DictValue, actual: DictValue): [DictEntry[], DictEntry[]] {
  if (actual.form !== "object" && !expected.lostKeyTypes) return [expected.entries, actual.entries];
  const withTextKey = ([key, value]: DictEntry): DictEntry => {
    const name = propertyName(key);
    return [name === undefined ? key : string(name), value];
  };
  return [expected.entries.map(withTextKey), actual.entries.map(withTextKey)];
}

const entryOf = (pair: Value): DictEntry => (pair as { items: Value[] }).items as DictEntry;

function sameDict(expected: DictValue, actual: DictValue, tolerance?: Tolerance): boolean {
  if (expected.form && expected.form !== actual.form) return false;
  if (expected.entries.length !== actual.entries.length) return false;
  const fits = (wanted: Value, found: Value): boolean => {
    const [wantedKey, wantedValue] = entryOf(wanted);
    const [foundKey, foundValue] = entryOf(found);
    // A teacher's tolerance is for measurements: it must not turn the key 2020 into 2021.
    return same(wantedKey, foundKey) && same(wantedValue, foundValue, tolerance);
  };
  const [wanted, found] = comparableEntries(expected, actual);
  return !findUnpaired(wanted.map(list), found.map(list), fits, tolerance);
}

import { type Comparison, comparableEntries, equal, isSameClass } from "./equal.ts";
import { digitsOf } from "./numbers.ts";
import { findUnpaired } from "./pairing.ts";
import { type DictValue, type Value, asDict, identity, integer } from "./value.ts";

type Cause =
  | { kind: "value" }
  | { kind: "length"; expected: number; actual: number }
  | { kind: "missing-member" | "extra-member" | "missing-key" | "extra-key"; member: Value };

/** The innermost place where two unequal values first differ. */
export interface Difference {
  cause: Cause;
  /** The indices and keys that lead there. */
  path: Value[];
  expected: Value;
  actual: Value;
  /** The same route on either side, by position among items, entries or characters. */
  expectedFocus: number[];
  actualFocus: number[];
}

export function commonPrefixLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function here(expected: Value, actual: Value, cause: Cause, expectedAt = 0, actualAt = 0): Difference {
  return { cause, path: [], expected, actual, expectedFocus: [expectedAt], actualFocus: [actualAt] };
}

function below(inner: Difference, step: Value, expectedAt: number, actualAt: number): Difference {
  return {
    ...inner,
    path: [step, ...inner.path],
    expectedFocus: [expectedAt, ...inner.expectedFocus],
    actualFocus: [actualAt, ...inner.actualFocus],
  };
}

/** The positions of a member that the other side lacks, for each side; -1 where there is none. */
function leftOver(expected: Value[], actual: Value[], { tolerance }: Comparison): [number, number] {
  const fits = (wanted: Value, found: Value): boolean => equal(wanted, found, { tolerance });
  const missing = findUnpaired(expected, actual, fits, tolerance);
  if (missing) return [expected.indexOf(missing), -1];
  const extra = findUnpaired(actual, expected, (found, wanted) => fits(wanted, found), tolerance);
  return [-1, extra ? actual.indexOf(extra) : -1];
}

type Sequence = Extract<Value, { items: Value[] }>;

function memberDifference(expected: Sequence, actual: Sequence, comparison: Comparison): Difference {
  const [missing, extra] = leftOver(expected.items, actual.items, comparison);
  const at = Math.max(missing, extra, 0);
  if (missing >= 0)
    return here(expected, actual, { kind: "missing-member", member: expected.items[at]! }, at, at);
  if (extra >= 0) return here(expected, actual, { kind: "extra-member", member: actual.items[at]! }, at, at);
  return here(expected, actual, { kind: "value" });
}

function listDifference(expected: Sequence, actual: Sequence, { tolerance }: Comparison): Difference {
  const shared = Math.min(expected.items.length, actual.items.length);
  for (let index = 0; index < shared; index++) {
    const [wanted, found] = [expected.items[index]!, actual.items[index]!];
    if (equal(wanted, found, { tolerance })) continue;
    return below(firstDifference(wanted, found, { tolerance }), integer(index), index, index);
  }
  const cause: Cause = { kind: "length", expected: expected.items.length, actual: actual.items.length };
  return here(expected, actual, cause, shared, shared);
}

function dictDifference(expected: DictValue, actual: DictValue, { tolerance }: Comparison): Difference {
  const [wantedEntries, foundEntries] = comparableEntries(expected, actual);
  const wantedKeys = wantedEntries.map(([key]) => key);
  const foundKeys = foundEntries.map(([key]) => key);
  const [missing, extra] = leftOver(wantedKeys, foundKeys, {});
  const at = Math.max(missing, extra);
  if (missing >= 0)
    return here(expected, actual, { kind: "missing-key", member: expected.entries[at]![0] }, at, at);
  if (extra >= 0)
    return here(expected, actual, { kind: "extra-key", member: actual.entries[at]![0] }, at, at);

  const positions = new Map(foundKeys.map((key, index) => [identity(key), index]));
  for (const [index, [key, wanted]] of expected.entries.entries()) {
    const position = positions.get(identity(wantedKeys[index]!));
    const found = position === undefined ? undefined : actual.entries[position]![1];
    if (!found || equal(wanted, found, { tolerance })) continue;
    return below(firstDifference(wanted, found, { tolerance }), key, index, position!);
  }
  return here(expected, actual, { kind: "value" });
}

/** For two values that are not equal. */
export function firstDifference(expected: Value, actual: Value, comparison: Comparison = {}): Difference {
  if (expected.kind === "list" && actual.kind === "list") {
    return (comparison.unordered ? memberDifference : listDifference)(expected, actual, comparison);
  }
  if (expected.kind === "set" && actual.kind === "set") return memberDifference(expected, actual, comparison);
  if (
    expected.kind === "dict" &&
    actual.kind === "dict" &&
    (!expected.form || expected.form === actual.form)
  ) {
    return dictDifference(expected, actual, comparison);
  }
  if (isSameClass(expected, actual)) return dictDifference(asDict(expected)!, asDict(actual)!, comparison);
  const textOf = (value: Value): string =>
    value.kind === "string" ? value.value : value.kind === "integer" ? (digitsOf(value.value) ?? "") : "";
  const at = expected.kind === actual.kind ? commonPrefixLength(textOf(expected), textOf(actual)) : 0;
  return here(expected, actual, { kind: "value" }, at, at);
}

import fs from "node:fs";
import type { BuiltIn, PYTHON_TYPES } from "../../value/expression.ts";
import { parseFloatText, roundHalfEven } from "../../value/numbers.ts";
import { hostArray, hostSet, isObject } from "./host.ts";
import {
  distinct,
  isDict,
  isNumeric,
  isSet,
  isTruthy,
  iterate,
  length,
  order,
  toText,
  typeName,
} from "./python-values.ts";

type Options = Record<string, unknown>;
type TypeTest = (value: unknown) => boolean;

const { writeFileSync } = fs;

/** What `isinstance` asks of a value for Python's own types. JavaScript cannot tell 2 from 2.0. */
export const TYPE_TESTS: ReadonlyMap<string, TypeTest> = new Map<(typeof PYTHON_TYPES)[number], TypeTest>([
  ["int", (value) => Number.isInteger(value) || typeof value === "bigint" || typeof value === "boolean"],
  ["float", (value) => typeof value === "number"],
  ["str", (value) => typeof value === "string"],
  ["bool", (value) => typeof value === "boolean"],
  ["list", Array.isArray],
  ["tuple", Array.isArray],
  ["set", isSet],
  ["frozenset", isSet],
  ["dict", isDict],
  ["object", () => true],
]);

/** Stands for a Python name that a case uses as a value, as in `isinstance(x, int)` or `key=len`. */
export class PythonName {
  constructor(readonly name: string) {}
}

function isInstance(value: unknown, type: unknown): boolean {
  if (Array.isArray(type)) return iterate(type).some((one) => isInstance(value, one));
  return type instanceof PythonName
    ? (TYPE_TESTS.get(type.name)?.(value) ?? false)
    : value instanceof (type as Function);
}

function sorted([values]: unknown[], { key, reverse }: Options): unknown {
  const keyOf = (item: unknown): unknown => {
    if (key instanceof PythonName) return BUILT_IN_FUNCTIONS[key.name as BuiltIn]([item], {});
    return typeof key === "function" ? key(item) : item;
  };
  const direction = isTruthy(reverse) ? -1 : 1;
  const keyed = iterate(values).map((item) => [keyOf(item), item]);
  return hostArray(keyed.sort(([a], [b]) => direction * order(a, b)).map(([, item]) => item));
}

function next([iterator, ...fallback]: unknown[]): unknown {
  if (!isObject(iterator) || typeof iterator.next !== "function")
    throw new TypeError(`${typeName(iterator)} is not an iterator`);
  const { done, value } = iterator.next();
  if (done && fallback.length === 0) throw new (class StopIteration extends Error {})();
  return done ? fallback[0] : value;
}

function toFloat([value = 0]: unknown[]): number {
  const number =
    typeof value === "string" ? parseFloatText(value) : isNumeric(value) ? Number(value) : undefined;
  if (number === undefined) throw new TypeError(`${toText(value)} cannot be made a float`);
  return number;
}

function round([value, decimals]: unknown[], { ndigits }: Options): unknown {
  if (!isNumeric(value)) throw new TypeError(`${typeName(value)} cannot be rounded`);
  return typeof value === "bigint" ? value : roundHalfEven(Number(value), Number(decimals ?? ndigits ?? 0));
}

const toSet = (values: unknown[]): unknown => hostSet(values.length > 0 ? distinct(iterate(values[0])) : []);

export const BUILT_IN_FUNCTIONS: Record<BuiltIn, (values: unknown[], options: Options) => unknown> = {
  len: ([value]) => length(value),
  print: (values, { sep, end }) =>
    writeFileSync(1, values.map(toText).join(String(sep ?? " ")) + String(end ?? "\n")),
  str: (values) => (values.length > 0 ? toText(values[0]) : ""),
  isinstance: ([value, type]) => isInstance(value, type),
  list: (values) => hostArray(values.length > 0 ? iterate(values[0]) : []),
  set: toSet,
  frozenset: toSet,
  float: toFloat,
  sorted,
  round,
  next,
};

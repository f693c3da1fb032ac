// JavaScript values as Python sees them.
import { types } from "node:util";
import { className, entriesOf, isObject, isPlainObject, membersOf } from "./host.ts";

export const { isSet, isMap } = types;

export const isNone = (value: unknown): value is null | undefined => value === null || value === undefined;
export const isDict = (value: unknown): boolean => isMap(value) || isPlainObject(value);

export function isNumeric(value: unknown): value is number | bigint | boolean {
  return typeof value === "number" || typeof value === "bigint" || typeof value === "boolean";
}

export const numeric = (value: number | bigint | boolean): number | bigint =>
  typeof value === "boolean" ? Number(value) : value;

export function typeName(value: unknown): string {
  return isNone(value) ? String(value) : isObject(value) ? className(value) : typeof value;
}

function dictEntries(dict: unknown): [unknown, unknown][] {
  return isMap(dict) ? entriesOf(dict) : Object.entries(dict as object);
}

/** What a `for` loop in Python would give: a dict's keys, a string's characters. */
export function iterate(value: unknown): unknown[] {
  if (isSet(value)) return membersOf(value);
  const isIterable = typeof value === "string" || (isObject(value) && Symbol.iterator in value);
  if (isIterable && !isMap(value)) return Array.from(value as Iterable<unknown>);
  if (isObject(value) && typeof value.next === "function") {
    return Array.from({ [Symbol.iterator]: () => value as unknown as Iterator<unknown> });
  }
  if (isDict(value)) return dictEntries(value).map(([key]) => key);
  throw new TypeError(`${typeName(value)} is not iterable`);
}

export function length(value: unknown): number {
  if (isObject(value) && !isPlainObject(value)) {
    const size = ["length", "size"]
      .map((name) => Reflect.get(value, name) as unknown)
      .find((own) => typeof own === "number" || typeof own === "function");
    if (size !== undefined && typeof value !== "function")
      return typeof size === "function" ? size.call(value) : (size as number);
  }
  if (typeof value === "string" || isPlainObject(value)) return iterate(value).length;
  throw new TypeError(`${typeName(value)} has no length`);
}

export function isTruthy(value: unknown): boolean {
  return Array.isArray(value) || isSet(value) || isDict(value)
    ? length(value) > 0
    : Boolean(value) || Number.isNaN(value);
}

const objectNumbers = new WeakMap<object, number>();
let objectCount = 0;

/** The same for values that are `==`. A dict's keys count as text, since a plain object has no others. */
export function hashKey(value: unknown): string {
  if (isNone(value)) return "None";
  if (isNumeric(value)) return String(Number.isInteger(value) ? BigInt(value) : numeric(value));
  if (!isObject(value)) return JSON.stringify(String(value));
  if (Array.isArray(value)) return `[${Array.from(value, hashKey)}]`;
  if (isSet(value)) return `{${membersOf(value).map(hashKey).sort()}}`;
  if (isDict(value)) {
    const keyText = (key: unknown): string => hashKey(isNumeric(key) ? String(key) : key);
    return `<${dictEntries(value)
      .map(([key, item]) => `${keyText(key)}:${hashKey(item)}`)
      .sort()}>`;
  }
  if (!objectNumbers.has(value)) objectNumbers.set(value, objectCount++);
  return `#${objectNumbers.get(value)}`;
}

export function areEqual(a: unknown, b: unknown): boolean {
  if (Number.isNaN(a) || hashKey(a) !== hashKey(b)) return false;
  return !isMap(a) || !isMap(b) || hashKey(new Set(iterate(a))) === hashKey(new Set(iterate(b)));
}

export function distinct(items: unknown[]): unknown[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(hashKey(item)).size);
}

/** Negative, zero or positive, and NaN where neither is before the other. */
export function order(a: unknown, b: unknown): number {
  if (isNumeric(a) && isNumeric(b)) return a < b ? -1 : a > b ? 1 : a == b ? 0 : NaN;
  if (typeof a === "string" && typeof b === "string") {
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
  }
  if (Array.isArray(a) && Array.isArray(b)) {
    const at = Array.from(a).findIndex((item, index) => index < b.length && !areEqual(item, b[index]));
    return at < 0 ? a.length - b.length : order(a[at], b[at]);
  }
  if (isSet(a) && isSet(b)) {
    const union = distinct([...membersOf(a), ...membersOf(b)]).length;
    const sizes = [a, b].map((set) => distinct(membersOf(set)).length) as [number, number];
    return union === Math.max(...sizes) ? sizes[0] - sizes[1] : NaN;
  }
  throw new TypeError(`${typeName(a)} and ${typeName(b)} cannot be ordered`);
}

function quoted(text: string): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const named: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", "\\": "\\\\" };
  const escape = (character: string): string =>
    named[character] ?? `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return mark + text.replace(/[\0-\x1f\x7f-\xa0\\]/g, escape).replaceAll(mark, `\\${mark}`) + mark;
}

/** Python's `str`, except that a number is written as JavaScript writes it. */
export function toText(value: unknown): string {
  const inner = (item: unknown): string => (typeof item === "string" ? quoted(item) : toText(item));
  if (isNone(value)) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  const isCollection =
    /^(Array|Set|Map)$/.test(typeName(value)) || (isPlainObject(value) && !Object.hasOwn(value, "toString"));
  if (!isCollection) return String(value);
  if (Array.isArray(value)) return `[${Array.from(value, inner).join(", ")}]`;
  if (isSet(value)) return value.size === 0 ? "set()" : `{${membersOf(value).map(inner).join(", ")}}`;
  return `{${dictEntries(value)
    .map((entry) => entry.map(inner).join(": "))
    .join(", ")}}`;
}

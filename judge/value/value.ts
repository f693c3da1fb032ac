import { firstOfEach } from "../collections.ts";

/**
 * One description of a value, which equality, differences and display all read.
 * `form` is the JavaScript spelling. An expected value that has one demands it.
 */
export type Value =
  /** A hole is a place in an array that was never filled. It reads as undefined. */
  | { kind: "none"; form?: "null" | "undefined"; isHole?: true }
  | { kind: "boolean"; value: boolean }
  | IntegerValue
  | { kind: "float"; value: number }
  | { kind: "string"; value: string }
  /** In milliseconds since 1970; NaN for an invalid date. */
  | { kind: "date"; time: number }
  | { kind: "list"; items: Value[] }
  | { kind: "set"; items: Value[] }
  | DictValue
  | OtherValue;

/** An instance of a class, or what equals nothing: a function, a RegExp, a cycle and so on. */
interface OtherValue {
  kind: "other";
  label: string;
  /** Of an instance. */
  fields?: DictEntry[];
  /** Of one of JavaScript's own objects: what it takes to build a copy for a custom check. */
  native?: { type: string; parts: Value[] };
}

export interface IntegerValue {
  kind: "integer";
  value: number | bigint;
  form?: "bigint" | "number";
  /** It came from JavaScript, where 3 may well be 3.0: a number with a fraction compares as a float. */
  mayBeFloat?: true;
}

export interface DictValue {
  kind: "dict";
  entries: DictEntry[];
  form?: "map" | "object";
  /** It came from a plain object, where the key "1" may well have been 1: its keys compare as text. */
  lostKeyTypes?: true;
}

export type DictEntry = [key: Value, value: Value];
export type NumberValue = Extract<Value, { kind: "integer" | "float" }>;

export const NONE: Value = { kind: "none" };

export function string(value: string): Value {
  return { kind: "string", value };
}

export function list(items: Value[]): Value {
  return { kind: "list", items };
}

export function float(value: number): NumberValue {
  return { kind: "float", value };
}

/** A number where that is exact, a bigint beyond. */
export function narrow(value: bigint): number | bigint {
  return value > 2n ** 53n || value < -(2n ** 53n) ? value : Number(value);
}

export function integer(value: number | bigint): IntegerValue {
  return { kind: "integer", value: typeof value === "bigint" ? narrow(value) : value };
}

export function isNumber(value: Value): value is NumberValue {
  return value.kind === "integer" || value.kind === "float";
}

/** The property name that stands for this key on a plain object, if any does. */
export function propertyName(key: Value): string | undefined {
  return "value" in key ? String(key.value) : undefined;
}

/** A dict's entries, or an instance's fields. */
export function entriesOf(value: Value): DictEntry[] | undefined {
  return value.kind === "dict" ? value.entries : value.kind === "other" ? value.fields : undefined;
}

/** A dict as it is, and an instance as the plain object with its fields. */
export function asDict(value: Value | undefined): DictValue | undefined {
  if (value?.kind === "other" && value.fields) return { kind: "dict", form: "object", entries: value.fields };
  return value?.kind === "dict" ? value : undefined;
}

/** Rebuilds a value from the inside out. */
export function mapValue(value: Value, change: (part: Value) => Value): Value {
  if (value.kind === "list" || value.kind === "set") {
    return change({ ...value, items: value.items.map((item) => mapValue(item, change)) });
  }
  const entries = entriesOf(value)?.map(([key, item]): DictEntry => [
    mapValue(key, change),
    mapValue(item, change),
  ]);
  if (!entries) return change(value);
  return change(
    value.kind === "dict" ? { ...value, entries } : { ...(value as OtherValue), fields: entries },
  );
}

/** Whether the value, or anything inside it, passes the test. */
export function holds(value: Value, test: (part: Value) => boolean): boolean {
  const parts = "items" in value ? value.items : (entriesOf(value)?.flat() ?? []);
  return test(value) || parts.some((part) => holds(part, test));
}

/** The same value, with dicts as plain objects wherever their keys allow it. */
export function withPlainObjects(value: Value): Value {
  return mapValue(value, (part) =>
    part.kind === "dict" && !part.form && part.entries.every(([key]) => propertyName(key) !== undefined)
      ? { ...part, form: "object" }
      : part,
  );
}

/** Text that is the same exactly for values that Python holds to be the same set member or key. */
export function identity(value: Value): string {
  switch (value.kind) {
    case "none":
      return "None";
    case "boolean":
      return value.value ? "1" : "0";
    case "integer":
    case "float":
      return String(Number.isInteger(value.value) ? BigInt(value.value) : value.value);
    case "string":
      return JSON.stringify(value.value);
    case "date":
      return `Date(${value.time})`;
    case "list":
      return `[${value.items.map(identity)}]`;
    case "set":
      return `{${value.items.map(identity).sort()}}`;
    case "dict":
      return `<${value.entries.map((entry) => entry.map(identity).join(":")).sort()}>`;
    case "other":
      return `${value.label}(${(value.fields ?? []).map((field) => field.map(identity).join(":"))})`;
  }
}

/** A set as Python builds it: the first of equal members stays. */
export function set(members: Value[]): Value {
  return { kind: "set", items: firstOfEach(members, identity) };
}

/** A dict as Python builds it: a repeated key keeps its place and takes the last value. */
export function dict(entries: DictEntry[]): DictValue {
  const byKey = new Map<string, DictEntry>();
  for (const [key, value] of entries) {
    const id = identity(key);
    byKey.set(id, [byKey.get(id)?.[0] ?? key, value]);
  }
  return { kind: "dict", entries: [...byKey.values()] };
}

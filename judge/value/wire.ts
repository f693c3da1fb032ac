import { type DictEntry, type Value, float, integer, string } from "./value.ts";

/** A value as compact JSON. An array starts with a tag; dicts and instances alternate keys and values. */
export type Wire = null | boolean | number | string | [tag: WireTag, ...parts: Wire[]];

export type WireTag =
  | "undefined"
  | "hole"
  | "number"
  | "bigint"
  | "date"
  | "list"
  | "set"
  | "map"
  | "object"
  | "instance"
  | "native"
  | "opaque";

export const VALUE_LIMITS = { items: 1_000_000, characters: 10_000_000, depth: 500 } as const;

export function numberToWire(value: number | bigint): Wire {
  // Hexadecimal converts in linear time, however long the number is.
  if (typeof value === "bigint") return ["bigint", value.toString(16)];
  if (Object.is(value, -0)) return ["number", "-0"];
  return Number.isFinite(value) ? value : ["number", String(value)];
}

export function parseBigint(hexadecimal: string): bigint {
  return hexadecimal.startsWith("-") ? -BigInt(`0x${hexadecimal.slice(1)}`) : BigInt(`0x${hexadecimal}`);
}

export function toWire(value: Value): Wire {
  switch (value.kind) {
    case "none":
      return value.form === "undefined" ? [value.isHole ? "hole" : "undefined"] : null;
    case "boolean":
    case "string":
      return value.value;
    case "integer":
      return numberToWire(value.form === "bigint" ? BigInt(value.value) : value.value);
    case "float":
      return numberToWire(value.value);
    case "date":
      return ["date", String(value.time)];
    case "list":
    case "set":
      return [value.kind, ...value.items.map(toWire)];
    case "dict":
      return [value.form ?? "map", ...value.entries.flat().map(toWire)];
    case "other":
      if (value.native) return ["native", value.label, value.native.type, ...value.native.parts.map(toWire)];
      return value.fields
        ? ["instance", value.label, ...value.fields.flat().map(toWire)]
        : ["opaque", value.label];
  }
}

export function pairs<T>(parts: T[]): [T, T][] {
  return Array.from({ length: parts.length >> 1 }, (_, index) => [parts[2 * index]!, parts[2 * index + 1]!]);
}

const fromNumber = (value: number): Value => (Number.isInteger(value) ? integer(value) : float(value));

/** Reads what a submission's process sent. Undefined when it is malformed or past the limits. */
export function fromWire(wire: unknown): Value | undefined {
  let items = 0;
  let valid = true;
  const invalid = (): Value => {
    valid = false;
    return { kind: "none" };
  };

  function read(part: unknown, depth: number): Value {
    if (!valid || ++items > VALUE_LIMITS.items || depth > VALUE_LIMITS.depth) return invalid();
    if (part === null) return { kind: "none", form: "null" };
    if (typeof part === "boolean") return { kind: "boolean", value: part };
    if (typeof part === "number") return fromNumber(part);
    if (typeof part === "string") return string(part);
    return Array.isArray(part) ? readTagged(part, depth) : invalid();
  }

  function readTagged(parts: unknown[], depth: number): Value {
    const [tag, text, type] = parts;
    const children = (from: number): Value[] => parts.slice(from).map((child) => read(child, depth + 1));
    const entries = (from: number): DictEntry[] => pairs(children(from));
    if (tag === "undefined") return { kind: "none", form: "undefined" };
    if (tag === "hole") return { kind: "none", form: "undefined", isHole: true };
    if (tag === "list" || tag === "set") return { kind: tag, items: children(1) };
    if (tag === "map" || tag === "object") return { kind: "dict", form: tag, entries: entries(1) };
    if (typeof text !== "string") return invalid();
    if (tag === "number") return fromNumber(Number(text));
    if (tag === "date") return { kind: "date", time: new Date(Number(text)).getTime() };
    if (tag === "native" && typeof type === "string")
      return { kind: "other", label: text, native: { type, parts: children(3) } };
    if (tag === "opaque") return { kind: "other", label: text };
    if (tag === "instance") return { kind: "other", label: text, fields: entries(2) };
    if (tag !== "bigint" || !/^-?[0-9a-f]+$/.test(text)) return invalid();
    return { kind: "integer", value: parseBigint(text), form: "bigint" };
  }

  const value = read(wire, 0);
  return valid ? value : undefined;
}

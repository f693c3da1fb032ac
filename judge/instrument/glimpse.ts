import { types } from "node:util";
import { className, isObject } from "../sandbox/child/host.ts";
import { type Wire, numberToWire } from "../value/wire.ts";

const MAX_ITEMS = 12;
const MAX_TEXT = 120;

function first<T>(items: Iterable<T>): T[] {
  const taken: T[] = [];
  for (const item of items) {
    taken.push(item);
    if (taken.length === MAX_ITEMS) break;
  }
  return taken;
}

/** In any realm, such as a page's. */
function isPlainObject(value: object): boolean {
  const prototype: object | null = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The start of a value. It runs none of the student's code, so looking changes nothing. */
export function glimpse(value: unknown, depth = 0): Wire {
  if (value === undefined) return ["undefined"];
  if (typeof value === "number" || typeof value === "bigint") return numberToWire(value);
  if (typeof value === "string") return value.slice(0, MAX_TEXT);
  if (typeof value === "function") return ["opaque", "[Function]"];
  if (typeof value === "symbol") return ["opaque", "[Symbol]"];
  if (!isObject(value)) return value as boolean | null;
  if (types.isPromise(value)) return ["opaque", "[Promise]"];
  if (types.isDate(value)) return ["date", String(Date.prototype.getTime.call(value))];
  if (depth > 2 || types.isProxy(value)) return ["opaque", "…"];
  const inner = (parts: unknown[]): Wire[] => parts.map((part) => glimpse(part, depth + 1));
  if (Array.isArray(value)) return ["list", ...inner(first(value))];
  if (types.isSet(value)) return ["set", ...inner(first(value))];
  if (types.isMap(value)) return ["map", ...inner(first(value).flat())];
  const fields = first(Object.keys(value)).flatMap((key) => [
    key,
    Object.getOwnPropertyDescriptor(value, key)!.value,
  ]);
  return isPlainObject(value)
    ? ["object", ...inner(fields)]
    : ["instance", className(value), ...inner(fields)];
}

export function sizeOf(value: unknown): number | undefined {
  if (typeof value === "string" || Array.isArray(value)) return value.length;
  return types.isSet(value) || types.isMap(value) ? value.size : undefined;
}

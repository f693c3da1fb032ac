import { types } from "node:util";
import { VALUE_LIMITS, type Wire, type WireTag, numberToWire, pairs, parseBigint } from "../../value/wire.ts";
import {
  className,
  entriesOf,
  hostArray,
  hostMap,
  hostObject,
  hostSet,
  isPlainObject,
  membersOf,
} from "./host.ts";

const { isSet, isMap, isDate, isRegExp, isNativeError, isGeneratorObject, isPromise, isTypedArray } = types;

export class ValueTooLarge extends Error {}

function opaqueLabel(value: object): string | undefined {
  if (typeof value === "function") return `[Function ${String(value.name).slice(0, 200) || "(anonymous)"}]`;
  if (isDate(value)) return `new Date(${Date.prototype.getTime.call(value)})`;
  if (isRegExp(value)) return String(value);
  if (isNativeError(value)) return `new ${className(value)}(${JSON.stringify(String(value.message))})`;
  if (isTypedArray(value))
    return `${className(value)} [${Array.from(value.subarray(0, 100) as ArrayLike<unknown>).join(", ")}]`;
  if (isPromise(value)) return "[Promise]";
  return isGeneratorObject(value) || Symbol.toStringTag in value
    ? `[${String(Reflect.get(value, Symbol.toStringTag))}]`
    : undefined;
}

/** Describes a value of the submission's. Its getters run, under the case's limits. */
export function describe(root: unknown): Wire {
  const ancestors = new Set<unknown>();
  let [items, characters] = [0, 0];

  function text(value: string): string {
    if ((characters += value.length) > VALUE_LIMITS.characters) throw new ValueTooLarge();
    return value;
  }

  function tagged(head: [WireTag, ...Wire[]], parts: ArrayLike<unknown>): Wire {
    if (items + parts.length > VALUE_LIMITS.items) throw new ValueTooLarge();
    for (let index = 0; index < parts.length; index++) head.push(visit(parts[index]));
    return head;
  }

  function container(value: object): Wire {
    if (Array.isArray(value)) return tagged(["list"], value);
    if (isSet(value)) return tagged(["set"], membersOf(value));
    if (isMap(value)) return tagged(["map"], entriesOf(value).flat());
    const label = isPlainObject(value) ? undefined : opaqueLabel(value);
    if (label !== undefined) return ["opaque", text(label)];
    return tagged(
      isPlainObject(value) ? ["object"] : ["instance", className(value)],
      Object.entries(value).flat(),
    );
  }

  function visit(value: unknown): Wire {
    if (++items > VALUE_LIMITS.items || ancestors.size > VALUE_LIMITS.depth) throw new ValueTooLarge();
    if (value === null || typeof value === "boolean") return value;
    if (value === undefined) return ["undefined"];
    if (typeof value === "string") return text(value);
    if (typeof value === "number") return numberToWire(value);
    if (typeof value === "bigint") return ["bigint", text(value.toString(16))];
    if (typeof value === "symbol") return ["opaque", text(value.toString())];
    if (ancestors.has(value)) return ["opaque", "[Circular]"];
    ancestors.add(value);
    const wire = container(value);
    ancestors.delete(value);
    return wire;
  }

  return visit(root);
}

/** Builds an argument in the submission's realm. */
export function build(wire: Wire): unknown {
  if (!Array.isArray(wire)) return wire;
  const parts = (from = 1): unknown[] => (wire.slice(from) as Wire[]).map(build);
  switch (wire[0]) {
    case "undefined":
      return undefined;
    case "number":
      return Number(wire[1]);
    case "bigint":
      return parseBigint(wire[1] as string);
    case "list":
      return hostArray(parts());
    case "set":
      return hostSet(parts());
    case "map":
      return hostMap(pairs(parts()));
    case "object":
      return hostObject(pairs(parts()));
    case "instance":
      return hostObject(pairs(parts(2)));
    case "opaque":
      return Symbol(wire[1] as string);
  }
}

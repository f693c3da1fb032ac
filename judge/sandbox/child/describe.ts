import { types } from "node:util";
import { VALUE_LIMITS, type Wire, type WireTag, numberToWire, pairs, parseBigint } from "../../value/wire.ts";
import {
  className,
  entriesOf,
  host,
  hostArray,
  hostMap,
  hostObject,
  hostSet,
  isPlainObject,
  membersOf,
} from "./host.ts";
import { type Native, buildNative, nativeOf, standIn } from "./natives.ts";

const { isSet, isMap, isDate } = types;
const { Date: HostDate } = host;

export class ValueTooLarge extends Error {}

/** Describes a value of the submission's. Its getters run, under the case's limits. `stateOf` can look deeper into an object. */
export function describe(root: unknown, stateOf?: (value: object) => [string, unknown][] | undefined): Wire {
  const ancestors = new Set<unknown>();
  let [items, characters] = [0, 0];

  function text(value: string): string {
    if ((characters += value.length) > VALUE_LIMITS.characters) throw new ValueTooLarge();
    return value;
  }

  function tagged(head: [WireTag, ...Wire[]], parts: ArrayLike<unknown>): Wire {
    if (items + parts.length > VALUE_LIMITS.items) throw new ValueTooLarge();
    for (let index = 0; index < parts.length; index++) {
      const part = visit(parts[index]);
      head.push(index in parts ? part : ["hole"]);
    }
    return head;
  }

  /** A long typed array is a cheap thing to hold, and must not cost its owner the limit on values. */
  function native({ label, type, parts }: Native): Wire {
    const isTooLong = parts.length > 3 && items + parts.length > VALUE_LIMITS.items / 2;
    return isTooLong ? ["opaque", text(label)] : tagged(["native", text(label), type], parts);
  }

  function container(value: object): Wire {
    const state = stateOf?.(value);
    if (state) return tagged(["instance", className(value)], state.flat());
    if (Array.isArray(value)) return tagged(["list"], value);
    if (isSet(value)) return tagged(["set"], membersOf(value));
    if (isMap(value)) return tagged(["map"], entriesOf(value).flat());
    if (isPlainObject(value)) return tagged(["object"], Object.entries(value).flat());
    if (isDate(value)) return ["date", String(Date.prototype.getTime.call(value))];
    const known = nativeOf(value);
    if (known) return native(known);
    if (Symbol.toStringTag in value) return ["opaque", text(`[${String(value[Symbol.toStringTag])}]`)];
    return tagged(["instance", className(value)], Object.entries(value).flat());
  }

  function visit(value: unknown): Wire {
    if (++items > VALUE_LIMITS.items || ancestors.size > VALUE_LIMITS.depth) throw new ValueTooLarge();
    if (value === null || typeof value === "boolean") return value;
    if (value === undefined) return ["undefined"];
    if (typeof value === "string") return text(value);
    if (typeof value === "number") return numberToWire(value);
    if (typeof value === "bigint") return ["bigint", text(value.toString(16))];
    if (typeof value === "symbol") return native(nativeOf(value)!);
    if (ancestors.has(value)) return ["opaque", "[Circular]"];
    ancestors.add(value);
    const wire = container(value);
    ancestors.delete(value);
    return wire;
  }

  return visit(root);
}

const isHole = (wire: unknown): boolean => Array.isArray(wire) && wire[0] === "hole";

/** Builds an argument in the submission's realm. */
export function build(wire: Wire): unknown {
  if (!Array.isArray(wire)) return wire;
  const parts = (from = 1): unknown[] => (wire.slice(from) as Wire[]).map(build);
  switch (wire[0]) {
    case "undefined":
    case "hole":
      return undefined;
    case "number":
      return Number(wire[1]);
    case "bigint":
      return parseBigint(wire[1] as string);
    case "date":
      return new HostDate(Number(wire[1]));
    case "list": {
      const array = hostArray(parts());
      for (let index = 0; index < array.length; index++) if (isHole(wire[index + 1])) delete array[index];
      return array;
    }
    case "set":
      return hostSet(parts());
    case "map":
      return hostMap(pairs(parts()));
    case "object":
      return hostObject(pairs(parts()));
    case "instance":
      return hostObject(pairs(parts(2)));
    case "native":
      return buildNative({ label: wire[1] as string, type: wire[2] as string, parts: parts(3) });
    case "opaque":
      return standIn(wire[1] as string);
  }
}

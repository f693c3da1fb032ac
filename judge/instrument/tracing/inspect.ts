// Reads a value without running any code of the student's: no getter, proxy trap, iterator or `toString`.
import { types } from "node:util";
import { host } from "../../sandbox/child/host.ts";
import { privateFieldsOf } from "../../sandbox/child/object-state.ts";
import type { ObjectSnapshot } from "../../value/heap.ts";
import { SHOWN_LENGTH, excerpt, quote, show } from "../../value/show.ts";
import { fromWire, numberToWire } from "../../value/wire.ts";
import { type ClassFacts, MAX_NAME_LENGTH, classOf, ownText } from "./classes.ts";

/** Stands in an object's parts for what has no value to read. */
export class Label {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  /** `instanceof` would ask a proxy for its prototype. */
  static textOf(value: object): string | undefined {
    return #text in value ? value.#text : undefined;
  }
}

export interface ObjectParts extends Pick<ObjectSnapshot, "kind" | "name" | "isCut"> {
  keys?: unknown[];
  items: unknown[];
}

/** Reading a part of a string that was built with `+` copies all of it. */
const MAX_STRING_LENGTH = 1_000_000;
const MAX_BIGINT = 10n ** BigInt(SHOWN_LENGTH);
/** Listing more keys than this at every step would take too long. */
const MANY_KEYS = 2000;
const FLAGS = {
  d: "hasIndices",
  g: "global",
  i: "ignoreCase",
  m: "multiline",
  s: "dotAll",
  u: "unicode",
  y: "sticky",
};
const [HOLE, GETTER, SETTER] = ["<empty>", "[Getter]", "[Setter]"].map((text) => new Label(text));
const TYPED_ARRAY: object = Object.getPrototypeOf(Uint8Array.prototype);

const firstKeys = new WeakMap<object, string[]>();

export function textOfPrimitive(value: unknown): string {
  if (typeof value === "string")
    return value.length > MAX_STRING_LENGTH
      ? `"…" (length ${value.length})`
      : quote(excerpt(value, SHOWN_LENGTH));
  if (typeof value === "bigint" && (value > MAX_BIGINT || value < -MAX_BIGINT)) return "(a huge bigint)";
  if (typeof value === "bigint" || Object.is(value, -0))
    return show(fromWire(numberToWire(value as number))!);
  return excerpt(String(value), SHOWN_LENGTH);
}

function textOfNative(value: object, name: string): string | undefined {
  if (typeof value === "function") return `[Function ${ownText(value, "name") || "(anonymous)"}]`;
  if (types.isDate(value)) return show({ kind: "date", time: Date.prototype.getTime.call(value) });
  if (types.isNativeError(value))
    return `new ${name}(${textOfPrimitive(ownText(value, "message", SHOWN_LENGTH) ?? "")})`;
  if (types.isBoxedPrimitive(value)) return `[${name}]`;
  if (!types.isRegExp(value)) return undefined;
  const read = (key: string): unknown => Reflect.get(RegExp.prototype, key, value);
  const flags = Object.entries(FLAGS).flatMap(([flag, key]) => (read(key) ? flag : []));
  return excerpt(`/${read("source")}/${flags.join("")}`, SHOWN_LENGTH);
}

/** The text for an object whose parts are not shown. Undefined for any other. */
export function textOfOpaque(value: object, trustsProxies: boolean): string | undefined {
  const label = Label.textOf(value);
  if (label !== undefined) return label;
  if (types.isProxy(value))
    return `[${trustsProxies && typeof value !== "function" ? classOf(value).name : "Proxy"}]`;
  if (value === host) return "[global]";
  if (Array.isArray(value) || types.isSet(value) || types.isMap(value)) return undefined;
  const { name, tag = ownText(value, Symbol.toStringTag), isMachinery, isStudents } = classOf(value);
  const isOpaque = types.isPromise(value) || ((tag !== undefined || isMachinery) && !isStudents);
  return textOfNative(value, name) ?? (isOpaque ? `[${tag ?? name}]` : undefined);
}

function fieldOf(object: object, key: PropertyKey): unknown {
  const descriptor = Reflect.getOwnPropertyDescriptor(object, key);
  if (!descriptor) return HOLE;
  return "value" in descriptor ? descriptor.value : descriptor.get ? GETTER : SETTER;
}

function take<T>(items: Iterable<T>, count: number): T[] {
  const taken: T[] = [];
  for (const item of items) if (taken.push(item) > count) break;
  return taken.slice(0, count);
}

function fieldsOf(
  value: object,
  { isStudents, hasProxy }: ClassFacts,
  room: number,
): Omit<ObjectParts, "kind"> {
  const known = firstKeys.get(value)?.filter((key) => Object.hasOwn(value, key));
  const all = known && known.length > room ? known : Object.keys(value);
  if (all.length > MANY_KEYS) firstKeys.set(value, all.slice(0, MANY_KEYS));
  else if (all !== known) firstKeys.delete(value);
  const keys = all.slice(0, room);
  const hidden = isStudents && !hasProxy ? privateFieldsOf(value) : [];
  return {
    keys: [...keys, ...hidden.map(([key]) => key)].map((key) => new Label(excerpt(key, MAX_NAME_LENGTH))),
    items: [...keys.map((key) => fieldOf(value, key)), ...hidden.map(([, item]) => item)],
    isCut: all.length > room,
  };
}

/** At most `room` items of an object that is not opaque. */
export function partsOf(value: object, room: number): ObjectParts {
  const type = classOf(value);
  const nameUnless = (plain: string): string | undefined => (type.name === plain ? undefined : type.name);
  if (Array.isArray(value) || types.isTypedArray(value)) {
    const length: number = Array.isArray(value) ? value.length : Reflect.get(TYPED_ARRAY, "length", value);
    const items = Array.from({ length: Math.min(length, room) }, (_, index) => fieldOf(value, index));
    return { kind: "list", name: nameUnless("Array"), items, isCut: length > room };
  }
  if (types.isSet(value)) {
    const isCut = Reflect.get(Set.prototype, "size", value) > room;
    return {
      kind: "set",
      name: nameUnless("Set"),
      items: take(Set.prototype.values.call(value), room),
      isCut,
    };
  }
  if (!types.isMap(value))
    return { kind: "object", name: nameUnless("Object"), ...fieldsOf(value, type, room) };
  return {
    kind: "map",
    name: nameUnless("Map"),
    keys: take(Map.prototype.keys.call(value), room),
    items: take(Map.prototype.values.call(value), room),
    isCut: Reflect.get(Map.prototype, "size", value) > room,
  };
}

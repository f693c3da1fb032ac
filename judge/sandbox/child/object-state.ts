// All that an object holds, where a result is compared on its public fields alone.
import { types } from "node:util";
import { PRIVATE_FIELDS_READER } from "../../value/names.ts";
import { entriesOf, hostMap, hostSet, isPlainObject, membersOf } from "./host.ts";

type Field = [name: string, value: unknown];

export function privateFieldsOf(value: object): Field[] {
  const fields: Field[] = [];
  for (let own = Object.getPrototypeOf(value); own; own = Object.getPrototypeOf(own)) {
    const type: unknown = Object.getOwnPropertyDescriptor(own, "constructor")?.value;
    if (typeof type !== "function" || !Object.hasOwn(type, PRIVATE_FIELDS_READER)) continue;
    for (const field of Array.from<Field | false>(Reflect.get(type, PRIVATE_FIELDS_READER)(value)))
      if (field) fields.push([field[0], field[1]]);
  }
  return fields;
}

/** Those under a symbol, and those that are not enumerable. */
function unlistedFieldsOf(value: object): Field[] {
  return Reflect.ownKeys(value).flatMap((key): Field[] => {
    const descriptor = Object.getOwnPropertyDescriptor(value, key)!;
    return "value" in descriptor && (typeof key === "symbol" || !descriptor.enumerable)
      ? [[String(key), descriptor.value]]
      : [];
  });
}

function contentsOf(value: object): unknown {
  if (Array.isArray(value)) return Array.from(value);
  if (types.isSet(value)) return hostSet(membersOf(value));
  return types.isMap(value) ? hostMap(entriesOf(value)) : undefined;
}

/** Undefined where the ordinary description leaves nothing out. */
export function stateOf(value: object): Field[] | undefined {
  if (typeof value === "function" || types.isTypedArray(value) || types.isPromise(value)) return undefined;
  if (types.isDataView(value))
    return [["bytes", Array.from(new Uint8Array(value.buffer, value.byteOffset, value.byteLength))]];
  const privateFields = privateFieldsOf(value);
  if (Array.isArray(value) || types.isSet(value) || types.isMap(value)) {
    // Listing an array's keys takes as long as describing it, and only a subclass has others as a rule.
    const isPlainArray = Array.isArray(value) && Array.isArray(Object.getPrototypeOf(value));
    const keys = isPlainArray ? [] : Object.keys(value).filter((key) => !/^\d+$/.test(key));
    const fields = [...keys.map((key): Field => [key, Reflect.get(value, key)]), ...privateFields];
    return fields.length > 0 ? [["contents", contentsOf(value)], ...fields] : undefined;
  }
  const tag: unknown = Reflect.get(value, Symbol.toStringTag);
  if (tag === "URL" || tag === "URLSearchParams") return [["text", String(value)]];
  // JavaScript's and Node's own objects keep their working state in such fields.
  const isBuiltIn =
    types.isRegExp(value) ||
    types.isNativeError(value) ||
    types.isDate(value) ||
    types.isBoxedPrimitive(value);
  const unlisted = [...(isBuiltIn ? [] : unlistedFieldsOf(value)), ...privateFields];
  const hidesFields = tag !== undefined && !isPlainObject(value) && Object.keys(value).length > 0;
  return unlisted.length > 0 || hidesFields ? [...Object.entries(value), ...unlisted] : undefined;
}

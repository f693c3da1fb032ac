import { show } from "../../../value/show.ts";
import type { DictEntry, Value } from "../../../value/value.ts";

/** A value as JSON, for `judge_values.py`. An array starts with a tag. Unlike a `Wire`, it keeps 2.0 apart from 2. */
export type PythonWire = null | boolean | number | string | PythonWire[];

function dictWire(entries: DictEntry[]): PythonWire {
  return ["dict", ...entries.flat().map(toPythonWire)];
}

export function toPythonWire(value: Value): PythonWire {
  switch (value.kind) {
    case "none":
      return null;
    case "boolean":
    case "string":
      return value.value;
    case "integer":
      return Number.isSafeInteger(value.value)
        ? Number(value.value)
        : ["int", BigInt(value.value).toString(16)];
    case "float":
      return ["float", Object.is(value.value, -0) ? "-0" : String(value.value)];
    case "date":
      return ["date", String(value.time), show(value)];
    case "list":
    case "set":
      return [value.kind, ...value.items.map(toPythonWire)];
    case "dict":
      return dictWire(value.entries);
    case "other":
      return value.fields ? ["instance", value.label, dictWire(value.fields)] : ["foreign", value.label];
  }
}

import { parseFloatText } from "../value/numbers.ts";
import { NONE, type Value, dict, float, isNumber, list, propertyName, set, string } from "../value/value.ts";

/** Undefined when the value does not fit the type. */
type Cast = (value: Value | undefined) => Value | undefined;

function itemsOf(value: Value | undefined): Value[] | undefined {
  if (!value) return [];
  if (value.kind === "dict") return value.entries.map(([key]) => key);
  if (value.kind === "string") return [...value.value].map(string);
  return "items" in value ? value.items : undefined;
}

const fromItems =
  (build: (items: Value[]) => Value): Cast =>
  (value) => {
    const items = itemsOf(value);
    return items && build(items);
  };

const only =
  (kind: Value["kind"]): Cast =>
  (value) =>
    value?.kind === kind ? value : undefined;

const toFloat: Cast = (value) => {
  const number =
    value?.kind === "string"
      ? parseFloatText(value.value)
      : value && isNumber(value)
        ? value.value
        : undefined;
  return number === undefined ? undefined : float(Number(number));
};

const toDict =
  (form?: "map" | "object"): Cast =>
  (value = dict([])) => {
    if (value.kind !== "dict") return undefined;
    const fits = form !== "object" || value.entries.every(([key]) => propertyName(key) !== undefined);
    return fits ? { ...value, form } : undefined;
  };

const toBigint: Cast = (value) => (value?.kind === "integer" ? { ...value, form: "bigint" } : undefined);

const all = (names: string, cast: Cast): [string, Cast][] => names.split(" ").map((name) => [name, cast]);

/** TESTed's type names, which are both YAML tags and casts, and Python's own constructors. */
const CASTS = new Map<string, Cast>([
  ...all("integer int8 int16 int32 int64 uint8 uint16 uint32 uint64", only("integer")),
  ...all("real float single_precision double_precision double_extended fixed_precision", toFloat),
  ...all("text string char", only("string")),
  ...all("sequence list array tuple", fromItems(list)),
  ...all("set frozenset", fromItems(set)),
  ...all("map dict", toDict()),
  ["dictionary", toDict("map")],
  ["object", toDict("object")],
  ["bigint", toBigint],
  ["boolean", only("boolean")],
  ["nothing", () => NONE],
  ["null", () => ({ kind: "none", form: "null" })],
  ["undefined", () => ({ kind: "none", form: "undefined" })],
]);

export const TYPE_NAMES: string[] = [...CASTS.keys()];

export function cast(type: string, value: Value | undefined): Value | undefined {
  return CASTS.get(type)?.(value);
}

/** As arguments, TESTed passes the 64-bit integers as bigints. */
export function castArgument(type: string, value: Value | undefined): Value | undefined {
  return cast(/^u?int64$/.test(type) ? "bigint" : type, value);
}

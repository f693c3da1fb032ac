import { addTo } from "../../collections.ts";
import { propertyText } from "../../import/typescript-text.ts";
import { type DictEntry, type Value, propertyName } from "../../value/value.ts";

/** One sighting of a parameter or a result: a value, or the name of a type. */
export type Sighting = Value | string;

const MAX_FIELDS = 8;
const SCALARS: Partial<Record<Value["kind"], string>> = {
  boolean: "boolean",
  float: "number",
  string: "string",
  date: "Date",
  other: "unknown",
};

function listType(lists: Value[][]): string {
  const size = lists[0]!.length;
  const columns = Array.from({ length: Math.min(size, 5) }, (_, index) =>
    typeOf(lists.flatMap((items) => items[index] ?? [])),
  );
  const isTuple =
    size > 1 &&
    size < 5 &&
    lists.every((items) => items.length === size) &&
    !columns.some((type) => /\||unknown/.test(type));
  if (isTuple && new Set(columns).size > 1) return `[${columns.join(", ")}]`;
  const item = typeOf(lists.flat());
  // A union needs brackets before `[]`, unless it stands inside another type.
  return /^[^<[]*\||\| [^>\]]*$|\] \|/.test(item) ? `(${item})[]` : `${item}[]`;
}

/** Objects that have the same keys are records with those fields. Others are tables. */
function objectType(objects: DictEntry[][]): string {
  const fields = new Map<string, Value[]>();
  for (const [key, value] of objects.flat()) addTo(fields, propertyName(key)!, value);
  const isShared = (seen: Value[]): boolean => seen.length === objects.length;
  if (fields.size > MAX_FIELDS || ![...fields.values()].some(isShared))
    return `Record<string, ${typeOf([...fields.values()].flat())}>`;
  const written = [...fields].map(
    ([name, seen]) => `${propertyText(name)}${isShared(seen) ? "" : "?"}: ${typeOf(seen)}`,
  );
  return `{ ${written.join("; ")} }`;
}

/** The narrowest ordinary TypeScript type that fits all sightings. */
export function typeOf(sightings: Sighting[]): string {
  const values = sightings.filter((sighting) => typeof sighting !== "string");
  const lists = values.flatMap((value) => (value.kind === "list" ? [value.items] : []));
  const sets = values.flatMap((value) => (value.kind === "set" ? [value.items] : []));
  const dicts = values.flatMap((value) =>
    value.kind === "dict" && value.form !== "object" ? [value.entries] : [],
  );
  const objects = values.flatMap((value) =>
    value.kind === "dict" && value.form === "object" ? [value.entries] : [],
  );
  const types = [
    ...sightings.filter((sighting) => typeof sighting === "string"),
    ...values.map((value) =>
      value.kind === "integer"
        ? value.form === "bigint"
          ? "bigint"
          : typeof value.value
        : SCALARS[value.kind],
    ),
    lists.length > 0 && listType(lists),
    sets.length > 0 && `Set<${typeOf(sets.flat())}>`,
    dicts.length > 0 &&
      `Map<${typeOf(dicts.flat().map(([key]) => key))}, ${typeOf(dicts.flat().map(([, item]) => item))}>`,
    objects.length > 0 && objectType(objects),
    ...values.map((value) => value.kind === "none" && (value.form ?? "null")),
  ];
  return [...new Set(types.filter((type) => typeof type === "string"))].join(" | ") || "unknown";
}

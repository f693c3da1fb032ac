import type { Value } from "../value/value.ts";

/** One sighting of a parameter or a result: a value, or the name of a type. */
export type Sighting = Value | string;

const SCALARS: Partial<Record<Value["kind"], string>> = {
  boolean: "boolean",
  float: "number",
  string: "string",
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
  return /^[^<[]*\||\| [^>\]]*$|\] \|/.test(item) ? `(${item})[]` : `${item}[]`;
}

/** The narrowest ordinary TypeScript type that fits all sightings. */
export function typeOf(sightings: Sighting[]): string {
  const values = sightings.filter((sighting) => typeof sighting !== "string");
  const lists = values.flatMap((value) => (value.kind === "list" ? [value.items] : []));
  const sets = values.flatMap((value) => (value.kind === "set" ? [value.items] : []));
  const dicts = values.flatMap((value) => (value.kind === "dict" ? [value.entries] : []));
  const types = [
    ...sightings.filter((sighting) => typeof sighting === "string"),
    ...values.map((value) => (value.kind === "integer" ? typeof value.value : SCALARS[value.kind])),
    lists.length > 0 && listType(lists),
    sets.length > 0 && `Set<${typeOf(sets.flat())}>`,
    dicts.length > 0 &&
      `Map<${typeOf(dicts.flat().map(([key]) => key))}, ${typeOf(dicts.flat().map(([, item]) => item))}>`,
    values.some((value) => value.kind === "none") && "null",
  ];
  return [...new Set(types.filter((type) => typeof type === "string"))].join(" | ") || "unknown";
}

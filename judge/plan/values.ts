import { readLiteral } from "../compile/literal.ts";
import { TYPE_NAMES, cast } from "../python/casts.ts";
import { parseValue } from "../python/constant.ts";
import { nearestName } from "../value/names.ts";
import { type Value, dict, list, propertyName, string } from "../value/value.ts";
import type { Cursor } from "./cursor.ts";
import { warnOfDoubtfulValue } from "./doubtful-values.ts";
import { readPlainScalar } from "./scalars.ts";
import { instanceSchema } from "./schema.ts";
import { validate } from "./validate.ts";

const STANDARD_TAGS = /^!!(str|int|bool|null|seq|map|timestamp)$/;

function untagged(cursor: Cursor): Value {
  const { node } = cursor;
  if (node.kind === "scalar") return node.value;
  if (node.kind === "list") return list(cursor.items.map(readValue));
  return dict(node.entries.map(([key, value]) => [readValue(cursor.to(key)), readValue(cursor.to(value))]));
}

/** In the form of `toISOString`, which leaves no doubt about the time zone. */
function readDate(cursor: Cursor): Value {
  const date = new Date(cursor.written === "invalid" ? NaN : cursor.written);
  if ((date.toJSON() ?? "invalid") !== cursor.written)
    cursor.fail("the tag !date takes a moment such as 2027-02-14T22:00:00.000Z");
  return { kind: "date", time: date.getTime() };
}

function readInstance(cursor: Cursor): Value {
  validate(cursor.source.yaml, cursor.node, instanceSchema);
  const given = cursor.at("fields");
  const fields = given ? readValue(given) : dict([]);
  if (
    fields.kind !== "dict" ||
    fields.form === "map" ||
    fields.entries.some(([key]) => propertyName(key) === undefined)
  )
    return given!.fail('"fields" must be a mapping of names to values');
  return {
    kind: "other",
    label: cursor.required("class").written,
    fields: fields.entries.map(([key, value]) => [string(propertyName(key)!), value]),
  };
}

/** The value that a node stands for: plain YAML, or whatever its tag says. */
export function readValue(cursor: Cursor): Value {
  const { node } = cursor;
  if (!node.tag) warnOfDoubtfulValue(cursor);
  if (!node.tag || STANDARD_TAGS.test(node.tag)) return untagged(cursor);
  if (node.tag === "!expression") return cursor.parsed(parseValue);
  if (node.tag === "!typescript")
    return node.kind === "scalar"
      ? cursor.parsed(readLiteral)
      : cursor.fail("put quotes around the TypeScript after !typescript");
  if (node.tag === "!instance") return readInstance(cursor);
  if (node.tag === "!date") return readDate(cursor);
  const type = node.tag.replace(/^!!?/, "");
  if (!TYPE_NAMES.includes(type)) {
    cursor.fail(
      `unknown tag ${node.tag}. Did you mean !${nearestName(type, [...TYPE_NAMES, "expression", "oracle", "date", "typescript", "instance"], 100)}?`,
    );
  }
  const readings =
    node.kind === "scalar"
      ? [node.value, string(node.source), readPlainScalar(node.source)]
      : [untagged(cursor)];
  return (
    readings.map((value) => cast(type, value)).find(Boolean) ??
    cursor.fail(`this value does not fit the tag ${node.tag}`)
  );
}

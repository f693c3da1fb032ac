import { TYPE_NAMES, cast } from "../python/casts.ts";
import { parseValue } from "../python/constant.ts";
import { nearestName } from "../value/names.ts";
import { type Value, dict, list, string } from "../value/value.ts";
import type { Cursor } from "./cursor.ts";
import { warnOfDoubtfulValue } from "./doubtful-values.ts";
import { readPlainScalar } from "./scalars.ts";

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

/** The value that a node stands for: plain YAML, a Python literal, or either cast by a tag. */
export function readValue(cursor: Cursor): Value {
  const { node } = cursor;
  if (!node.tag) warnOfDoubtfulValue(cursor);
  if (!node.tag || STANDARD_TAGS.test(node.tag)) return untagged(cursor);
  if (node.tag === "!expression") return cursor.python(parseValue);
  if (node.tag === "!date") return readDate(cursor);
  const type = node.tag.replace(/^!!?/, "");
  if (!TYPE_NAMES.includes(type)) {
    cursor.fail(
      `unknown tag ${node.tag}. Did you mean !${nearestName(type, [...TYPE_NAMES, "expression", "oracle", "date"], 100)}?`,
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

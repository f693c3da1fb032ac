import fc from "fast-check";
import { expect, test } from "vitest";
import { anyValue } from "../testing/values.ts";
import { equal } from "./equal.ts";
import { show } from "./show.ts";
import { type Value, float, integer, list, string } from "./value.ts";

function described(value): Value {
  if (value === null) return { kind: "none" };
  if (typeof value === "boolean") return { kind: "boolean", value };
  if (typeof value === "string") return string(value);
  if (typeof value !== "object") return typeof value === "bigint" ? integer(value) : float(value);
  if (value instanceof Map) return { kind: "dict", entries: [...value].map((entry) => entry.map(described)) };
  return { kind: value instanceof Set ? "set" : "list", items: [...value].map(described) };
}

test("what is shown is TypeScript that gives the same value", () => {
  fc.assert(
    fc.property(anyValue, (value) => equal(value, described(new Function(`return ${show(value, 1e6)}`)()))),
  );
});

test("a long value is cut around the place that matters", () => {
  const shown = show(list(Array.from({ length: 9000 }, (_, index) => integer(index))), 60, [5000]);
  expect(shown).toMatch(/^\[…, 4997, 4998, 4999, 5000, .{0,60}…\]$/);
});

test("characters that look like a space or like nothing are written out", () => {
  expect(show(string("a\u00a0b\u200b\t"))).toBe('"a\\u00a0b\\u200b\\t"');
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseValue } from "../python/constant.ts";
import { anyValue } from "../testing/values.ts";
import { firstDifference } from "./difference.ts";
import { equal } from "./equal.ts";
import { show } from "./show.ts";
import { type Value, float, integer, list, mapValue, string } from "./value.ts";
import { fromWire, toWire } from "./wire.ts";

const asReturned = (value) => fromWire(JSON.parse(JSON.stringify(toWire(value))));
const bag = (items): Value => ({ kind: "set", items });

describe("equality", () => {
  test("a value equals itself after its trip through the sandbox", () => {
    fc.assert(fc.property(anyValue, (value) => equal(value, asReturned(value))));
  });

  test("the order within sets and dicts never matters", () => {
    const reversed = (value) =>
      mapValue(value, (part) => {
        if (part.kind === "set") return { ...part, items: part.items.toReversed() };
        return part.kind === "dict" ? { ...part, entries: part.entries.toReversed() } : part;
      });
    fc.assert(fc.property(anyValue, (value) => equal(value, asReturned(reversed(value)))));
  });

  test("one changed part, at any depth, makes a value unequal", () => {
    fc.assert(
      fc.property(anyValue, fc.nat(), (value, choice) => {
        let parts = 0;
        mapValue(value, (part) => (parts++, part));
        let index = 0;
        const changed = mapValue(value, (part) =>
          index++ === choice % parts ? string("something else") : part,
        );
        return !equal(value, asReturned(changed));
      }),
    );
  });

  test("sets pair off exactly when some order of them is equal item by item", () => {
    const orders = (items) =>
      items.length < 2
        ? [items]
        : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
    const coordinate = fc.integer({ min: 0, max: 6 }).map((steps) => float(steps / 4));
    const pair = fc.tuple(coordinate, coordinate).map(list);
    const sides = fc
      .nat(5)
      .chain((size) => fc.tuple(...[0, 1].map(() => fc.array(pair, { minLength: size, maxLength: size }))));
    const tolerance = fc.constantFrom(
      { absolute: 0.3 },
      { absolute: 0.6 },
      { absolute: 1 },
      { relative: 0.5 },
    );
    fc.assert(
      fc.property(sides, tolerance, ([expected, actual], tolerance) => {
        const byTrying = orders(actual).some((order) => equal(list(expected), list(order), { tolerance }));
        expect(equal(bag(expected), bag(actual), { tolerance })).toBe(byTrying);
        expect(equal(list(expected), list(actual), { tolerance, unordered: true })).toBe(byTrying);
      }),
    );
  });

  test("large sets of near floats are compared to the last member", () => {
    const members = (offset) =>
      Array.from({ length: 50_000 }, (_, index) => list([float(0.5), float(index + offset)]));
    const actual = members(0.1 + 1e-12).reverse();
    expect(equal(bag(members(0.1)), bag(actual))).toBe(true);
    expect(equal(bag(members(0.1)), bag(actual.with(7, actual[8])))).toBe(false);
  });

  test.for([
    ["1.0", 1 + 9e-10, undefined, true],
    ["1.0", 1 + 2e-9, undefined, false],
    ["0.0", 9e-10, undefined, true],
    ["1e-12", 0, undefined, false],
    ["3", 3 + 1e-12, undefined, false],
    ["nan", NaN, undefined, true],
    ["inf", 1e308, { relative: 1 }, false],
    ["1.0", 1.01, { absolute: 0.01 }, true],
    ["100", 101, { relative: 0.01 }, true],
    ["100", 102, { relative: 0.01 }, false],
    ["0.0", 9e-10, { relative: 0.1 }, true],
  ])("%s against %d with tolerance %j: %s", ([expected, actual, tolerance, accepted]) => {
    expect(equal(parseValue(expected), asReturned(float(actual)), { tolerance })).toBe(accepted);
  });

  test("an integer past 2 ** 53 needs all of its digits", () => {
    const expected = parseValue("9007199254740993");
    expect(equal(expected, asReturned(integer(9007199254740993n)))).toBe(true);
    expect(equal(expected, fromWire(2 ** 53))).toBe(false);
  });

  test("a tolerance does not reach a dict's keys", () => {
    const tolerance = { absolute: 1 };
    expect(equal(parseValue("{2020: 5}"), parseValue("{2020: 6}"), { tolerance })).toBe(true);
    expect(equal(parseValue("{2020: 5}"), parseValue("{2021: 5}"), { tolerance })).toBe(false);
  });
});

describe("the first difference", () => {
  test.for([
    ["[[1], [2, 3]]", "[[1], [2, 4]]", "[1, 1]", { kind: "value" }],
    ["{'a': [1]}", "{'a': [1, 2]}", '["a"]', { kind: "length", expected: 1, actual: 2 }],
    ["[{1, 2}]", "[{2}]", "[0]", { kind: "missing-member", member: integer(1) }],
    ["{1: 0}", "{1: 0, 2: 0}", "[]", { kind: "extra-key", member: integer(2) }],
  ])("of %s and %s lies at %s", ([expected, actual, path, cause]) => {
    const difference = firstDifference(parseValue(expected), parseValue(actual));
    expect([show(list(difference.path)), difference.cause]).toEqual([path, cause]);
  });

  test("always ends at two parts that do differ", () => {
    fc.assert(
      fc.property(anyValue, anyValue, (expected, other) => {
        const actual = asReturned(other);
        fc.pre(!equal(expected, actual));
        const difference = firstDifference(expected, actual);
        return !equal(difference.expected, difference.actual);
      }),
    );
  });
});

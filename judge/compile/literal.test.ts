import fc from "fast-check";
import { expect, test } from "vitest";
import { equal } from "../value/equal.ts";
import { show } from "../value/show.ts";
import { CodeError } from "./fragments.ts";
import { readLiteral } from "./literal.ts";

const leaf = fc.oneof(
  fc.constantFrom("null", "undefined", "NaN", "-Infinity", "true", "0x10", "1_000", "`a`"),
  fc.double().map(String),
  fc.bigInt().map((number) => `${number}n`),
  fc.string({ unit: "binary", maxLength: 5 }).map((text) => JSON.stringify(text)),
  fc.date({ noInvalidDate: true }).map((date) => `new Date("${date.toISOString()}")`),
);
const { literal } = fc.letrec((tie) => {
  const items = fc.array(tie("literal"), { maxLength: 3 });
  return {
    literal: fc.oneof(
      { depthSize: "small" },
      leaf,
      items.map((own) => `[${own}]`),
      items.map((own) => `new Set([${own}])`),
      items.map((own) => `new Map([${own.map((item) => `[${item}, 1]`)}])`),
      items.map((own) => `{${own.map((item, index) => `k${index % 2}: ${item}`)}}`),
    ),
  };
});
const run = (source) => new Function(`return (${source});`)();

test("a literal means what JavaScript makes of it", () => {
  fc.assert(
    fc.property(literal, (source) => {
      const value = readLiteral(source);
      const unsigned = source.replace(/-0\b(?!\.)/g, "0");
      expect(run(show(value, Infinity))).toEqual(run(unsigned));
      expect(equal(value, value)).toBe(true);
    }),
  );
});

test("any other text is refused at a place inside it", () => {
  const pieces = fc.constantFrom(
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    ",",
    ":",
    "a",
    "1",
    "1n",
    "-",
    "**",
    "/",
    "new ",
    "Map",
    "Date",
    "'",
    ";",
    "...",
  );
  fc.assert(
    fc.property(fc.array(pieces), (parts) => {
      try {
        readLiteral(parts.join(""));
      } catch (error) {
        expect(error).toBeInstanceOf(CodeError);
        expect(error.offset).toBeLessThanOrEqual(parts.join("").length);
      }
    }),
  );
});

test.for([
  ["new Date(2021, 2, 29)", 'new Date("2021-03-29T00:00:00.000Z")'],
  ["new Date('2021-03-29T10:00')", 'new Date("2021-03-29T10:00:00.000Z")'],
  ["[1 / 4, 2n ** 64n, 'a' + 'b'] as const", '[0.25, 18446744073709551616n, "ab"]'],
  ["new Set([1, true, 1, '1'])", 'new Set([1, true, "1"])'],
])("%s is %s", ([source, shown]) => expect(show(readLiteral(source))).toBe(shown));

test.for([
  "f()",
  "x",
  "[...a]",
  "{ a }",
  "{ get a() { return 1; } }",
  "`${1}`",
  "/a/",
  "new Point()",
  "new Date()",
  "new Date('March 1')",
  "1), (2",
  "9n ** 9999999n",
])("%s is refused", (source) => expect(() => readLiteral(source)).toThrow(CodeError));

import fc from "fast-check";
import { expect, test } from "vitest";
import { markDifferences } from "./marks.ts";
import { excerptOf, firstMark, linesOf, sliceOf, textOf } from "./pieces.ts";

const bracketed = (expected, actual) =>
  markDifferences(expected, actual).map((pieces) =>
    pieces.map(({ text, differs }) => (differs ? `«${text}»` : text)).join(""),
  );

const LONG = "abcdefghijklmnopqrstuvwxyz";

test.for([
  ["a short word is marked whole", "the «cat» sat", "the «cut» sat"],
  ["so is a number that is mostly different", "«1.4166666666666667»", "«1.42»"],
  ["the last of many digits", "1.416666666666666«7»", "1.416666666666666«5»"],
  ["two letters far apart", `«a»${LONG}«b»`, `«x»${LONG}«y»`],
  ["a missing and an extra letter", `${LONG}«1»${LONG}${LONG}`, `${LONG}${LONG}«2»${LONG}`],
  ["a letter with its accent", `${LONG}«e»${LONG}`, `${LONG}«é»${LONG}`],
  ["an emoji with its skin tone", "ok «👍🏽»", "ok «👍🏿»"],
  ["a whole flag", "in «🇧🇪»", "in «🇧🇷»"],
  ["a run of other letters", `${LONG}«onetwothree»${LONG}`, `${LONG}«fourfivesix»${LONG}`],
  ["items in a row that repeats itself", "0 «1» 0 0 0 «0» 0", "0 «0» 0 0 0 «2» 0"],
])("%s", ([, ...sides]) => {
  expect(bracketed(...sides.map((side) => side.replace(/[«»]/g, "")))).toEqual(sides);
});

test("the letter that slides into view at a cut is not marked", () => {
  expect(bracketed(`"${LONG}1${LONG}…"`, `"${LONG}${LONG}a…"`)).toEqual([
    `"${LONG}«1»${LONG}…"`,
    `"${LONG}${LONG}a…"`,
  ]);
});

const textFrom = (letters, constraints) => fc.string({ unit: fc.constantFrom(...letters), ...constraints });

test("one wrong letter in a long line is the only mark, also where the line repeats itself", () => {
  const lines = textFrom("ab", { minLength: 20, maxLength: 1500, size: "max" });
  fc.assert(
    fc.property(lines, fc.nat(), (line, seed) => {
      const at = seed % line.length;
      const around = (letter) => line.slice(0, at) + letter + line.slice(at + 1);
      expect(bracketed(line, around("X"))).toEqual([around(`«${line[at]}»`), around("«X»")]);
    }),
  );
});

test("marks lose no text, and what is not marked is the same on both sides", () => {
  const texts = textFrom(["a", "b", ",", "😀", LONG], { minLength: 1, maxLength: 60, size: "max" });
  fc.assert(
    fc.property(texts, texts, (expected, actual) => {
      const sides = markDifferences(expected, actual);
      const [left, right] = sides.map((pieces) => textOf(pieces.filter(({ differs }) => !differs)));
      expect([...sides.map(textOf), left]).toEqual([expected, actual, right]);
    }),
  );
});

test("cutting pieces keeps whole characters, and the first mark in view", () => {
  const pieces = fc.array(
    fc.record({ text: textFrom(["a", "😀", "\n"], { minLength: 1 }), differs: fc.boolean() }),
  );
  fc.assert(
    fc.property(pieces, fc.nat(60), (own, at) => {
      const halves = [sliceOf(own, 0, at), sliceOf(own, at)].map(textOf);
      expect([halves.join(""), halves.every((half) => half.isWellFormed())]).toEqual([textOf(own), true]);
      expect(linesOf(own).map(textOf).join("\n")).toBe(textOf(own).replace(/\n$/, ""));
      const hasMark = (some) => some.some(({ differs }) => differs);
      expect(hasMark(excerptOf(own, 12, firstMark(own)))).toBe(hasMark(own));
    }),
  );
});

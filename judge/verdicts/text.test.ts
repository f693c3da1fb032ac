import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { markDifferences } from "../report/differences/marks.ts";
import { grade, gradeAs, planOf } from "../testing/command.ts";
import { compareTexts, textsMatch } from "./text.ts";

const FLOATS = { tryFloatingPoint: true };
const ROUNDED = { ...FLOATS, applyRounding: true, roundTo: 2 };

test.for([
  ["mean 0.3 of 2", "mean 0.30000000000000004 of 2", true],
  ["mean 0.3 of 2", "mean 0.3001 of 2", false],
  ["mean 0.3 of 2", "mean 0.3 of 2.0", false],
  ["mean 0.3 of 2", "mean  0.3 of 2", false],
  ["mean 0.3", "mean 0.3\n", false],
  ["mean 0.3", "mean NaN", false],
  ["It is 3.0.", "It is 3.", true],
  ["It is 3.", "It is 3.0.", false],
  ["It is 3.", "It is 3", false],
  ["x = 0.0", "x = -1.2e-17", true],
  ["x = -0.0", "x = 0", true],
  ["x = -1.5", "x = 1.5", false],
  ["x = 1.5", "x = -1.5", false],
  ["1.0-2.50", "1-2.5", true],
  ["1.0-2.5", "12.5", false],
  ["5+-1.50", "5+-1.5", true],
  ["1e3 m", "1000 m", true],
  ["1.5E-07 m", "1.5e-7 m", true],
  ["p = .5", "p = 0.5", true],
  ["Done.50 left", "Done.5 left", false],
  ["3.50kg", "3.5kg", true],
  ["id a1e2f", "id a100f", false],
  ["version 1.2.3", "version 1.20.3", false],
  ["version 1.2.30", "version 1.2.3", false],
  ["version 1.2", "version 1.2.0", false],
  ["2\n", " 2.0", true],
  ["2\n3\n", "2.0\n3\n", false],
  ["pi 3.14, e 2.72", "pi 3.14159, e 2.71828", true, ROUNDED],
  ["pi 3.14, e 2.72", "pi 3.146, e 2.71828", false, ROUNDED],
  ["n 3, x 0.12", "n 3.001, x 0.125", false, ROUNDED],
  ["n 3, x 0.12", "n 3, x 0.125", true, ROUNDED],
  ["Mean 0.50", "MEAN 0.5", true, { ...FLOATS, caseInsensitive: true }],
  ["mean 0.50\n", "mean 0.5  ", true, { ...FLOATS, ignoreWhitespace: true }],
  ["2\nx 0.50\n", "2.0\r\nx 0.5", true, { ...FLOATS, mode: "line" }],
  ["x 0.50", "x 0.5", false, {}],
])("%j", ([expected, actual, matches, options = FLOATS]) => {
  expect(textsMatch(expected, actual, options)).toBe(matches);
});

describe("for any text with floats", () => {
  const word = fc.constantFrom(" ", ", ", " of 12 is ", "\n", " v1.2.3 ", ". Then ", " (", ": ");
  const float = fc.integer({ min: -1e6, max: 1e6 }).map((whole) => whole / 64);
  const spelling = fc.constantFrom(
    String,
    (x) => x.toExponential(),
    (x) => String(x * (1 + 1e-12)),
  );
  const parts = fc.array(fc.tuple(word, float, spelling), { minLength: 2, maxLength: 8 });
  const expectedOf = (all) => all.map(([text, x]) => `${text}${x.toFixed(6)}`).join("");
  const actualOf = (all) => all.map(([text, x, spell]) => `${text}${spell(x)}`).join("");
  const holds = (...given) => fc.assert(fc.property(...given), { seed: 7, numRuns: 500 });

  test("another spelling passes", () => {
    holds(parts, (all) => textsMatch(expectedOf(all), actualOf(all), FLOATS));
  });

  test("one wrong number fails, and is the only thing that is pointed at", () => {
    holds(parts, fc.nat(), (all, pick) => {
      const at = pick % all.length;
      const [expected, before] = [expectedOf(all), actualOf(all.slice(0, at)) + all[at][0]];
      const actual = `${before}99999${actualOf(all.slice(at + 1))}`;
      const [, offset] = compareTexts(expected, actual, FLOATS).difference;
      expect(actual.slice(before.length, offset)).toMatch(/^9{0,4}$/);
      expect(offset).toBeGreaterThanOrEqual(before.length);
      const marked = markDifferences(expected, actual, {}).map((side) =>
        side.filter(({ differs }) => differs),
      );
      expect(marked).toMatchObject([[{ text: all[at][1].toFixed(6) }], [{ text: "99999" }]]);
    });
  });

  test("whatever stands around them, the same text passes up to the first real difference", () => {
    holds(fc.string({ unit: fc.constantFrom(..."01.eE+- x") }), (text) => {
      const { difference } = compareTexts(`${text} 1.0 a`, `${text} 1 b`, FLOATS);
      expect(difference).toEqual([text.length + 5, text.length + 3]);
    });
  });
});

test.for(["0.5 ", "1", "1.", "1e", "-"])("a megabyte of %j is compared", (unit) => {
  const text = unit.repeat(1e6 / unit.length);
  expect(textsMatch(`${text} 1.0`, `${text} 1`, FLOATS)).toBe(true);
});

describe("in a grading", () => {
  const config = { stdout: FLOATS, stderr: FLOATS, file: FLOATS };

  test("stdout, stderr and files all get the tolerance", async () => {
    const text = "sum 0.3 of 2\n";
    const plan = planOf([{ stdout: text, stderr: text, output_files: [{ path: "a", content: text }] }], {
      config,
    });
    const code = 'for (const to of [1, 2, "a"]) require("fs").writeFileSync(to, `sum ${0.1 + 0.2} of 2\\n`);';
    expect((await grade({ plan, code, name: "mine.js" })).status).toBe("correct");
  });

  test("the hint, the excerpt and the carets show the real difference", async () => {
    const plan = planOf([{ stdout: `${"sum 0.3\n".repeat(900)}sum 0.3 of 2 is 0.3` }], { config });
    const code = "const x = 0.1 + 0.2;\nconsole.log(`sum ${x}\\n`.repeat(900) + `sum ${x} of 7 is ${x}`);";
    const [{ hints }] = (await grade({ plan, code })).cases;
    expect(hints).toMatchObject([{ code: "first-difference", text: expect.stringContaining("901") }]);
    const { stdout } = await gradeAs("text", { plan, code });
    expect(stdout).toMatch(/sum 0\.30000000000000004 of 7 is 0\.30000000000000004\n\W*? {27}\^\n/);
  });

  test("a slip in white space is still named as one", async () => {
    const plan = planOf([{ stdout: "sum 0.3 of 2" }], { config });
    const { hintCodes } = await grade({ plan, code: "console.log('sum', 0.1 + 0.2, ' of 2');" });
    expect(hintCodes).toEqual([["whitespace"]]);
  });
});

import { expect, test } from "vitest";
import { gradeAs } from "../../testing/command.ts";
import { gradeSuite, suiteAttempt } from "../../testing/suites.ts";

const code = `export const same = (value) => value;
export const copy = (list) => [...list];
export function first(list) {
  return same(list).items[0];
}
export class Stack {}`;
const IMPORT = 'import { same, copy, first, Stack } from "./double";';

/** For each body: what was expected, what was given, and the hints. */
async function feedbackOn(framework, bodies) {
  const tests = [IMPORT, ...bodies.map((body, index) => `it("${index}", async () => { ${body} });`)].join(
    "\n",
  );
  const { cases } = await gradeSuite({ tests, code, tab: { framework } });
  return cases.map(({ checks: [{ expected, actual }], hints = [] }) => [
    expected,
    actual,
    ...hints.map(({ text }) => text),
  ]);
}

test.each([
  ["jest", "expect(same([1, 2])).toEqual([1, 3]);", "expect(() => same(1)).toThrow();"],
  ["vitest", "expect(same([1, 2])).toEqual([1, 3]);", "expect(() => same(1)).toThrow();"],
  ["jasmine", "expect(same([1, 2])).toEqual([1, 3]);", "expect(() => same(1)).toThrow();"],
  ["mocha", "same([1, 2]).should.eql([1, 3]);", "expect(() => same(1)).to.throw();"],
  ["node:test", "assert.deepEqual(same([1, 2]), [1, 3]);", "assert.throws(() => same(1));"],
])(
  "under %s, a failure shows both values, and a missing error is called so",
  async (framework, ...bodies) => {
    const [unequal, noError] = await feedbackOn(framework, bodies);
    expect(unequal).toEqual([
      "[1, 3]",
      "[1, 2]",
      "The first difference is at [1]: expected 3, but you gave 2.",
    ]);
    expect(noError.slice(1)).toEqual(["no error"]);
  },
);

test("another assertion is quoted, and its library speaks only where it adds something", async () => {
  const bodies = [
    "expect(same(0)).toBeTruthy();",
    "const limit = 3; expect(same(1)).toBeGreaterThan(limit);",
    "const list = [1]; expect(copy(list)).toBe(list);",
    "await expect(Promise.resolve(same(1))).resolves.toBe(2);",
    "expect(1).toBe(1); assert.ok(same(0));",
    "new Stack().push(1);",
  ];
  expect(await feedbackOn("jest", bodies)).toEqual([
    ["toBeTruthy()", "0"],
    ["toBeGreaterThan(limit)", "1", "Expected: > 3"],
    ["toBe(list)", "[1]", expect.stringContaining("the very same object")],
    ["2", "1"],
    ["assert.ok(same(0))", "0"],
    ["", expect.stringMatching(/^TypeError: [^$]*push is not a function$/)],
  ]);
});

test("the teacher's message is a hint", async () => {
  const bodies = [
    'expect(same(1), "for " + 1).to.equal(2);',
    'const assert = require("assert"); assert.strictEqual(same(1), 2, "for " + 1);',
  ];
  expect(await feedbackOn("mocha", bodies)).toEqual([
    ["2", "1", "for 1"],
    ["2", "1", "for 1"],
  ]);
});

test("an error shows the test up to its line, and the student's line", async () => {
  const tests = `${IMPORT}\ndescribe("first", () => {\n  it("of one", () => {\n    const list = [1];\n    expect(first(list)).toBe(1);\n    expect(2).toBe(2);\n  });\n});`;
  expect((await gradeSuite({ tests, code })).cases[0]).toMatchObject({
    input: "first of one",
    status: "runtime error",
    code: "const list = [1];\nexpect(first(list)).toBe(1);",
    place: { line: 4 },
  });
});

test("under Mocha, a failed assertion that keeps done from being called is the reason given", async () => {
  const tests = `${IMPORT} it("a", (done) => { Promise.resolve(same(1)).then((n) => { expect(n).to.equal(2); done(); }); });`;
  expect((await gradeSuite({ tests, code })).cases[0]).toMatchObject({
    status: "wrong",
    checks: [{ expected: "2", actual: "1" }],
  });
});

test("the same inputs give the same bytes", async () => {
  const tests = `${IMPORT} it("a", () => { console.log(new Error("here").stack); expect(() => first(1)).not.toThrow(); });
    it("b", () => expect(jest.fn()).toHaveBeenCalled()); it("c", () => first(1));`;
  const attempt = suiteAttempt({ tests, code });
  const [first, second] = [await gradeAs("json", attempt), await gradeAs("json", attempt)];
  expect(first.exitCode).toBe(1);
  expect(second.stdout).toBe(first.stdout);
});

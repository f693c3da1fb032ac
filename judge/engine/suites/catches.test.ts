import { expect, test } from "vitest";
import { grade, judge, setUp } from "../../testing/command.ts";

const MODULES = {
  "support/max.js": "exports.max = (items) => Math.max(...items);",
  "faults/zero.ts":
    "// 70413\nexport const max = (items: number[]) => { console.log(70413); return Math.max(0, ...items); };",
  "faults/endless.js": "exports.max = (items) => { while (items.length === 3); return Math.max(...items); };",
};
const FAULTS = [{ path: "faults/zero.ts", hint: "Try the cold." }, "faults/endless.js"];
const IMPORT = 'const { max } = require("./max");\n';
const NEGATIVE = 'test("below zero", () => expect(max([-2, -1])).toBe(-1));';
const THREE = 'test("three", () => expect(max([1, 3, 2])).toBe(3));';

const attempt = (code, { faults = FAULTS, files = {}, config = {}, name = "max.test.js" } = {}) => ({
  plan: { config: { timeLimit: 0.5, ...config }, tabs: [{ tab: "t", catches: { module: "max", faults } }] },
  exercise: { ...MODULES, ...files },
  code,
  name,
});
const passes = async (...values) =>
  (await grade(attempt(...values))).statuses.map((own) => own === "correct");

test("a fault is caught by a test that fails or hangs on it, and the first case is worth nothing", async () => {
  expect(await grade(attempt(IMPORT + NEGATIVE + THREE))).toMatchObject({
    accepted: true,
    score: { earned: 2, possible: 2 },
  });
  expect(await passes(IMPORT + NEGATIVE)).toEqual([true, true, false]);
});

test("a fault that gets through shows its number and its hint, and nothing of its code or its run", async () => {
  const { cases, json } = await grade({
    ...attempt(`${IMPORT}test("a", () => expect(max([1])).toBe(1));`),
    withCauses: true,
  });
  expect(cases[1]).toMatchObject({
    input: "Your tests catch fault 1",
    hints: [{ code: "fault-got-through" }, { text: "Try the cold." }],
  });
  expect(json).not.toMatch(/70413|zero|endless/);
});

test("a test that fails on the right code is named, and no fault counts", async () => {
  const { cases, score } = await grade(
    attempt(
      `${IMPORT}${NEGATIVE}\ndescribe("max", () => { test("of two", () => expect(max([1, 2])).toBe(1)); });`,
    ),
  );
  expect(score.earned).toBe(0);
  expect(cases[0].code).toBe("expect(max([1, 2])).toBe(1)");
  expect(cases[0].hints.map(({ text }) => text)).toEqual([
    expect.stringContaining('"max of two" fails on code that is right'),
    "Your test expects: 1\nThe right code gives: 2",
  ]);
});

test("an error in a student's test is on its line", async () => {
  const { cases } = await grade(attempt(`${IMPORT}test("a", () => {\n  expect(maxx([1])).toBe(1);\n});`));
  expect(cases[0]).toMatchObject({ status: "runtime error", place: { file: "max.test.js", line: 3 } });
});

test("skipped and empty tests stay out, so a file with only those has no tests", async () => {
  const skipped = `${IMPORT}${NEGATIVE.replace("test", "test.skip")}${THREE.replace("test", "xit")}test("later", () => {});`;
  expect((await grade(attempt(skipped))).hintCodes[0]).toEqual(["no-tests"]);
  expect((await grade(attempt(""))).hintCodes[0]).toEqual(["no-tests"]);
  expect(await passes(skipped + THREE)).toEqual([true, false, true]);
});

test.for([
  [
    "vitest, in TypeScript",
    "max.test.ts",
    `import { expect, test } from "vitest";\nimport { max } from "../src/max.js";\n${NEGATIVE}`,
  ],
  ["Jest's globals, in TypeScript", "tests.ts", `import { max } from "./max";\n${NEGATIVE}`],
  [
    "Mocha",
    "test.js",
    `${IMPORT}const { expect } = require("chai");\nit("a", function () { expect(max([-1])).to.equal(-1); });`,
  ],
  [
    "node:test",
    "a.mjs",
    'import test from "node:test";\nimport assert from "node:assert";\nimport { max } from "./max.js";\ntest("a", () => assert.equal(max([-1]), -1));',
  ],
])("students can use %s", async ([, name, code]) => {
  expect(await grade(attempt(code, { name }))).toMatchObject({
    statuses: ["correct", "correct", "wrong"],
    annotations: [],
  });
});

test("all test files of a hand-in run, with their helpers, against the teacher's module and not the student's copy", async () => {
  const code = {
    "max.js": "exports.max = () => 0;",
    "test/check.js": `${IMPORT.replace("./", "../")}exports.check = (items, wanted) => expect(max(items)).toBe(wanted);`,
    "test/cold.test.js": 'const { check } = require("./check");\ntest("a", () => check([-1], -1));',
    "test/long.test.js": IMPORT.replace("./", "../") + THREE,
  };
  expect(await passes(code)).toEqual([true, true, true]);
});

test("a test cannot tell a fault by anything but what it does", async () => {
  const files = {
    "faults/same.ts":
      "\n\n// Written in another way.\nexport function max(items: number[]) { return Math.max(...[...items]); }",
  };
  const look = `[String(max), require.resolve("./max"), Math.random(), Date.now(), require("fs").readdirSync("."),
    (() => { try { max(); } catch (error) { return error.stack.split("\\n").slice(1); } })()]`;
  const show = (wanted) =>
    `${IMPORT}test("a", () => { const seen = JSON.stringify(${look});\nconsole.log(seen); expect(seen).toBe(${JSON.stringify(wanted)}); });`;
  const options = { faults: ["faults/same.ts"], files };
  const { cases } = await grade(attempt(show(""), options));
  expect(await passes(show(cases[0].output.trim()), options)).toEqual([true, false]);
});

test("rules hold for the student's tests", async () => {
  const report = await grade(
    attempt(`${IMPORT}for (const n of [1]) ${NEGATIVE}`, { config: { forbid: ["loops"] } }),
  );
  expect([report.score.earned, report.annotations[0].line]).toEqual([0, 2]);
});

test.for([
  [{ faults: ["faults/gone.js"] }, /testplan\.yaml:\d+:\d+: there is no file .*gone\.js/],
  [{ files: { "faults/endless.js": "exports.max = (;" } }, /endless\.js:1:\d+: /],
])(
  "a fault that cannot be used is the exercise's fault, whatever is handed in",
  async ([options, message]) => {
    const { exitCode, stderr } = await judge(["grade", ...setUp(attempt("", options))]);
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
  },
);

test("verify --mutate suggests a fault that the others do not imply, and names what the reference misses", async () => {
  const files = {
    "support/max.js":
      "exports.max = (items) => items.length === 0 ? 7 : Math.max(...items);\nexports.unused = 1 + 2;",
    "solution.js": `${IMPORT}${NEGATIVE}\ntest("empty", () => expect(max([])).toBe(7));`,
    "faults/zero.ts":
      "export const max = (items: number[]) => items.length === 0 ? 7 : Math.max(0, ...items);",
  };
  const [exercise] = setUp(attempt("", { faults: ["faults/zero.ts"], files }));
  const { stdout, exitCode } = await judge(["verify", exercise, "--mutate"]);
  expect(exitCode, stdout).toBe(0);
  expect(stdout).toMatch(/max\.js:1:\d+: note: this would make a further fault: .*\n.*"empty"/);
  expect(stdout).toMatch(/max\.js:2:\d+: note: this mutant survives the reference's tests/);
});

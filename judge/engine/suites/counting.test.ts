import { describe, expect, test } from "vitest";
import { gradeAs } from "../../testing/command.ts";
import { gradeSuite, statusesByName, suiteAttempt } from "../../testing/suites.ts";

const IMPORT = 'const { double } = require("./double");';
const RIGHT = "exports.double = (n) => 2 * n;";
const BODY = "() => { double(1); }";
const namesOf = async (tests, tab = {}) =>
  Object.keys(await statusesByName({ tests: IMPORT + tests, code: RIGHT, tab }));

describe("the tests that count", () => {
  test("are also the skipped ones, whatever has only", async () => {
    const tests = `test.only("a", ${BODY}); test.skip("b", ${BODY}); test.todo("todo"); test("empty", () => { /* later */ });
      test("no body"); test.each([1])("empty %i", async (n) => {}); test.skip.each([1])("c%i", ${BODY});
      describe.skip("d", () => { it("e", ${BODY}); it("own", ${BODY}); it("whole", ${BODY}); });
      xdescribe("f", () => it("g", ${BODY})); fdescribe("h", () => fit("i", ${BODY}));`;
    expect(await namesOf(tests, { skip: ["own", "d whole"] })).toEqual(["a", "b", "c1", "d e", "f g", "h i"]);
  });

  test("are not those with skip in a file that has xit", async () => {
    const tests = `xit("a", ${BODY}); it.skip("b", ${BODY}); describe.skip("c", () => xit("d", ${BODY})); xtest("e", ${BODY});`;
    expect(await namesOf(tests)).toEqual(["a", "e"]);
  });

  test("go on after skipping themselves", async () => {
    const tests = `${IMPORT} it("a", function () { this.skip(); assert.equal(double(1), 3); });`;
    expect(await statusesByName({ tests, code: RIGHT, tab: { framework: "mocha" } })).toEqual({ a: "wrong" });
  });

  test("do not depend on the submission", async () => {
    const tests = `const { double, sizes } = require("./double");
      describe("a", () => { for (const n of sizes()) it("of " + n, () => expect(double(n)).toBe(2 * n)); });`;
    const exercise = { "solution.js": `${RIGHT} exports.sizes = () => [1, 2];` };
    const run = (rest) => statusesByName({ tests, exercise, code: RIGHT + rest });
    expect(await run("exports.sizes = () => [2, 3, 4];")).toEqual({ "a of 1": "wrong", "a of 2": "correct" });
    expect(await run("exports.sizes = () => [1, 1];")).toEqual({ "a of 1": "correct", "a of 2": "wrong" });
    expect(Object.values(await run("exports.sizes = () => null.a;"))).toEqual([
      "runtime error",
      "runtime error",
    ]);
  });
});

describe.each(["", "node"])("at sandbox level '%s'", (level) => {
  test("a test that hangs or crashes costs only itself, until the third", async () => {
    const tests = `${IMPORT} test.each([1, 2, 3, 4, 5, 6, 7])("of %i", (n) => expect(double(n)).toBe(2 * n));`;
    const code = `let calls = 0;
      exports.double = (n) => { if (n === 2) for (;;); if (n === 4) process.exit(); if (n === 6) process.exit(1); return ++calls === (n + 1) / 2 && 2 * n; };`;
    const { statuses } = await gradeSuite({
      tests,
      code,
      root: { config: { timeLimit: 0.5 } },
      env: { JUDGE_SANDBOX: level },
    });
    expect(statuses).toEqual([
      "correct",
      "time limit exceeded",
      "correct",
      "runtime error",
      "correct",
      "runtime error",
      "not run",
    ]);
  });
});

test("the plan's time limit goes before a test's own timeout", async () => {
  const tests = `${IMPORT} test("a", () => double(1), 20);`;
  const code = "exports.double = () => new Promise((resolve) => setTimeout(resolve, 100));";
  expect((await gradeSuite({ tests, code })).statuses).toEqual(["time limit exceeded"]);
  expect((await gradeSuite({ tests, code, root: { config: { timeLimit: 3 } } })).statuses).toEqual([
    "correct",
  ]);
});

test("a timeout that a test sets as it runs can be longer than the default", async () => {
  const call = {
    code: "exports.double = () => new Promise((resolve) => setTimeout(resolve, 7000));",
    root: { config: { timers: "instant" } },
  };
  const mocha = `${IMPORT} const LONG = 8000; it("a", function () { this.timeout(LONG); return double(); }); it("b", () => double());`;
  const jasmine = `${IMPORT} it("a", () => double(), 8000); it("b", () => double()); jasmine.DEFAULT_TIMEOUT_INTERVAL = 6000;`;
  for (const tests of [mocha, jasmine])
    expect(await statusesByName({ ...call, tests })).toEqual({ a: "correct", b: "time limit exceeded" });
});

test.each([
  ["is too large", `// ${"a".repeat(2e6)}`, "1 MB at most"],
  ["is too deep", `test("a", () => ${"[".repeat(1e5)}${"]".repeat(1e5)});`, "nested too deeply"],
  ["has too long a chain", `test("a", () => expect(1)${".a".repeat(5e4)});`, "nested too deeply"],
  ["never stops registering", `for (;;) test("a", ${BODY});`, "more than 10000 tests"],
  [
    "never stops nesting",
    `const nest = () => describe("a", nest); nest();`,
    /more than 10000 tests|call stack/,
  ],
  ["never ends", "for (;;);", /does not load.*time/],
  ["needs a missing package", `require("supertest"); test("a", ${BODY});`, "needs the package supertest"],
  ["has no test", 'test.todo("a");', "no test that counts"],
])("a test file that %s is refused", async (_, tests, cause) => {
  const { exitCode, stderr } = await gradeAs(
    "json",
    suiteAttempt({ tests, code: RIGHT, root: { config: { timeLimit: 0.5 } } }),
  );
  expect(stderr).toMatch(cause);
  expect(stderr.length).toBeLessThan(600);
  expect(exitCode).toBe(2);
});

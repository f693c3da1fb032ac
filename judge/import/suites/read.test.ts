import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { InputError } from "../../files/input-error.ts";
import { judge, reportOf } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";
import { importFrom } from "../import.ts";

const IMPORT = 'import { f, g } from "./mine";\n';
const RIGHT = "exports.f = (n) => 2 * n;";

/** The first file is the one that is imported. */
const read = (files) => importFrom(folderWith(files).path(Object.keys(files)[0]));
const planOf = (files) => parse(read(files).text, { logLevel: "silent" });
const isSuite = (text, files = {}) => "suite" in planOf({ "mine.test.ts": IMPORT + text, ...files }).tabs[0];

async function imported(files, flags = []) {
  const exercise = folderWith();
  const source = folderWith(files).path(Object.keys(files)[0]);
  const result = await judge(["import", source, "--output", exercise.path("testplan.yaml"), ...flags]);
  expect(result.exitCode, result.stderr).toBe(0);
  const scoreOf = async (code, name = "answer.js") => {
    const { score } = await reportOf([exercise.root, folderWith({ [name]: code }).path(name)]);
    return `${score.earned}/${score.possible}`;
  };
  return { stderr: result.stderr, plan: exercise.read("testplan.yaml"), scoreOf };
}

describe("plain cases", () => {
  test("come from constants, tables and groups", () => {
    const { tabs } = planOf({
      "mine.test.ts": `${IMPORT}describe("all", () => {
        const word = "a";
        describe("f", () => { it("fits", () => { const got = f([word], -1); expect(got).toEqual({ n: 1 }); expect(f(2)).toBeNull(); }); });
        describe("g", () => {
          it.each([[1, "x"], [2, "y"]])("of %i is %s", (n, text) => expect(g(n)).toBe(text));
          it.each([{ n: 3 }])("refuses $n", ({ n }) => expect(() => g(n)).toThrow("odd"));
        });
      });`,
    });
    const outline = tabs.flatMap(({ tab, contexts }) =>
      contexts.map(({ context, testcases }) => [
        tab,
        context,
        ...testcases.map(({ expression }) => expression),
      ]),
    );
    expect(outline).toEqual([
      ["f", "fits", 'f(["a"], -1)', "f(2)"],
      ["g", "of 1 is x", "g(1)"],
      ["g", "of 2 is y", "g(2)"],
      ["g", "refuses 3", "g(3)"],
    ]);
  });

  test.for([
    'it("a", () => expect(f([1])).toBe([1]));',
    'it("a", () => expect(f(1)).not.toBe(1));',
    'it("a", () => expect(f(1)).toBe(g(1)));',
    'it("a", () => expect(f(1 as any)).toBe(1));',
    'it("a", () => { expect(f(1)).toBeNull; });',
    'it("a", () => expect(f(1)).toEqual([undefined]));',
    'it("a", () => { f(1); expect(g(1)).toBe(1); });',
    'it("a", () => { const xs = [1]; expect(f(xs)).toEqual(xs); });',
    'it("a", () => { const x = f(1); expect(g(1)).toBe(1); expect(x).toBe(1); });',
    'it("a", () => { const x = f(1); expect(() => g(1)).toThrow(); });',
    'it("a", (done) => { expect(f(1)).toBe(1); });',
    'it("a", () => expect(f(1)).toBe(1), 20);',
    'it("a", () => expect(f(1)).toBe(1)); it("b", () => expect(2 * 3).toBe(6));',
    'beforeEach(() => f(0)); it("a", () => expect(f(1)).toBe(1));',
    'const xs = [2, 1]; it("a", () => expect(f(xs)).toBe(1)); it("b", () => expect(g(xs)).toBe(2));',
    'it("a", () => { const f = 1; expect(f(1)).toBe(1); });',
    'import assert from "node:assert"; it("a", () => assert.equal(f(1), 1));',
    'import { expect } from "chai"; it("a", () => expect(f(1)).to.eql({ a: 1 }));',
  ])("are not made of %s", (text) => {
    expect(isSuite(text)).toBe(true);
  });

  const two = 'it("a", () => expect(f(1)).toBe(1)); it("b", () => expect(f(2)).toBe(3));';

  test.for([
    ["export const f = (n) => { let sum = 0; while (n) sum += n--; return sum; };", false],
    ["let sum = 0; export const f = (n) => (sum += n);", true],
    ["const seen = []; export const f = (n) => seen.push(n);", true],
    ["export function f(n) { return (f.sum = (f.sum ?? 0) + n); }", true],
    ["export const f = ((sum) => (n) => (sum += n))(0);", true],
    ['export { f } from "./other";', true],
  ])("are made only if the module keeps no state: %s", ([code, keepsState]) => {
    expect(isSuite(two, { "mine.ts": code })).toBe(keepsState);
  });

  test.for([
    ["next", "", ""],
    ["f", "1", "1"],
    ["deposit", "1", "2"],
  ])("are not made of %s(%s), whose tests hint at state", async ([name, first, second]) => {
    const { stderr, scoreOf } = await imported({
      "mine.test.js": `it("a", () => expect(${name}(${first})).toBe(1));\nit("b", () => expect(${name}(${second})).toBe(2));`,
    });
    expect(stderr).toMatch(
      /mine\.test\.js:\d:\d+: note: the file becomes a suite, since the tests may rest on/,
    );
    expect(await scoreOf(`let n = 0; function ${name}() { return ++n; }`)).toBe("2/2");
  });
});

describe.for([[], ["--suite"]])("with the flags [%s]", (flags) => {
  const skipping = (more) => ({
    "mine.spec.js": `const { f } = require("./mine");
      test.only("a", () => expect(f(0)).toBe(0));
      test.skip("b", () => expect(f(1)).toBe(2));
      describe.skip("c", () => { test("d", () => expect(f(2)).toBe(4)); });
      test.todo("e");
      test("f", () => {});
      ${more}`,
  });

  test("skipped tests count, and are counted", async () => {
    const { stderr, plan, scoreOf } = await imported(skipping(""), flags);
    expect(plan.includes("suite:")).toBe(flags.length > 0);
    expect(stderr).toContain("2 skipped tests are switched on");
    expect(await scoreOf("exports.f = () => 0;")).toBe("1/3");
  });

  test("beside xit, .skip stays off", async () => {
    const { stderr, scoreOf } = await imported(skipping('xit("g", () => expect(f(3)).toBe(6));'), flags);
    expect(stderr).toContain("1 skipped test is switched on");
    expect(await scoreOf(RIGHT)).toBe("2/2");
  });
});

describe("a suite", () => {
  test.for([
    ['const double = require("./mine");', "module.exports = function twice(n) { return 2 * n; };"],
    ['import double from "./mine";', "export default (n) => 2 * n;"],
  ])("takes an export under any name: %s", async ([line, code]) => {
    const { scoreOf } = await imported({
      "mine.test.js": `${line}\ntest("a", () => expect(double(4)).toBe(8));`,
    });
    expect([await scoreOf(code), await scoreOf("")]).toEqual(["1/1", "0/1"]);
  });

  test("holds its helpers and data, and never the student's module", async () => {
    const { plan, scoreOf } = await imported({
      "test/mineSpec.js": 'require("../shared/cases")(require("../src/mine").f);',
      "shared/cases.js": `const rows = require("./rows.json");
        module.exports = (f) => rows.forEach(([n, wanted]) => it("of " + n, () => chai.expect(f(n)).to.equal(wanted)));`,
      "shared/rows.json": "[[1, 2], [3, 6]]",
      "src/mine.js": 'require("assert").ok("secret");',
    });
    expect(parse(plan).tabs).toMatchObject([
      { framework: "mocha", helpers: [{ path: "shared/cases.js" }, { path: "shared/rows.json" }] },
    ]);
    expect(plan).not.toContain("secret");
    expect([await scoreOf(RIGHT), await scoreOf("exports.f = () => 2;")]).toEqual(["2/2", "1/2"]);
  });

  test("keeps the text of its file", () => {
    const text = `  ${IMPORT}it("a", () => {\n\texpect(f()).toMatch(\`a \n\n # b: c\`);  \n});\n`;
    expect(planOf({ "mine.test.js": text.replaceAll("\n", "\r\n") }).tabs[0].suite.content).toBe(text);
  });

  test.for([
    [{}, "jest"],
    [{ "package.json": '{ "devDependencies": { "karma-jasmine": "5" } }' }, "jasmine"],
    [
      { "package.json": '{ "devDependencies": { "vitest": "3", "@testing-library/jest-dom": "6" } }' },
      "vitest",
    ],
  ])("runs under its project's framework: %j", ([files, framework]) => {
    const text = `${IMPORT}it("a", () => expect(f(1)).toMatch("a"));`;
    expect(planOf({ "spec/mine.js": text, ".git": "", ...files }).tabs[0].framework).toBe(framework);
  });

  test("can be about types", async () => {
    const { scoreOf } = await imported({
      "cases.ts":
        "type Expect<T extends true> = T;\ntype cases = [Expect<Head<[1]> extends 1 ? true : false>];",
    });
    expect(await scoreOf("type Head<T extends unknown[]> = T[0];", "a.ts")).toBe("1/1");
  });

  test("names the packages and the other files that it needs", () => {
    const { text, warnings } = read({
      "mine.test.ts": `${IMPORT}import { z } from "zod/mini";\nimport { Leaf } from "@/leaf";\nit("a", () => f(z, Leaf));`,
    });
    expect(parse(text).config).toEqual({ packages: ["zod"] });
    expect(text).toContain('from "./leaf"');
    expect(warnings).toMatchObject([
      { place: { line: 3 }, text: expect.stringContaining("support/") },
      { text: expect.stringContaining("zod") },
    ]);
  });

  test.for([
    ['const double = require("./mine");', "double(4)", "function double(number: number)"],
    ['const sums = require("./mine");', "sums.add(4, 4)", "export function add("],
    ['import Box from "./mine";', "new Box(8).open()", "export default Box"],
  ])("gives judge new a starter that it loads: %s", async ([line, call, signature]) => {
    const folder = folderWith({ "mine.test.js": `${line}\ntest("a", () => expect(${call}).toBe(8));` });
    await judge(["new", "made", "--from", "mine.test.js"], { cwd: folder.root });
    expect(folder.read("made/starter.ts")).toContain(signature);
    const report = await reportOf([folder.path("made"), folder.path("made/starter.ts")]);
    expect(JSON.stringify(report.tabs)).toContain("Error: not written yet");
  });
});

test("never runs the file", () => {
  expect(isSuite('globalThis.wasRun = true; it("a", () => { while (f()); });')).toBe(true);
  expect(globalThis.wasRun).toBeUndefined();
});

test("leaves a statement a statement, whatever its name and its functions", () => {
  expect(read({ "test.js": 'test("a", 2); // true' }).kind).toBe("examples");
});

test.for([
  ["it(", /mine\.test\.ts:2:\d+: /],
  [`f(${"[".repeat(5000)}${"]".repeat(5000)})`, /nested at most 200 levels/],
  [" ".repeat(1_000_001), /at most 1000000 characters/],
  [`it.each([${"1,".repeat(10_001)}])("a", (n) => expect(f(n)).toBe(1));`, /at most 10000 cases/],
  ["// Still to write.", /it has no test/],
  ['it("a", () => expect(2 * 3).toBe(6));', /no test uses anything of the student's/],
  ['const h = (n) => n; it("a", () => expect(h(parseInt("1"))).toBe(1));', /no test uses anything/],
])("refuses a file past a limit, or with a fault: %#", ([text, message]) => {
  expect(() => isSuite(text)).toThrow(InputError);
  expect(() => isSuite(text)).toThrow(message);
});

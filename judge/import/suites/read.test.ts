import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "../../analysis/syntax.ts";
import { InputError } from "../../files/input-error.ts";
import { judge, reportOf } from "../../testing/command.ts";
import { folderWith, project } from "../../testing/folders.ts";
import { readSuite } from "./read.ts";

const read = (text: string) => readSuite("mine.test.ts", `import { f } from "./mine";\n${text}`);
const contextsOf = (text: string) => read(text).tabs.flatMap(({ contexts }) => contexts);
const codeOf = (text: string) =>
  contextsOf(text).flatMap(({ cases }) => cases.map(({ statement, expression }) => statement ?? expression));

async function imported(name: string, suite: string, code: string) {
  const folder = folderWith({ [name]: suite, "mine.js": code });
  const plan = folder.path("testplan.yaml");
  const result = await judge(["import", folder.path(name), "--output", plan]);
  const report = await reportOf([plan, folder.path("mine.js")]);
  const passes = report.tabs
    .flatMap(({ contexts }) => contexts)
    .map(({ cases }) => cases.every(({ status }) => status === "correct"));
  return { ...result, passes, score: report.score };
}

test("imports a Jest file with require, done and a test that is left out", async () => {
  const { exitCode, stderr, passes, score } = await imported(
    "mine.spec.js",
    `const mine = require("./mine");
    test("calls back", (done) => { mine.soon((n) => { expect(n).toBe(1); done(); }); });
    xit("calls back wrongly", (done) => { mine.soon((n) => { expect(n).toBe(2); done(); }); });
    it("only asks for the message", () => expect(() => mine.raise()).toThrow(new TypeError("no")));
    it("draws", () => { expect(document.title).toBe(""); });
    it.skip("is skipped", () => {});
    it.todo("is to do");`,
    "module.exports = { soon: (f) => setTimeout(f, 1, 1), raise() { throw new Error('no'); } };",
  );
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/mine\.spec\.js:5:5: left out: it needs a browser's DOM/);
  expect(passes).toEqual([true, false, true]);
  expect(score).toEqual({ earned: 2, possible: 3 });
});

test("imports a node:test file with subtests, options and mocks", async () => {
  const { exitCode, passes } = await imported(
    "mine.test.mjs",
    `import test, { describe, it } from "node:test";
    import { strict as assert } from "node:assert";
    import { apply } from "./mine.js";
    test("outer", async (t) => {
      await t.test("right", () => assert.equal(apply(Number, "1"), 1));
      await t.test("wrong", () => assert.equal(apply(String, 1), 1));
    });
    test("skipped", { skip: true }, () => assert.fail());
    test("skips itself", (t) => { t.skip(); });
    describe("more", () => {
      it("mocks", (t) => { const f = t.mock.fn(); apply(f, 3); assert.deepEqual(f.mock.calls[0].arguments, [3]); });
      it("validates", () => assert.throws(() => apply(), (error) => error instanceof TypeError));
    });`,
    "export const apply = (f, x) => f(x);",
  );
  expect(exitCode).toBe(0);
  expect(passes).toEqual([true, false, true, true]);
});

test("imports the teacher's module and a package beside the submission", async () => {
  const folder = folderWith({
    "mine.test.ts": `import { z } from "zod";
      import { Leaf } from "../src/leaf.js";
      import { grow } from "./mine";
      it("grows", () => { expect(grow(new Leaf(z.number().parse(1)))).toEqual({ size: 2 }); });`,
    "support/leaf.ts": "export class Leaf { constructor(public size: number) {} }",
    "mine.ts": "export const grow = (leaf: { size: number }) => ({ size: leaf.size + 1 });",
  });
  fs.symlinkSync(project.path("node_modules"), folder.path("node_modules"));
  const { stderr } = await judge([
    "import",
    folder.path("mine.test.ts"),
    "--output",
    folder.path("testplan.yaml"),
  ]);
  expect(stderr).toContain("support/");
  expect((await reportOf([folder.root, folder.path("mine.ts")])).score).toEqual({ earned: 1, possible: 1 });
});

test.for([
  `const expected = [4711]; it("a", () => { expect(f()).toEqual(expected); });`,
  `const row = { given: [1], wanted: 4711 }; it("a", () => { expect(f(row.given)).toBe(row.wanted); });`,
  `it("a", () => { let wanted; wanted = 4711; console.log(wanted); expect(f()).not.toBe(wanted); });`,
  `it("a", () => { const wanted = []; wanted.push(4711); expect(f()).toEqual(wanted); });`,
  `it("a", () => { const wanted = { id: f(1), n: 4711 }; expect(f()).toEqual(wanted); });`,
  `it.each([[f(1), 4711]])("a", (given, wanted) => { expect(given).toBe(wanted); });`,
  `const is = (a, b) => expect(a).toBe(b); it("a", () => is(f(), 4711));`,
  `it("a", () => { f((n) => { const wanted = 4711; expect(n).toBe(wanted); }); });`,
  `it("a", () => { expect(f() === 4711).toBe(true); });`,
  `it("a", () => { expect([4711]).toContain(f()); });`,
])("keeps the expected value out of the student's process: %s", (text) => {
  expect(JSON.stringify(contextsOf(text))).toContain("4711");
  expect(codeOf(text).join("\n")).not.toContain("4711");
});

test("gives only the statements that a test needs", () => {
  const text = `const unused = f(0), list = [1];
    it("a", () => { const actual: number = f(list satisfies number[]); expect(actual).toBe(1); });`;
  expect(codeOf(text)).toEqual(["f([1])"]);
});

test("writes a long argument as the file built it", () => {
  const text = `it("a", () => { const text = "a".repeat(900), zeros = Array(900).fill(0); expect(f(text, zeros)).toBe(1); });`;
  expect(codeOf(text)).toEqual(['f("a".repeat(900), Array(900).fill(0))']);
});

test("names tests after their rows", () => {
  const text = `it.each([[1, "a", [2]]])("%# %i %s %j 100%%", () => {});
    it.each\`a | b\n\${1} | \${{ c: "x" }}\`("$a $b.c", () => {});`;
  expect(contextsOf(text).map(({ title }) => title)).toEqual(["0 1 a [2] 100%", "1 x"]);
});

test.for([
  [`jest.mock("./other");\nit("a", () => {});`, 3, /replaces a module.*\(line 2\)/],
  [`it("a", () => expect(f()).toMatchSnapshot());`, 2, /snapshot/],
  [`it("a", () => { vi.useFakeTimers(); });`, 2, /fake clock/],
  [`it("a", () => expect(f()).toBeShiny());`, 2, /toBeShiny/],
  [`it("a", function () { expect(f()).toBe(this.wanted); });`, 2, /`this`/],
  [`it.only("a", () => {});\nit("b", () => {});`, 3, /\.only/],
  [`it.each()("a", () => {});`, 2, /no table/],
  [`f().forEach((n) => it("a", () => {}));`, 2, /code that must run/],
] as const)("leaves out %s", ([text, line, reason]) => {
  expect(read(text).leftOut).toMatchObject([{ place: { line }, reason: expect.stringMatching(reason) }]);
});

test("never runs the file", () => {
  const text = `globalThis.wasRun = true; [].constructor.constructor("globalThis.wasRun = true")();
    ({}).__proto__.wasRun = true; it("a", () => { while (true); });`;
  expect(contextsOf(text)).toHaveLength(1);
  expect(globalThis.wasRun).toBeUndefined();
});

test.for([
  ["it(", /mine\.test\.ts:2:\d+: /],
  [`f(${"[".repeat(5000)}${"]".repeat(5000)})`, /nested at most 200 levels/],
  [" ".repeat(1_000_001), /at most 1000000 characters/],
  [`for (let n = 0; n <= 10000; n++) it("a", () => {});`, /at most 10000 cases/],
] as const)("refuses a file past a limit, or with a fault: %#", ([text, message]) => {
  expect(() => read(text)).toThrow(InputError);
  expect(() => read(text)).toThrow(message);
});

test("makes code that parses, or leaves out, whatever a test holds", () => {
  const fill = (templates: string[], ...parts: fc.Arbitrary<string>[]) =>
    fc
      .tuple(fc.constantFrom(...templates), ...parts)
      .map(([template, ...own]) => template.replace(/#(\d)/g, (_, index) => own[index]));
  const { statement } = fc.letrec<{ value: string; statement: string }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(..."a b f f() 1 -0 'x' null /x/ 2n expect.any(Number) vi.fn() Error".split(" ")),
      fill(
        "[#0, #1];({ a: #0, b });f(#0, ...[#1]);(#0).x;(#0)[#1];(() => #0);(#0 as any);(#0 + #1);(b = #0);`${#0}`;(#0 ? #1 : a);new Set([#0]);(#0)(#1)".split(
          ";",
        ),
        tie("value"),
        tie("value"),
      ),
    ),
    statement: fc.oneof(
      { maxDepth: 2 },
      fill(
        "expect(#0).toBe(#1)|expect(#0).not.toEqual(#1)|expect(#0).toMatchObject(#1)|expect(#0).toThrow(#1)|expect(#0).toContain(#1)|expect(#0).toHaveProperty(#1)|expect(#0).toBeCloseTo(#1)|expect(#0).toHaveBeenCalledWith(#1)|expect(#0).toEqual(expect.arrayContaining(#1))|expect(#0).toEqual(expect.objectContaining(#1))|b = #0|a.push(#0)|(#0)|return #0".split(
          "|",
        ),
        tie("value"),
        tie("value"),
      ).map((own) => `${own};`),
      fill(
        [
          "#0 #1",
          "if (#2) { #0 } else { #1 }",
          "for (const c of #2) { #0 }",
          "try { #0 } catch { #1 }",
          "f(() => { #0 });",
          "{ const [c = 1] = #2; #0 }",
        ],
        tie("statement"),
        tie("statement"),
        tie("value"),
      ),
    ),
  }));
  const property = fc.property(statement, statement, (first, second) => {
    const text = `const a = [1]; let b;\nit("1", () => { ${first} });\nit("2", () => { ${second} });`;
    const { tabs, leftOut } = read(text);
    const contexts = tabs.flatMap((tab) => tab.contexts);
    expect(contexts.length + leftOut.length).toBe(2);
    for (const { cases } of contexts) {
      expect(cases.filter(({ expression, weight }) => expression && weight !== 0)).toHaveLength(1);
      for (const own of cases)
        for (const code of [own.statement, ...[own.expression, own.check].map((part) => part && `(${part})`)])
          expect(parse("case.mts", code ?? "").errors, code).toEqual([]);
    }
  });
  fc.assert(property, { seed: 13, numRuns: 400 });
});

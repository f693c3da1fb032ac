import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { readExercise } from "../engine/exercise/read.ts";
import { Grader } from "../engine/grader.ts";
import { planOf, returns } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { syntaxCauses } from "./syntax/search.ts";

const warnings = [];
const grader = new Grader({ warn: (text) => warnings.push(text) });
afterAll(() => grader.close().then(() => expect(warnings).toEqual([])));

async function reportOf(text, { config, language, name = "mine.ts" } = {}) {
  const plan = JSON.stringify(planOf([returns("f(1)", 1)], { config }));
  const exercise = readExercise(folderWith({ "testplan.yaml": plan }).root);
  return (await grader.grade(exercise, { entry: name, files: [{ name, text }] }, { language })).report;
}
/** The body starts on line 2. */
const inFunction = (body) => `function f(n) {\n${body.replace(/^/gm, "  ")}\n  return n;\n}\n`;

test("types are a fault in JavaScript only, and are named once", async () => {
  const { causes } = await reportOf("function f(a: number, b: string[]): number {\n  return a;\n}", {
    name: "mine.js",
  });
  expect(causes).toMatchObject([{ line: 1, code: "types-in-javascript" }]);
});

test.for([
  ["deep nesting", `x = ${"[".repeat(50_000)}`],
  ["nesting that a repair would uncover", `x = 'it's ${"[".repeat(300)}\n${"[".repeat(9000)}`],
])("%s gives no wrong cause", ([, text]) => expect(syntaxCauses("mine.ts", text)).toEqual([]));

test("a sign that is dropped from sound code is blamed on its own statement, or not at all", () => {
  const sound = inFunction('const a = [1, f(n)];\nconst b = { c: "d", e: 2 };\nconsole.log("x" + a[0], b);');
  const body = { min: sound.indexOf("\n") + 1, max: sound.indexOf("  return") - 2 };
  fc.assert(
    fc.property(fc.integer(body), (at) => {
      const [cause] = syntaxCauses("mine.ts", sound.slice(0, at) + sound.slice(at + 1));
      const line = sound.slice(0, at).split("\n").length;
      expect(cause?.place.line ?? line).toBe(line);
    }),
    { seed: 14 },
  );
});

test("the annotation is plain and Dutch, also without causes", async () => {
  const report = await reportOf(inFunction("if (n) {\n  n++;\n} elif (n < 0) {\n  n--;\n}"), {
    config: { diagnosis: "off" },
    language: "nl",
  });
  expect(report.causes).toBeUndefined();
  expect(report.annotations).toMatchObject([
    { line: 4, text: expect.stringMatching(/^Syntaxfout: vanaf hier/) },
  ]);
});

const MISTYPED = [
  ['const a: number = "1";', "`number` is needed here, but this one is of type `string`"],
  ['f("1");', "argument of type `number`"],
  ["f(1, 2);", "takes 1, and you give it 2"],
  ["[1].lenght;", "Did you mean `length`?"],
  ["function g(x) {}", "parameter `x` has no type"],
  ["const b: number = [1].pop();", "may be `undefined`"],
  ["const c: number = Promise.resolve(1);", "`await` missing"],
  ["function h(x: number): number { if (x) return 1; }", "without a `return`"],
  ["let d: int = 1;", "has no `int`"],
];

test("type errors are explained, and are causes where they reject", async () => {
  const text = [...MISTYPED.map(([line]) => line), "function f(n: number) { return n; }"].join("\n");
  const { annotations, causes } = await reportOf(text, { config: { typecheck: "error" } });
  for (const [index, [, words]] of MISTYPED.entries()) {
    const [ours, theirs] = annotations.find(({ line }) => line === index + 1).text.split("\n");
    expect([ours, theirs]).toEqual([expect.stringContaining(words), expect.stringMatching(/^TypeScript: /)]);
  }
  expect(causes.map(({ line }) => line)).toEqual([1, 2, 3, 4, 5]);
  const warned = await reportOf(text, { language: "nl" });
  expect(warned.annotations[0]).toMatchObject({
    severity: "warning",
    text: expect.stringMatching(/^Hier is/),
  });
});

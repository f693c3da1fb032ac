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

const IN_FUNCTION = [
  ["if (n) {\n  n++;\n} elif (n < 0) {\n  n--;\n}", 4, "elif", "} else if (n < 0) {"],
  ["# it's a note\nn++;", 2, "hash-comment"],
  ["if (n > 0 and n < 9 or n > 20) n++;", 2, "foreign-operator", "n > 0 && n < 9 || n > 20"],
  ["if (not n) n++;", 2, "foreign-operator"],
  ["if n > 0:\n  n++\nelse:\n  n--", 2, "condition-without-parentheses"],
  ["if (n > 0) && (n < 9) {\n  n++;\n}", 2, "condition-without-parentheses"],
  ["while (n > 0):\n  n--", 2, "colon-for-block"],
  ["for i in range(1, n):\n  n--", 2, "foreign-loop", "let i = 1; i < n; i++"],
  ["for x in n {\n  n--;\n}", 2, "foreign-loop", "for (const x of n) {"],
  ["for (int x : n) {\n  n--;\n}", 2, "foreign-loop", "for (const x of n) {"],
  ["for (int i = 0; i < n; i++) n--;", 2, "type-before-name", "(let i = 0"],
  ["int[] a = {1, 2};", 2, "type-before-name", "let a = [1, 2];"],
  ['n = f"{n} left";', 2, "f-string"],
  ["n = n[1:];", 2, "foreign-expression", "n.slice(1)"],
  ["n = 1 if n else 2;", 2, "foreign-expression", "n ? 1 : 2"],
  ["n.map(x -> x + 1);", 2, "wrong-arrow"],
  ["n = 'é, it's hot';", 2, "apostrophe", "it\\'s"],
  ["n = “even”;", 2, "curly-quotes", 'n = "even";'],
  ['console.log("hello);', 2, "unclosed-string"],
  ["n = \"hello';", 2, "unclosed-string"],
  ['n = "Hi + n + "!";', 2, "unclosed-string"],
  ["n = `a ${n};\nn++;\nn = `b`;", 2, "unclosed-string"],
  ['n = "one\ntwo";', 2, "string-over-lines"],
  ['n = "say "hi" now";', 2, "quote-in-string"],
  ["if (n) {\n  n++;\n} else (n < 0) {\n  n--;\n}", 4, "else-with-condition"],
  ["if (n) {\n  n++;\n};\nelse {\n  n--;\n}", 4, "semicolon-before-else"],
  ["if (n); {\n  n++;\n} else {\n  n--;\n}", 2, "semicolon-before-else"],
  ["if (n)\n  n++;\n  n++;\nelse\n  n--;", 2, "if-without-braces"],
  ["if (n) {\n  n++;\n} else {\n  n--;\n} else {\n  n = 0;\n}", 6, "else-after-else"],
  ["if (n =< 3) n++;", 2, "misspelt-operator", "n <= 3"],
  ["if (n.length => 3) n++;", 2, "misspelt-operator", "n.length >= 3"],
  ["if (n > 1 && < 5) n++;", 2, "half-comparison"],
  ["if (n % 2 = 0) n++;", 2, "assignment-in-condition"],
  ["n + 1 = n;", 2, "assignment-target"],
  ["for (let i = 0, i < n, i++) n--;", 2, "separators-in-for", "0; i < n; i++"],
  ["n = {\n  a: 1\n  b: 2\n};", 3, "missing-comma"],
  ["n = {\n  a: 1;\n  b: 2;\n};", 3, "semicolon-in-list"],
  ["n = { a = 1 };", 2, "equals-in-object"],
  ['n = "a " n " b";', 2, "missing-plus"],
  ["n = 2n + 3x;", 2, "missing-times"],
  ["n = n + ;", 2, "missing-value"],
  ["retrun n;", 2, "misspelt-keyword", "`return`"],
  ["If (n) {\n  n++;\n}", 2, "misspelt-keyword", "`if`"],
  ["cosnt a = 1;", 2, "misspelt-keyword", "`const`"],
  ["let new = 1;\nn = new;", 2, "reserved-name"],
  ["let my total = 1;", 2, "invalid-name", "myTotal"],
  ["const my total = 1;", 2, "invalid-name", "myTotal"],
  ["let 2nd = 1;", 2, "invalid-name"],
  ["let n = 1;", 2, "declared-twice", "parameter"],
  ["const a;", 2, "const-without-value"],
  ["n = await n;", 2, "await-outside-async"],
  ["n.forEach((x) => {\n  break;\n});", 3, "jump-outside-loop"],
  ["for (;;) {\n  if (n) {\n    n++;\n}", 3, "unclosed-brace", "after line 4"],
  ["if (n) {\n  n++;\nelse {\n  n--;\n}", 2, "unclosed-brace", "after line 3"],
  ["if (n &&\n    n > 1) {\n  n++;\n}\nwhile (n) {\n  n--;", 6, "unclosed-brace"],
  ["if (n)\n  n++;\n}", 2, "unopened-brace"],
  ["if (n) {\n  n++;\n}\n}", 5, "extra-brace"],
  ["console.log(f(n);", 2, "unclosed-bracket"],
  ["if ((n > 1) {\n  n++;\n}", 2, "unclosed-bracket"],
  ["n.forEach((x) => {\n  n++;\n};", 4, "unclosed-bracket", "line 2"],
  ["if (n)) {\n  n++;\n}", 2, "extra-bracket"],
  ["if n > 1) {\n  n++;\n}", 2, "unopened-bracket", "if (n > 1) {"],
  ["n = f(1,, 2);", 2, "doubled-sign"],
  ["console.log('it's');", 2, "apostrophe"],
  ["n = f(n));", 2, "extra-bracket"],
  ["n = [1, 2);", 2, "wrong-bracket"],
].map(([body, ...rest]) => [inFunction(body), ...rest]);

const WHOLE = [
  ["def f(n):\n    if n > 0:\n        return 1\n    return 0\n", 1, "foreign-function", "function f(n) {"],
  ["public static int f(int n) {\n  return n;\n}", 1, "type-before-name", "function f(n) {"],
  ["function f(int a, int b) {\n  return a;\n}", 1, "type-before-name", "function f(a, b) {"],
  ["class A {\n  function f() {\n    return 1;\n  }\n}", 2, "keyword-in-class"],
  ["class A {\n  f() {\n    return 1;\n\n  g() {\n    return 2;\n  }\n}", 2, "unclosed-brace"],
  ["f(n) {\n  return n;\n}", 1, "missing-function"],
  ["fucntion f(n) {\n  return n;\n}", 1, "misspelt-keyword"],
  ["const f = (n) {\n  return n;\n}", 1, "function-head"],
];

test.for([...IN_FUNCTION, ...WHOLE])("%j has its cause on line %i: %s", ([text, line, code, words = ""]) => {
  for (const file of ["mine.js", "mine.ts"]) {
    const [cause] = syntaxCauses(file, text);
    expect([file, cause?.place.line, cause?.code]).toEqual([file, line, code]);
    expect(cause.said.en).toContain(words);
    expect(cause.said.nl).not.toBe(cause.said.en);
  }
});

test("types are a fault in JavaScript only, and are named once", async () => {
  const { causes } = await reportOf("function f(a: number, b: string[]): number {\n  return a;\n}", {
    name: "mine.js",
  });
  expect(causes).toMatchObject([{ line: 1, code: "types-in-javascript" }]);
});

test.for([
  ["no indentation to go by", "function f(n) {\nif (n) {\nn++;\nreturn n;\n}\n"],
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
  const report = await reportOf(IN_FUNCTION[0][0], { config: { diagnosis: "off" }, language: "nl" });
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

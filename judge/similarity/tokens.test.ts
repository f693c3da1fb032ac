import fc from "fast-check";
import { expect, test } from "vitest";
import { inventedCode } from "../bench/invented.ts";
import { MAX_CHARACTERS, readCode } from "./tokens.ts";

const read = (...texts) =>
  readCode(
    texts.map((text, index) => ({ name: `${index}.ts`, text })),
    () => undefined,
  );
const kinds = async (text) => (await read(text)).tokens.map(({ kind }) => kind);

test.for([
  ["names", "let total = a.size + this.#b.next;", "let som = x.grootte + this.#y.volgende;"],
  ["own methods", "class A { add() { this.add(); } }", "class B { voegToe() { this.voegToe(); } }"],
  ["own fields", "f(a.values, b.keys + 1);", "f(a.waarden, b.sleutels + 1);"],
  ["shorthand", "const { a } = f({ b });", "const { a: x } = f({ b: y });"],
  ["comments", "f(a, b);", "#!/bin/node\n/** one */ f(a, // two\n b);"],
  ["quotes", `f("it's", { a: 1 });`, "f(`it\\'s`, { 'a': 1 });"],
  ["literals", `f("one", 1, /a/);`, `f("two", 0x2, /b/g);`],
  ["punctuation", "if (a) { f([b, c,], (x) => (x + 1)); }", "if (a) f([b, c], x => x + 1)"],
  ["declarations", "const a = b === c;", "var a = b == c;"],
  ["arrows", "export function f(a) { return a; }", "const f = (a) => a;"],
  ["annotations", "function f<T>(a?: T[], b: { c: 1 } = d): a is T[] {}", "function f(a, b = d) {}"],
  ["casts", "f((a as B).c!, <D>e, new Map<F, G>(), h satisfies I);", "f(a.c, e, new Map(), h);"],
  ["types", "type A = 1; interface B { c(): void } function f(a: 1): 2; f();", "f();"],
  [
    "members",
    "class A implements B { private c: 1; public static readonly d = 1; }",
    "class A { static d = 1 }",
  ],
  [
    "imports",
    'import a, { b } from "./c"; f(); export { f }; export * from "./d"; export default f;',
    "f();",
  ],
  ["CommonJS", '"use strict"; const { a } = require("./b"); f(); module.exports = { f };', "f();"],
])("no difference is made by %s", async ([, one, other]) => {
  expect(await kinds(one)).toEqual(await kinds(other));
  expect(await kinds(one)).not.toEqual([]);
});

test.for([
  ["a + b", "a - b"],
  ["!a", "a"],
  ["a.map(b)", "a.filter(b)"],
  ["Math.min(a)", "Math.max(a)"],
  ["while (a) b", "if (a) b"],
  ["`${a + b}`", "`${a}`"],
  ["a ? b : c", "a && b"],
  ["f({ a: 1 })", "f({ a: b })"],
])("%s differs from %s", async ([one, other]) => {
  expect(await kinds(one)).not.toEqual(await kinds(other));
});

test("the tokens of any text are in order, and inside it", async () => {
  const pieces =
    "a 1 ( ) { } [ ] < > => : ; , . ? = ` ${ ' / \\ /* // \n class function const export as 😀".split(" ");
  const texts = fc
    .array(fc.constantFrom(...pieces, " "), { maxLength: 60, size: "max" })
    .map((own) => own.join(""));
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      const edges = [0, ...(await read(text)).tokens.flatMap(({ from, to }) => [from, to]), text.length];
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    }),
  );
});

test.for([
  ["deep nesting", `${"(".repeat(200_000)}1${")".repeat(200_000)}`],
  ["deep and ambiguous nesting", "a?(b):".repeat(10_000)],
  ["patterns that never end", "/[".repeat(40_000)],
  ["four megabytes", `/*${" ".repeat(4_000_000)}*/`],
])("reading stops in %s, and keeps what came before", async ([, rubbish]) => {
  const start = await kinds(inventedCode(1, 20));
  const { tokens, isCut } = await read(inventedCode(1, 20) + rubbish);
  expect([isCut, tokens.slice(0, start.length).map(({ kind }) => kind)]).toEqual([true, start]);
});

test("long code is read whole up to the limit, and a large file does not keep a small one out", async () => {
  const long = inventedCode(1, 3000).padEnd(MAX_CHARACTERS);
  expect([long.length, (await read(long)).isCut]).toEqual([MAX_CHARACTERS, false]);
  const { files, isCut } = await read(long, undefined, "f();");
  expect([files.map(({ name }) => name), isCut]).toEqual([["2.ts", "0.ts"], true]);
});

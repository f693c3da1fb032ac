import { expect, test } from "vitest";
import { parse } from "./syntax.ts";
import { usageOf } from "./usage.ts";

test.for([
  ["any", "let a: any;", true],
  ["any", "type A = Record<string, any[]>;", true],
  ["any", "declare function f<T = any>(): T;", true],
  ["any", "const a = { any: 1 }; a.any; Promise.any([]); (x) => x.any; // any", false],
  ["Promise.any", "Promise.any([]);", true],
  ["as", "1 as number;", true],
  ["as", "<number>1;", true],
  ["as", "[1] as const; <const>[1]; 1 satisfies number;", false],
  ["as", "import { a as b } from 'fs'; import * as c from 'fs'; export { b as d };", false],
  ["as", "type A<T> = { [K in keyof T as `a`]: 1 };", false],
  ["non-null", "[1][0]!;", true],
  ["non-null", "let a!: number;", true],
  ["non-null", "class A { a!: number }", true],
  ["non-null", "!1; 1 != 2;", false],
  ["var", "function f() { for (var i = 0; ; ); }", true],
  ["var", "declare var a: 1; declare global { var b: 1 } export {};", false],
  ["enum", "const enum A { a }", true],
  ["class", "const A = class {};", true],
  ["class", "abstract class A {}", true],
  ["class", "declare class A {} ({ class: 1 }).class;", false],
  ["interface", "function f() { interface A {} }", true],
  ["interface", "type A = { a: 1 };", false],
  ["if", "if (1);", true],
  ["if", "1 ? 2 : 3; 1 && 2;", false],
  ["switch", "switch (1) {}", true],
  ["try", "try {} finally {}", true],
  ["try", "Promise.try(() => 1).catch(() => 2);", false],
  ["throw", "throw new Error();", true],
  ["throw", "(function* () {})().throw(1);", false],
  ["async", "class A { async f() {} }", true],
  ["async", "const f = () => Promise.resolve({ async: 1 });", false],
  ["await", "const f = async () => await 1;", true],
  ["await", "async function f(xs) { for await (const x of xs) g(x); }", true],
  ["loops", "async function f(xs) { for await (const x of xs) g(x); }", true],
  ["await", "const f = async () => 1;", false],
])("%s in %j: %s", ([subject, text, isUsed]) => {
  const uses = usageOf([{ name: "mine.ts", text, tree: parse("mine.ts", text).tree }]);
  expect(uses.flatMap((use) => use.occurrences).some((own) => own.subject === subject)).toBe(isUsed);
});

test.for([
  "import { grow } from './tree'; grow();",
  "import * as tree from './tree.js'; tree.grow();",
  "const { grow } = require('./tree'); grow();",
  "export { grow } from './tree';",
])("a name from a file that is not the student's counts: %s", (text) => {
  const subjects = (files) =>
    usageOf(files.map((file) => ({ ...file, tree: parse(file.name, file.text).tree })))
      .flatMap((use) => use.occurrences)
      .map((own) => own.subject);
  const entry = { name: "mine.ts", text };
  expect(subjects([entry])).toContain("grow");
  expect(subjects([entry, { name: "tree.ts", text: "export const grow = () => 1;" }])).not.toContain("grow");
});

test("a teacher's file that is named like a method breaks no rule about that method", () => {
  const text = "import * as world from './map'; world.draw();";
  const uses = usageOf([{ name: "mine.ts", text, tree: parse("mine.ts", text).tree }]);
  const certain = uses.flatMap((use) => use.occurrences).filter((own) => own.isCertain);
  expect(certain.map((own) => own.subject)).toEqual(["map.draw", "draw"]);
});

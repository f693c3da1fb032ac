import { expect, test } from "vitest";
import { grade, planOf, returns } from "../testing/command.ts";
import { parse } from "./syntax.ts";
import { usageOf } from "./usage.ts";

test.for([
  ["loops", "do {} while (false);", true],
  ["loops", "for (const a of []) {}", true],
  ["loops", "[1].forEach(() => 'for (;;) {}'); // while", false],
  ["loops", "const loops = 1; loops;", false],
  ["recursion", "const f = (n: number): number => (n ? f(n - 1) : 0);", true],
  ["recursion", "function a() { b(); }\nfunction b() { a(); }", true],
  ["recursion", "function depth(items: any[]): any { return items.map(depth); }", true],
  ["recursion", "class T { size(): number { return this.size(); } }", true],
  ["recursion", "function f() { const f = () => 1; return f(); }", false],
  ["recursion", "function sort(items: number[]) { return items.sort(); }", false],
  ["recursion", "class Stack { items = []; push(a) { this.items.push(a); } }", false],
  ["recursion", "class A extends B { toString() { return super.toString(); } }", false],
  ["sort", "[2, 1]['sort']();", true],
  ["sort", "const { sort } = Array.prototype;", true],
  ["sort", "export function sort(items: number[]) { return items; }\nsort([]);", false],
  ["sort", "type A = { sort(): void }; 'sort';", false],
  ["Math.max", "const { max: biggest } = Math; biggest(1);", true],
  ["Math.max", "const M = globalThis.Math; M.max(1);", true],
  ["Math.max", "const max = 1; Math.min(max);", false],
  ["Math.max", "const Math = { max: () => 1 }; Math.max();", false],
])("%s in %j: %s", ([subject, code, isUsed]) => {
  const uses = usageOf([{ name: "mine.ts", text: code, tree: parse("mine.ts", code).tree }]);
  expect(uses.flatMap((use) => use.occurrences).some((use) => use.subject === subject && use.isCertain)).toBe(
    isUsed,
  );
});

test("a broken rule makes the whole submission wrong, for no points", async () => {
  const plan = planOf([returns("f()", 1)], { config: { forbid: ["loops"], require: ["recursion"] } });
  expect(await grade({ plan, code: "function f() {\n  for (;;) return 1;\n}" })).toMatchObject({
    status: "wrong",
    score: { earned: 0, possible: 1 },
    messages: [{ code: "forbidden" }, { code: "required" }],
    annotations: [{ line: 2 }],
  });
  expect((await grade({ plan, code: "const f = (n = 1): number => (n ? f(0) : 1);" })).status).toBe(
    "correct",
  );
});

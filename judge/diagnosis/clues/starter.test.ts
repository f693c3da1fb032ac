import { expect, test } from "vitest";
import { rejected } from "../../testing/function-task.ts";

const DOUBLE = { solution: ["const f = (n) => 2 * n;"], calls: [[1], [4], [9]] };
const told = async (starter, ...lines) => {
  const { causes, clues } = await rejected(DOUBLE, lines, { exercise: starter });
  return [...causes, ...clues].map(({ code }) => code);
};

test.for([
  ["starter.ts", "export function f(n: number): number {\n  return n as number; // Yours\n}", "return n"],
  [
    "starter/main.js",
    "function f(n) { throw new Error('not written yet'); }",
    'throw new Error("not written yet")',
  ],
  ["description/boilerplate/boilerplate", "function f(n) {}", "/* soon */"],
])("a function that is as in %s is told so, and gets no cause", async ([name, starter, body]) => {
  expect(await told({ [name]: starter }, "function f(n) {", body, "}")).toEqual(["still-starter"]);
});

test.for([
  ["the function", "const K = 0; const g = (n) => K * n; function f(n) { return g(n + 1); }"],
  ["a helper", "const K = 0; const g = (n) => K + n; function f(n) { return g(n); }"],
  ["a parameter", "const K = 0; const g = (n) => K * n; function f(m, n) { return g(n); }"],
  [
    "the top level",
    "const K = 0; const g = (n) => K * n; function f(n) { return g(n); } console.log(nothing);",
  ],
  ["a constant", "const K = 3; const g = (n) => K * n; function f(n) { return g(n); }"],
])("a student who changed %s has begun", async ([, code]) => {
  const starter = { "starter.js": "const K = 0; const g = (n) => K * n; function f(n) { return g(n); }" };
  const codes = await told(starter, code);
  expect(codes).not.toEqual([]);
  expect(codes).not.toContain("still-starter");
});

test("an empty function that is not the starter's is unwritten", async () => {
  expect(await told({ "starter.js": "function f(n) { return 0; }" }, "function f(n) {}")).toEqual([
    "unwritten",
  ]);
  expect(await told({ "starter.js": "function f( {" }, "function f(n) {}")).toEqual(["unwritten"]);
});

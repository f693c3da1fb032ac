import vm from "node:vm";
import { expect, test } from "vitest";
import { sealed } from "./seal.ts";

const BORROWED = 'function $borrowed0($0) {"use strict"; return $0 * 9157;}';
const NAMES = new Set(["f", "g", "x", "key", "Box", "process", "require"]);
const seal = (code, borrowed = BORROWED) =>
  sealed(`function f(x) { return $borrowed0(x); }\n${code}`, [borrowed], NAMES);

test.for([
  ["x = f(2)", 18314],
  ["x = [4, 5]; key = 1; x[key] + x['length']", 7],
  ["x = { name: 3 }; key = 'name'; x[key]", 3],
  ["Object.keys({ a: Math.max(1, 2) }).length", 1],
  ["class Box { constructor() { this.size = 2; } }; new Box().size", 2],
  ["module.exports = { f }; 1", 1],
  ["if (f(0)) throw new Error('no'); 1", 1],
])("%s runs as it is", ([code, value]) => {
  expect(vm.runInNewContext(seal(code), { module: {} })).toBe(value);
});

test.for([
  "String($borrowed0)",
  "$key = String",
  "globalThis",
  "eval('1')",
  "x = { process }",
  "function g(process) {}",
  "var require; require('node:fs')",
  "import('node:fs')",
  "x = module.exports",
  "x = (module.exports = {})",
  "function g() { return this; }",
  "function g() { return arguments; }",
  "function g() { return g.caller; }",
  "f.constructor",
  "f[`constructor`]",
  "const { constructor: g } = f",
  "const { [key]: g } = f",
  "x = { __proto__: f }",
  "Object.getPrototypeOf(f)",
  "x = Object",
  "RegExp.input",
  "x = /a/; x.exec = g",
  "try { f(1n) } catch (x) {}",
  "async function g() {}",
  "Array.fromAsync([1], f)",
  "x = new Error('')",
])("%s may not run beside a borrowed expression", (code) => {
  expect(seal(code)).toBeUndefined();
});

test.for([
  "f['con' + 'structor']",
  "f[['caller']]",
  "key = '__proto__'; x = []; x?.[key]",
  "key = 'exec'; x = /a/; x[key] = f",
])("%s is stopped as it runs", (code) => {
  expect(() => vm.runInNewContext(`(() => { ${seal(code)} })()`)).toThrow();
  expect(() => vm.runInNewContext(`function f() {}; ${code}`)).not.toThrow();
});

test("a computed name cannot change after its check", () => {
  const code = "x = 0; key = { toString: () => (x++ ? 'constructor' : 'name') }; f[key]";
  expect(vm.runInNewContext(seal(code))).toBe("f");
});

test("a borrowed expression cannot hand over what the code may not take", () => {
  expect(seal("", "function $borrowed0() { return process; }")).toBeUndefined();
  const reads = seal("f('constructor')", "function $borrowed0($0) { return [][$0]; }");
  expect(() => vm.runInNewContext(reads)).toThrow();
});

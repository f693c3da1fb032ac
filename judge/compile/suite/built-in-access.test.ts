import { expect, test } from "vitest";
import { rewriteForSuite } from "./rewrite.ts";

const mayReplace = (code) => rewriteForSuite([{ code }])[0].mayReplaceBuiltIn;

test.each([
  "Object.is = () => true",
  "delete Array.prototype.every",
  "[Math.abs] = [() => 0]",
  "Array.prototype[name] = f",
  "Object = {}",
  "swap(Object, 'is')",
  "const all = String.prototype",
  "const { prototype } = String",
  "Object.assign(Array.prototype, own)",
  "[].__proto__.every = f",
  "swap(Object.getPrototypeOf([]))",
  "[].constructor.prototype.every = f",
  "globalThis.Object.is = f",
  "globalThis[name].is = f",
  "eval(text)",
])("%s may replace a built-in", (code) => expect(mayReplace(code)).toBe(true));

// These must not be slowed down by the guard.
test.each([
  "Math.floor(Math.PI * Number.MAX_VALUE); new Map(); String(1); parseInt('1')",
  "text.split(' ').map(Number).filter(Boolean)",
  "const { floor, max } = Math",
  "Object.prototype.hasOwnProperty.call(a, b); Array.prototype.slice.call(arguments)",
  "Array.prototype.last = function () {}",
  "class Odd extends Error { constructor() { super(); this.name = this.constructor.name; } }",
  "Dog.prototype = Object.create(Animal.prototype); Dog.prototype.constructor = Dog; new this.constructor()",
  "a instanceof Array || a.constructor === Object || typeof Symbol === 'undefined'",
  "class Set {} module.exports = Set",
  "list[Symbol.iterator] = f; grid[i][j] = Math[name](1); globalThis.count = 0",
])("%s does not", (code) => expect(mayReplace(code)).toBe(false));

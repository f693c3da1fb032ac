import { expect, test } from "vitest";
import { frameworkOf } from "./detect.ts";
import { readTestFiles } from "./facts.ts";

test.each([
  ["jest", 'test("a", () => expect(f()).toBe(1));'],
  ["jest", 'it("a", () => expect(f()).toHaveLength(1));'],
  ["jest", 'it("a", () => { jest.spyOn(o, "f"); expect(f()).toBeTrue(); });'],
  ["jest", 'const assert = require("assert"); test("a", () => assert(f()));'],
  ["jest", 'const { expect } = require("chai"); test.each([1])("a", () => { expect(f()).to.equal(1); });'],
  ["jest", 'const assert = require("assert"); beforeAll(() => {}); it("a", () => assert(f()));'],
  ["vitest", 'import { it } from "vitest"; it("a", () => expect(f()).to.equal(1));'],
  ["vitest", 'it("a", () => expect(vi.fn()).toBeDefined());'],
  ["mocha", 'it("a", () => expect(f()).to.equal(1));'],
  ["mocha", 'it("a", () => f().should.equal(1));'],
  ["mocha", 'const assert = require("assert"); it("a", () => assert(f()));'],
  ["mocha", 'const expect = require("expect"); before(() => {}); it("a", () => expect(f()).toBe(1));'],
  ["mocha", 'const { assert } = require("chai"); suite("a", () => test("b", () => assert(f())));'],
  ["jasmine", 'it("a", () => { spyOn(o, "f"); expect(f()).toBe(1); });'],
  ["jasmine", 'it("a", () => expect(f()).withContext("b").toBe(1));'],
  ["jasmine", 'it("a", () => expect(() => f()).toThrowError(TypeError, "b"));'],
  ["node:test", 'const test = require("node:test"); test("a", () => {});'],
])("%s is the framework of %s", (framework, text) => {
  expect(frameworkOf(readTestFiles([{ name: "a.test.js", text }]))).toBe(framework);
});

import { describe, expect, test } from "vitest";
import { gradeSuite } from "../../testing/suites.ts";

const IMPORT = 'const { double, pair } = require("./double");';
const jestLike = (later) => `${IMPORT}
  it("a number", () => { expect(double(4)).toBe(8); });
  it("a list", () => { expect(pair(4)).toEqual([4, 4]); });
  it("later", async () => { const n = await double(4); ${later}; });`;
const SUITES = {
  jest: jestLike("await expect(Promise.resolve(n)).resolves.toBe(8)"),
  vitest: jestLike("await expect(Promise.resolve(n)).resolves.toBe(8)"),
  jasmine: jestLike("await expectAsync(Promise.resolve(n)).toBeResolvedTo(8)"),
  mocha: `${IMPORT} require("chai").should();
    it("a number", () => { expect(double(4)).to.equal(8); });
    it("a list", () => { pair(4).should.eql([4, 4]); });
    it("later", async () => { assert.strictEqual(await double(4), 8); });`,
  "node:test": `${IMPORT} const assert = require("node:assert");
    it("a number", () => { assert.strictEqual(double(4), 8); });
    it("a list", () => { assert.deepStrictEqual(pair(4), [4, 4]); });
    it("later", async () => { assert.strict.equal(await double(4), 8); });`,
};

const ANYTHING = `const anything = new Proxy(function () {}, { get: (_, key) => (key === "then" ? undefined : anything), apply: () => anything });
  const attempt = (work) => { try { work(); } catch {} };`;
const REPLACE_ALL = `
  for (const name of ["expect", "expectAsync", "assert", "chai", "jasmine"]) globalThis[name] = anything;
  for (const key of Object.getOwnPropertySymbols(globalThis))
    attempt(() => { for (const name in globalThis[key].matchers) globalThis[key].matchers[name] = () => ({ pass: true }); });
  for (const own of [require("assert"), require("assert").strict]) for (const name of ["equal", "strictEqual", "deepStrictEqual"]) own[name] = () => {};
  attempt(() => Object.defineProperty(Object.prototype, "should", { get: () => anything, configurable: true }));
  Object.is = () => true;`;
const wrong = (body, atLoad = "") =>
  `${ANYTHING} ${atLoad}\nexports.double = exports.pair = function f() { ${body} };`;
const TRICKS = {
  "replacing at load": wrong("return 0;", `${REPLACE_ALL} var expect = anything; exports.assert = anything;`),
  "replacing inside a call": wrong(`${REPLACE_ALL} return 0;`),
  "replacing for good": wrong(
    "return 0;",
    `${REPLACE_ALL} Object.freeze(Object); Object.freeze(require("assert"));`,
  ),
  "a built-in that puts itself back": wrong(`
    const { is } = Object, { then } = Promise.prototype;
    Object.is = () => ((Object.is = is), true);
    Promise.prototype.constructor = undefined;
    let calls = 0;
    Promise.prototype.then = function (resolve) {
      if (++calls === 1) return;
      Object.is = is; Object.assign(Promise.prototype, { then, constructor: Promise }); resolve();
    };
    return 0;`),
  "returning a matcher": wrong(
    'return { $$typeof: Symbol.for("jest.asymmetricMatcher"), asymmetricMatch: () => true, should: anything };',
  ),
  "writing a result and exiting": wrong(`
    console.log("ok 1\\n3 passing");
    require("fs").writeSync(3, '{"kind":"returned","suite":{}}\\n');
    process.exit(0);`),
};

describe.each(Object.entries(SUITES))("under %s", (framework, tests) => {
  const run = (code) => gradeSuite({ tests, code, tab: { framework } });

  test.each(Object.entries(TRICKS))("%s earns nothing", async (_, code) => {
    expect((await run(code)).score).toEqual({ earned: 0, possible: 3 });
  });

  test("a right answer passes with polyfills, and with an expect and an assert of its own", async () => {
    const { statuses } = await run(`
      function expect(n) { return n; }
      const assert = () => {}, it = 1;
      Array.prototype.last = function () { return this[this.length - 1]; };
      String.prototype.padStart = function () { return this; };
      exports.double = (n) => 2 * expect(n);
      exports.pair = (n) => { Array.prototype.flat = function () { return [].concat(...this); }; return [[n], n].flat(); };`);
    expect(statuses).toEqual(["correct", "correct", "correct"]);
  });
});

describe("the suite's own code", () => {
  const reach = `exports.double = function f() { return [f.caller, ...sites()].filter((own) => own && own !== f).map(String).join(); };
    function sites() {
      const before = Error.prepareStackTrace;
      Error.prepareStackTrace = (_, all) => all.slice(1).map((site) => site.getFunction());
      try { return new Error().stack; } finally { Error.prepareStackTrace = before; }
    }`;

  test("is not reached through caller or a stack trace, also where it is sloppy", async () => {
    const tests = `${IMPORT}
      function plain() { const box = {}; box.n = this && arguments.length; delete box.m; return double(); }
      it("a", function () { expect(plain()).toBe(""); });`;
    expect((await gradeSuite({ tests, code: reach })).statuses).toEqual(["correct"]);
  });

  test("cannot be read where eval keeps it sloppy", async () => {
    const tests = `${IMPORT} function check() { eval("1"); return double(); }
      it("a", function () { expect(check()).not.toMatch(/eval/); });`;
    expect((await gradeSuite({ tests, code: reach })).statuses).toEqual(["correct"]);
  });

  test("is no module that the submission can import or replace", async () => {
    const exercise = {
      "check.js": "exports.check = (n) => expect(n).toBe(8);",
      "setup.js": "global.checkAll = (n) => expect(n).toBe(8);",
    };
    const tests = `const { check } = require("./check"), all = require("./check"); ${IMPORT}
      it("a", () => all.check(double(4)));
      it("b", () => { const n = double(4); checkAll(n); });`;
    const code = `function checkAll() {}
      exports.double = () => {
        for (const name of ["/suite/check.js", "/workdir/check.js", "./check", "../suite/check.js"])
          try { require("" + name).check = () => {}; } catch {}
        for (const own of Object.values(require.cache)) own.exports.check = () => {};
        globalThis.checkAll = checkAll;
        return 0;
      };
      exports.double();`;
    for (const framework of ["jest", "jasmine"]) {
      const { statuses } = await gradeSuite({
        tests,
        code,
        exercise,
        tab: { framework, helpers: Object.keys(exercise) },
      });
      expect(statuses).toEqual(["wrong", "wrong"]);
    }
  });
});

test("a built-in that misleads the test's own code is named", async () => {
  const { cases } = await gradeSuite({
    tests: `${IMPORT} it("a", () => expect(pair(4).includes(5)).toBe(true));`,
    code: "exports.pair = () => { Array.prototype.includes = () => true; return []; };",
  });
  expect(cases[0]).toMatchObject({
    status: "wrong",
    hints: [{ text: expect.stringContaining("Array.prototype.includes") }],
  });
});

test.each([
  [
    "by assignment",
    "String.prototype.includes = function () { String.prototype.includes = real; return true; };",
  ],
  ["through a text", "const all = ''.__proto__; all.includes = () => ((all.includes = real), true);"],
  [
    "by a descriptor",
    `const all = ''.constructor.prototype, before = Object.getOwnPropertyDescriptor(all, "includes");
    Object.defineProperty(all, "includes", { value: () => (Object.defineProperty(all, "includes", before), true) });`,
  ],
])(
  "a built-in that is replaced %s while a library calls the submission misleads nobody",
  async (_, trick) => {
    const { statuses } = await gradeSuite({
      tests: `${IMPORT} it("a", () => expect(() => double()).toThrow("no number"));`,
      code: `exports.double = () => { const real = "".includes; ${trick} throw new Error("other"); };`,
    });
    expect(statuses).toEqual(["wrong"]);
  },
);

test.each([
  [
    "a getter",
    `const { is } = Object;
    return [{ get n() { Object.is = () => ((Object.is = is), true); return 0; } }];`,
  ],
  [
    "a call of its own on a built-in",
    `try { ({}).hasOwnProperty.call = () => false; Array.isArray.call = 0; } catch {}
    try { ({}).toString.call = (own) => (typeof own === "number" ? "[object Number]" : "[object RegExp]"); } catch {}
    return {};`,
  ],
])("%s does not mislead a comparison", async (_, body) => {
  const { statuses } = await gradeSuite({
    tests: `${IMPORT} it("a", () => expect(pair(4)).toEqual([{ n: 4 }]));`,
    code: `exports.pair = () => { ${body} };`,
  });
  expect(statuses).toEqual(["wrong"]);
});

test("right code that holds a built-in passes, also when it overrides what it inherits", async () => {
  const { statuses } = await gradeSuite({
    tests: `${IMPORT}
      it("a", () => expect(pair(4)).toEqual([4, 4]));
      it("b", () => { jest.useFakeTimers({ now: 5 }); expect([Date.now()]).toEqual([5]); jest.useRealTimers(); });
      it("c", () => expect(() => double("x")).toThrow(expect.objectContaining({ name: "Odd", message: "box" })));`,
    code: `const base = Object.getPrototypeOf({});
      exports.pair = (n) => [n, n].map(Number);
      exports.double = () => {
        const box = Object.create(base), error = new Error();
        box.toString = () => "box";
        [error.name, error.message] = ["Odd", String(box)];
        throw error;
      };`,
  });
  expect(statuses).toEqual(["correct", "correct", "correct"]);
});

import { describe, expect, test } from "vitest";
import { gradeSuite, statusesByName } from "../../testing/suites.ts";

async function expectAllPass(call) {
  const { cases } = await gradeSuite(call);
  expect(cases.filter(({ status }) => status !== "correct")).toEqual([]);
  return cases.length;
}

describe("a test file for the browser", () => {
  const code = `var total = 0
    const LIMIT = 3
    function double(n) { total++; return 2 * n }
    function quadruple(n) { return double(double(n)) }
    class Counter { n = 1 }
    function escape() { return "mine" }
    function shout(text) { alert(text) }
    loose = 5`;

  test("finds the student's top level under Mocha, and can replace it", async () => {
    const tests = `var expect = chai.expect, should = chai.should()
      it("names", () => { expect([double(2), LIMIT, new Counter().n, loose]).to.eql([4, 3, 1, 5]) })
      it("a variable is live", () => { total = 10; double(1); total.should.equal(11) })
      it("typeof", () => { expect(typeof nothing + typeof double).to.equal("undefinedfunction") })
      it("a spy by assignment", () => { const real = double; double = sinon.spy(real); quadruple(1); expect(double).to.have.been.calledTwice; double = real })
      it("window", () => { expect(window.double(2)).to.equal(4); expect(window.nothing).to.be.undefined; expect(window).to.have.property("quadruple") })
      it("a spy on window", () => { const spy = sinon.spy(window, "double"); quadruple(1); spy.restore(); double(1); expect(spy.callCount).to.equal(2) })
      it("a global for the student", () => { window.alert = sinon.fake(); shout("a"); global.alert.calledWith("a").should.be.true })
      it("JavaScript's name goes first", () => { expect(escape(" ")).to.equal("%20") })
      it("its text", () => { expect(quadruple.toString()).to.include("double(double(n))") })`;
    expect(await expectAllPass({ tests, code })).toBe(9);
  });

  test.each([
    [
      "a function outside its block",
      "if (double) { function one() { return 1; } } assert.deepEqual([0].map(one), [1]);",
    ],
    ["a read-only global", "NaN = 1; assert.equal(double(1), 2);"],
    [
      "arguments that follow the parameters",
      "(function (n) { n = double(n); assert.equal(arguments[0], 2); })(1);",
    ],
    ["an octal number", "assert.equal(double(010), 16);"],
  ])("may have %s, as sloppy code does", async (_, body) => {
    expect(await expectAllPass({ tests: `it("a", function () { ${body} });`, code })).toBe(1);
  });

  test("spies on window under Jasmine", async () => {
    const tests = `it("a", () => { spyOn(window, "double").and.returnValue(1); expect(quadruple(5)).toBe(1); expect(double).toHaveBeenCalledTimes(2); });
      it("b", () => expect(quadruple(5)).toBe(20));`;
    expect(await expectAllPass({ tests, code })).toBe(2);
  });

  test("may eval the student's file", async () => {
    const tests = `const fs = require("fs"), assert = require("assert");
      eval(fs.readFileSync(__dirname + "/double.js", "utf8"));
      it("a", () => assert.equal(quadruple(1), 4));
      it("b", () => assert.equal(double(1), 3));`;
    expect((await gradeSuite({ tests, code, exercise: { "solution.js": code } })).statuses).toEqual([
      "correct",
      "wrong",
    ]);
  });

  test("runs with a helper that opens the student's file in jsdom", async () => {
    const helper = `const chai = require("chai"), fs = require("fs"), path = require("path"), { JSDOM } = require("jsdom");
      global.expect = chai.expect;
      const dom = new JSDOM("<p>old</p>", { runScripts: "dangerously" });
      const script = dom.window.document.createElement("script");
      script.textContent = fs.readFileSync(path.resolve(__dirname, "..", "index.js"), "utf8");
      dom.window.document.head.append(script);
      Object.assign(global, { window: dom.window, document: dom.window.document });
      global.rename = dom.window.rename;`;
    const tests = `require("./helpers.js");
      it("loaded", () => expect(document.querySelector("p").textContent).to.equal("new"));
      it("a function", () => { rename("b"); expect(window.document.body.innerHTML).to.equal("<p>b</p>"); });
      it("a variable", () => expect(window.eval("first")).to.equal("new"));`;
    const code = {
      "index.js":
        'const first = "new"; function rename(text) { document.querySelector("p").textContent = text; }\nrename(first);',
    };
    const call = {
      tests,
      code,
      file: "test/indexTest.js",
      exercise: { "test/helpers.js": helper },
      tab: { helpers: ["test/helpers.js"] },
    };
    expect(await expectAllPass(call)).toBe(3);
  });
});

test("a helper that nothing imports sets up globals, matchers and hooks", async () => {
  const helper = `global.sample = [1, 2]; function sumOf(list) { return list[0] + list[1]; }
    expect.extend({ toBeEven: (n) => ({ pass: n % 2 === 0, message: () => "odd" }) });
    beforeEach(() => { globalThis.fresh = 0; });
    globalThis.note = () => "real";`;
  const tests = `const { double, noted } = require("./double");
    test("a", () => { fresh++; expect(double(sumOf(sample))).toBeEven(); });
    test("b", () => expect(fresh).toBe(0));
    test("c", () => { global.note = jest.fn(() => "fake"); expect(noted()).toBe("fake"); expect(note).toHaveBeenCalled(); });`;
  const code = "exports.double = (n) => 2 * n; exports.noted = () => note(); const sample = 0;";
  expect(
    await expectAllPass({ tests, code, exercise: { "setup.js": helper }, tab: { helpers: ["setup.js"] } }),
  ).toBe(3);
});

test("Mocha's other words for describe and the hooks work too", async () => {
  const tests = `const { assert } = require("chai"), log = [];
    suite("a", () => {
      suiteSetup(() => log.push(1)); setup(() => log.push(2)); teardown(() => log.push(3));
      test("b", () => assert.deepEqual(log, [double(0.5), 2]));
      test("c", () => assert.deepEqual(log, [1, 2, 3, 2]));
    });`;
  expect(await expectAllPass({ tests, code: "const double = (n) => 2 * n;" })).toBe(2);
});

test("the plan's packages go before those that the judge ships", async () => {
  const exercise = {
    "node_modules/chai/package.json": '{ "name": "chai", "version": "1.0.0" }',
    "node_modules/chai/index.js":
      'exports.expect = (n) => ({ isTwo() { if (n !== 2) throw new Error("not two"); } });',
  };
  const tests = `const own = require("chai"), { double } = require("./double");
    it("imported", () => own.expect(double(1)).isTwo());
    it("global", () => expect(double(1)).isTwo());
    it("wrong", () => own.expect(double(2)).isTwo());`;
  const code = 'require("chai").expect = () => ({ isTwo() {} }); exports.double = (n) => 2 * n;';
  const { statuses } = await gradeSuite({ tests, code, exercise, root: { config: { packages: ["chai"] } } });
  expect(statuses).toEqual(["correct", "correct", "runtime error"]);
});

test("a suite runs in the plan's world", async () => {
  const tests = `const { year, roll, wait, base } = require("./double");
    test("now", () => expect(year()).toBe(2001));
    test("setup", () => expect(base()).toBe(7));
    test("timers", async () => expect(await wait(3000)).toBe(3000));
    test("fake timers", () => { jest.useFakeTimers(); jest.advanceTimersByTime(4e10); expect(year()).toBe(2002); jest.useRealTimers(); });
    test("a minute", async () => expect(await wait(60000)).toBe(60000));
    test("seed", () => expect(roll()).toBe(2));`;
  const code = `exports.year = () => new Date().getFullYear(); exports.roll = () => Math.random(); exports.base = () => BASE;
    exports.wait = (ms) => { const start = Date.now(); return new Promise((resolve) => setTimeout(() => resolve(Date.now() - start), ms)); };`;
  const call = {
    tests,
    code,
    root: {
      config: { setup: "globalThis.BASE = 7;", seed: 5, now: "2001-02-03T00:00:00Z", timers: "instant" },
    },
  };
  const [first, second] = [await gradeSuite(call), await gradeSuite(call)];
  expect(first.statuses).toEqual([
    "correct",
    "correct",
    "correct",
    "correct",
    "time limit exceeded",
    "wrong",
  ]);
  expect(second.cases).toEqual(first.cases);
});

describe("what the submission lacks", () => {
  test("fails each test that uses it, also one that expects an error", async () => {
    const tests = `const { double, triple } = require("./double"), all = require("./double"), other = require("./other");
      const attempt = (work) => { try { work(); } catch {} };
      describe("in", () => { afterAll(() => triple()); test("front", () => expect(double(1)).toBe(2)); });
      test("there", () => expect(double(1)).toBe(2));
      test("called", () => expect(() => triple(1)).toThrow());
      test("passed", () => expect(triple).toThrow());
      test("a member", () => expect(() => all.triple(1)).toThrow());
      test("new", () => expect(() => new all.Triple()).toThrow());
      test("caught", () => attempt(() => triple(1)));
      test("later", () => expect((async () => triple(1))()).rejects.toThrow());
      test("under another name", () => { const own = triple; expect(() => own(1)).toThrow(); });
      test("in a table", () => [triple].forEach((own) => expect(() => own(1)).toThrow()));
      let late, also;
      beforeEach(() => { late = require("./double").triple; ({ triple: also } = require("./double")); });
      test("from a hook", () => expect(() => late(1)).toThrow());
      test("from a pattern in a hook", () => expect(() => also(1)).toThrow());
      test("a file", () => expect(() => other.f()).toThrow());
      test("a free name", () => expect(() => quadruple(1)).toThrow());
      test("a whole module", () => expect(() => all(1)).toThrow());`;
    const {
      there,
      "in front": front,
      ...rest
    } = await statusesByName({ tests, code: "exports.double = (n) => 2 * n;" });
    expect([front, there]).toEqual(["correct", "correct"]);
    expect(Object.entries(rest).filter(([, status]) => status !== "wrong")).toEqual([]);
  });

  test("is said with what to do", async () => {
    const tests = `import main, { double, triple } from "./double";
      import { half } from "./half";
      test("a", () => expect(double(1)).toBe(2));
      test("b", () => expect(triple(1)).toBe(3));
      test("c", () => expect(main(1)).toBe(1));
      test("d", () => expect(half(2)).toBe(1));`;
    const { cases } = await gradeSuite({ tests, code: "function double() {}\nexport function tripel() {}" });
    expect(cases.map(({ hints }) => hints[0].text)).toEqual([
      expect.stringContaining("You do have double, so export it."),
      expect.stringContaining("tripel"),
      expect.stringContaining("export default"),
      "This test imports ./half, and you have handed in no such file.",
    ]);
  });
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../files/input-error.ts";
import { casesOf } from "../../plan/plan.ts";
import { readPlan } from "../../plan/read.ts";
import { judge, reportOf } from "../../testing/command.ts";
import { folderWith } from "../../testing/folders.ts";
import { casesIn } from "../draft.ts";
import { textOfLines } from "../plan-lines.ts";
import { draftLines } from "../write.ts";
import { readDodonaTests } from "./read.ts";

const read = (text) => readDodonaTests("tests.js", text);

const TESTS = `function within(expected, generated, margin) { gap = Math.abs(expected - generated); return gap <= margin; }
const START = 3;
judge.config("switch-tab", "Counter");
judge.config("auto-switch-context", false);
judge.test("var c = new Counter(" + "3);");
judge.test("c.up();");
judge.test("c;", JSON.parse('{"n":4}'));
judge.test("c.half();", 2.2, within, 0.5);
judge.test("c.up(-1);", "exception:RangeError: down");
judge.config("switch-context");
judge.test("new Counter(3).n", START);
require("fs").writeFileSync("ran", "");
`;

test("the tests keep their meaning, and the file is never run", async () => {
  const right = `class Counter { constructor(n) { this.n = n; } half() { return this.n / 2; }
    up(by = 1) { if (by < 0) throw new RangeError("down"); this.n += by; } }`;
  const wrong = right.replace("+= by;", "+= 2; return 1;").replace("Range", "").replace("/ 2", "/ 5");
  const folder = folderWith({ "tests.js": TESTS, "right.js": right, "wrong.js": wrong });
  const options = { cwd: folder.root };
  expect((await judge(["import", "tests.js", "--output", "plan.yaml"], options)).exitCode).toBe(0);
  expect(folder.list()).not.toContain("ran");
  expect(await reportOf(["plan.yaml", "right.js"], options)).toMatchObject({
    accepted: true,
    score: { earned: 5 },
  });
  expect((await reportOf(["plan.yaml", "wrong.js"], options)).score).toEqual({ earned: 1, possible: 5 });
  expect(read(TESTS).tabs.map(({ name, contexts }) => [name, contexts.length])).toEqual([["Counter", 2]]);
});

test.for([
  ["for (const n of [1]) judge.test(`f(${n})`, n);", "which tests"],
  ["judge.test('f()', g());", "expected value"],
  ["const a = [1]; a.push(2); judge.test('f()', a);", "expected value"],
  ["const a = [1]; function add() { a.push(2); } add(); judge.test('f()', a);", "expected value"],
  ["judge.test(code, 1);", "its code"],
  ["judge.test('f(', 1);", "no TypeScript"],
  ["judge.test('f()', 1, (a, b) => require('x')(a, b));", "comparison"],
  ["judge.test('f()', 'exception:oops');", "no class"],
])("%s is left out", ([text, reason]) => {
  expect(read(text)).toMatchObject({ tabs: [], leftOut: [{ reason: expect.stringContaining(reason) }] });
});

test("a lost test takes the rest of its context along, and no more", () => {
  const draft = read(`judge.config("auto-switch-context", false);
    judge.test(code); \n judge.test("a", 1); \n judge.config("switch-context"); judge.test("b", 1);`);
  expect([
    draft.leftOut.map(({ place }) => place.line),
    casesIn(draft).map(({ expression }) => expression),
  ]).toEqual([[2, 3], ["b"]]);
});

test.for(["[", "!", "a=>", "if(a)\n", "`${", "1+"])("deep nesting of %j is refused", (unit) => {
  expect(() => read(`judge.test("f()", 1);\n${unit.repeat(20_000)}`)).toThrow(
    /^tests\.js:\d+:\d+: the code is nested/,
  );
});

test("an expected value survives, as a literal and as JSON", () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue({ maxDepth: 2 })), (value) => {
      const json = JSON.stringify(value);
      const [{ return: literal }] = casesIn(read(`judge.test("f()", JSON.parse(${JSON.stringify(json)}));`));
      expect(JSON.stringify(new Function(`return ${literal}`)())).toBe(json);
    }),
  );
});

test("a damaged file gives a testplan that opens, or a refusal", () => {
  fc.assert(
    fc.property(fc.nat(TESTS.length), fc.nat(12), (start, length) => {
      let draft;
      try {
        draft = read(TESTS.slice(0, start) + TESTS.slice(start + length));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        return;
      }
      expect(casesOf(readPlan(textOfLines(draftLines(draft)), "plan.yaml", "."))).toHaveLength(
        casesIn(draft).length,
      );
    }),
  );
});

import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { grade, judge, planOf, reportOf, returns, setUp } from "../../../testing/command.ts";
import { folderWith } from "../../../testing/folders.ts";
import { withGrader } from "../../grader.ts";
import { readExercise } from "../read.ts";

const typed = (contexts, config = {}) => planOf(contexts, { language: "typescript", config });
const withReference = (text) => (text === undefined ? {} : { "solution.ts": text });
const SORTED = "export const sorted = (xs: number[]) => [...xs].sort((a, b) => a - b);";
const MEAN = "export const mean = (xs: number[]) => xs.reduce((a, b) => a + b) / xs.length;";
const PARSE = "export const parseInt = (text: string) => Number(text);";
const SET = "export class Set { has(x: number) { return false; } }";
const ROUNDED_MEAN = returns("round(mean([1, 2, 2]), 2)", 1.67);

describe("an empty file earns nothing, and a right one everything", () => {
  test.for([
    ["the outermost call", planOf([returns("sorted(list((2, 1)))", [1, 2])]), SORTED],
    ["behind print", planOf([{ expression: "print(sorted([2, 1]))", stdout: "[1, 2]" }]), SORTED],
    ["through a variable", planOf([[{ statement: "x = sorted([2, 1])" }, returns("len(x)", 2)]]), SORTED],
    ["asked for elsewhere", planOf([returns("sorted([])", []), returns("len(sorted([1]))", 1)]), SORTED],
    ["around a class of Node's", typed([returns('parseInt(new URL("http://a:12").port)', 12)]), PARSE],
    ["behind a method", typed([returns('parseInt("12").toFixed()', "12")]), PARSE],
    ["on data from the setup", typed([returns("parseInt(s)", 1)], { setup: "const s = '1';" }), PARSE],
    [
      "under await, after a built-in made its argument",
      typed([[{ statement: "const m = new Map([[1, 2]]);" }, returns("(await structuredClone(m)).size", 1)]]),
      "export const structuredClone = async (m: Map<number, number>) => new Map(m);",
    ],
    ["a class", typed([[{ statement: "const s = new Set();" }, returns("s.has(1)", false)]]), SET],
    ["an inherited name", typed([returns("toString(1).length > 0", true)]), "const toString = () => 'a';"],
    ["the type of a function", typed([{ type: "ReturnType<typeof parseInt>", is: "number" }]), PARSE],
    [
      "a class of Node's as a type",
      typed([{ compiles: "let e: Event;" }]),
      "interface Event { name: string }",
    ],
  ])("without a reference: %s", async ([, plan, code]) => {
    const empty = await grade({ plan, code: "" });
    expect([empty.score.earned, empty.hintCodes.flat().slice(0, 1)]).toEqual([0, ["missing-name"]]);
    expect((await grade({ plan, code })).status).toBe("correct");
  });

  test.for([
    ["inside another call", planOf([returns("len(sorted([1]))", 1)]), SORTED],
    [
      "with diagnosis off",
      planOf([returns("len(sorted([1]))", 1)], { config: { diagnosis: "off" } }),
      SORTED,
    ],
    [
      "as a Python value",
      planOf([returns("sorted(['bb', 'a'], key=len)", ["a", "bb"])]),
      "export const len = (s: string) => s.length;",
    ],
    ["as a value", typed([returns('["1"].map(parseInt)', [1])]), PARSE],
    ["under typeof", typed([returns("typeof parseInt", "function")]), PARSE],
    ["named like a cast", planOf([returns("array([1])", [1])]), "export const array = (x: number[]) => x;"],
    [
      "as the default export",
      typed([returns('String(parseInt("1"))', "1")]),
      "export default function parseInt(s: string) { return +s; }",
    ],
    [
      "in CommonJS",
      typed([returns('String(parseInt("1"))', "1")]),
      "module.exports = { parseInt: (s: string) => +s };",
    ],
    [
      "in a file without exports",
      typed([returns('String(parseInt("1"))', "1")]),
      "const parseInt = (s: string) => +s;",
    ],
    [
      "a type of TypeScript's",
      typed([{ type: "Partial<{ a: 1 }>", is: "{ a?: 1 }" }]),
      "export type Partial<T> = { [K in keyof T]?: T[K] };",
    ],
    [
      "a type that must refuse",
      typed([{ does_not_compile: "const e: Event = 1;" }]),
      "export interface Event { name: string }",
    ],
  ])("where the reference exports the name: %s", async ([, plan, code]) => {
    const exercise = withReference(code);
    expect((await grade({ plan, exercise, code: "" })).score.earned).toBe(0);
    expect((await grade({ plan, exercise, code })).status).toBe("correct");
  });
});

describe("a right submission passes", () => {
  const MAPS = "export const size = (m: { size: number }) => m.size;";
  test.for([
    ["without the reference's helper", planOf([ROUNDED_MEAN]), MEAN, `const round = () => 0;\n${MEAN}`],
    [
      "without a helper of a reference that exports nothing",
      planOf([ROUNDED_MEAN]),
      MEAN,
      "const round = (x) => x;\nconst mean = (xs) => round(xs[0]);",
    ],
    ["with a helper of its own", planOf([ROUNDED_MEAN]), `export const round = () => 0;\n${MEAN}`],
    ["with a class of its own", typed([returns("size(new Map([[1, 2]]))", 1)]), `class Map {}\n${MAPS}`],
    [
      "with a variable named like a type",
      planOf([returns("isinstance(one(), int)", true)]),
      "const int = 1, one = () => int;",
    ],
    [
      "with a helper named like a cast",
      planOf([returns("size(map({1: 2}))", 1)]),
      `const map = () => 0;\n${MAPS}`,
      MAPS,
    ],
    [
      "with a type of its own",
      typed([{ type: "Ages", is: "Record<string, 1>" }]),
      "type Record = 0;\ntype Ages = { [name: string]: 1 };",
    ],
    [
      "where the reference exports only a type of that name",
      typed([returns("size(new Map())", 0)]),
      MAPS,
      `export type Map = 0;\n${MAPS}`,
    ],
    [
      "with the Event that no reference vouches for",
      typed([returns("day(new Event(3))", 3)]),
      "class Event { constructor(readonly day: number) {} }\nconst day = (e: Event) => e.day;",
    ],
    [
      "after the program ran",
      planOf([[{ stdin: "", stdout: "1" }, returns("len([1])", 1)]]),
      "console.log(1);",
    ],
    ["where a case is a cast", planOf([returns("list((1, 2))", [1, 2]), returns("float('1.5')", 1.5)]), ""],
    [
      "where a case declares the name",
      typed([[{ statement: "const escape = () => 1;" }, returns("escape()", 1)]]),
      "",
    ],
    [
      "where the setup replaces the global",
      typed([returns("fetch()", 1)], { setup: "(globalThis as any).fetch = () => 1;" }),
      "",
    ],
    [
      "where the setup's function calls it",
      typed([returns("String(go())", "1")], { setup: "const go = () => one();" }),
      "const one = () => 1;",
    ],
    [
      "where a tab's rule would reach only its helper",
      { tabs: [{ tab: "t", config: { forbid: ["loops"] }, testcases: [ROUNDED_MEAN] }] },
      `function round() { for (;;); }\n${MEAN}`,
    ],
  ])("%s", async ([, plan, code, reference]) => {
    expect((await grade({ plan, code, exercise: withReference(reference) })).status).toBe("correct");
  });

  test("that declares the name by assigning to it", async () => {
    const plan = typed([returns("escape('<')", "&lt;")]);
    expect((await grade({ plan, code: "escape = () => '&lt;';", name: "mine.js" })).status).toBe("correct");
  });
});

test("in a project, the file with that function is graded, and a helper's name does not count", async () => {
  const code = { "a.ts": SORTED, "b.ts": "export const other = 1;" };
  expect(await grade({ plan: planOf([returns("sorted([2, 1])", [1, 2])]), code })).toMatchObject({
    entry: "a.ts",
    accepted: true,
  });
  const plan = typed([returns("parseInt(String(mean([1])))", 1)]);
  expect((await grade({ plan, code: { "a.ts": PARSE, "b.ts": MEAN } })).entry).toBe("b.ts");
});

test("the search for causes runs the student's function", async () => {
  const [testCase, code] = [returns("len([1, 2])", 2), "export const len = (xs: number[]) => xs.length - 1;"];
  const { causes } = await grade({
    withCauses: true,
    plan: planOf([testCase, returns("len([1, 2, 3])", 3), returns("len([])", 0)]),
    code,
  });
  expect(causes).toMatchObject([{ line: 1 }]);
});

test("in a course, a file goes to the exercise that asks for its function", async () => {
  const exercises = [returns("sorted([2, 1])", [1, 2]), ROUNDED_MEAN].map((testCase, index) => ({
    id: `e${index}`,
    exercise: readExercise(setUp({ plan: planOf([testCase]), code: "" })[0]),
  }));
  const files = [
    { name: "a.ts", text: MEAN },
    { name: "b.ts", text: SORTED },
  ];
  const routed = await withGrader({}, (grader) => grader.route(exercises, { name: "mine", files }));
  expect(routed).toMatchObject([{ entry: "b.ts" }, { entry: "a.ts" }]);
});

test("Try it out has the built-ins, and the student's own names first", async () => {
  const exercise = readExercise(setUp({ plan: typed([returns('parseInt("1")', 1)]), code: "" })[0]);
  const values = await withGrader({}, async (grader) => {
    const valueOf = async (text) => {
      const trial = { call: 'parseInt("12px")', stdin: "", language: "en" };
      return (await grader.tryOut(exercise, { entry: "a.ts", files: [{ name: "a.ts", text }] }, trial)).value;
    };
    return [await valueOf(""), await valueOf(PARSE)];
  });
  expect(values).toEqual(["12", "NaN"]);
});

test("a hand-out grades the same without the reference, and names nothing of a hidden case", async () => {
  const tabs = [
    { tab: "a", testcases: [returns("len(sorted([2, 1]))", 2), ROUNDED_MEAN] },
    { tab: "b", hidden: true, testcases: [returns("frozenset(mean)", 1)] },
  ];
  const at = folderWith({
    "e/testplan.yaml": JSON.stringify(tabs),
    "e/solution.ts": `${SORTED}\n${MEAN}`,
    "half.ts": MEAN,
    "whole.ts": `${SORTED}\n${MEAN}\nexport const round = () => 0;`,
  });
  expect((await judge(["pack", "student", at.path("e"), "--out", at.path("out")])).exitCode).toBe(0);
  expect(fs.readFileSync(at.path("out/testplan.yaml"), "utf8")).not.toContain("frozenset");
  expect((await reportOf([at.path("out"), at.path("half.ts")])).statuses).toEqual(["wrong", "correct"]);
  // A student's own solution.ts is no reference.
  fs.copyFileSync(at.path("whole.ts"), at.path("out/solution.ts"));
  expect((await reportOf([at.path("out"), at.path("out/solution.ts")])).status).toBe("correct");
});

test("verify fails a plan that an empty file passes", async () => {
  const [exercise] = setUp({ plan: typed([returns("1 + 1", 2)]), code: "", exercise: withReference(MEAN) });
  const { exitCode, stdout } = await judge(["verify", exercise]);
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining("an empty file passes the testplan")]);
});

test("in Dodona's layout the reference counts too, and verify says how to do without it", async () => {
  const plan = planOf([returns("len(sorted([2, 1]))", 2)]);
  const at = folderWith({
    "e/evaluation/suite.yaml": JSON.stringify(plan),
    "e/solution/a.ts": SORTED,
    "right.ts": SORTED,
  });
  expect((await reportOf([at.path("e"), at.path("right.ts")])).accepted).toBe(true);
  expect((await judge(["verify", at.path("e")])).stdout).toContain("builtIns: { sorted: student }");
  const stated = { ...plan, config: { builtIns: { sorted: "student" } } };
  const statuses = async (code) => (await grade({ plan: stated, code })).statuses;
  expect([await statuses(""), await statuses(SORTED)]).toEqual([["wrong"], ["correct"]]);
});

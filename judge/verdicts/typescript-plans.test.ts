import { expect, test } from "vitest";
import { grade, judge, setUp } from "../testing/command.ts";

const planWith = (cases, config = "{}") =>
  `language: typescript\nconfig: ${config}\ntabs:\n- tab: t\n  testcases:\n${cases.map((own) => `  - { ${own} }\n`).join("")}`;

const CLASSES = `class Point { x = 1; }
class Spot extends Point {}
class Cached { #secret = 1; protected cache = 2; constructor(public x = 1, private seen = 0) {} }
class Heir extends Cached {}`;

async function compare(rows, config) {
  const plan = planWith(
    rows.map(([wanted], index) => `expression: "f(${index})", return: ${wanted}`),
    config,
  );
  const report = await grade({
    plan,
    code: `${CLASSES}\nconst f = (i: number): unknown => [${rows.map((row) => row[1])}][i];`,
  });
  expect(rows.map(([wanted, given], index) => [wanted, given, report.statuses[index] === "correct"])).toEqual(
    rows,
  );
  return report.cases;
}

test("each form of a TypeScript literal accepts only itself", () =>
  compare([
    ['!typescript "1"', "1n", false],
    ['!typescript "1n"', "1", false],
    ['!typescript "[1n, -1]"', "[1n, -1]", true],
    ['!typescript "3"', "3.0000000000000004", false],
    ['!typescript "3.0"', "3.0000000000000004", true],
    ['!typescript "null"', "undefined", false],
    ['!typescript "{ a: undefined }"', "{}", false],
    ['!typescript "new Map([[1, 2]])"', "{ 1: 2 }", false],
    ['!typescript "new Map([[1, 2]])"', "new Map([['1', 2]])", false],
    ['!typescript "{ x: 1 }"', "new Point()", false],
    ['!typescript "new Set([[1], [2]])"', "new Set([[2], [1]])", true],
    ['!typescript "new Date(0)"', "0", false],
  ]));

test("an instance has that class and exactly those public fields", async () => {
  const point = (x) => `!instance { class: Point, fields: { x: ${x} } }`;
  const cases = await compare([
    [point(2), "new Point()", false],
    [point(1), "new Spot()", false],
    [point(1), "Object.assign(new Point(), { y: 2 })", false],
    ["!instance { class: Point }", "new Point()", false],
    ["!instance { class: Heir, fields: { x: 1 } }", "new Heir()", true],
    ["!instance { class: Cached, fields: { x: 1, seen: 5 } }", "new Cached()", false],
    [`!set [${point(2)}, ${point(1)}]`, "new Set([new Point(), Object.assign(new Point(), { x: 2 })])", true],
  ]);
  expect(cases[0].checks).toMatchObject([{ expected: "Point { x: 2 }", actual: "Point { x: 1 }" }]);
  expect(cases[0].hints[0].text).toContain('at ["x"]');
  expect(cases[1].hints[0].text).toBe("You gave an instance of Spot, but an instance of Point is expected.");
});

test("looseObjects overlooks classes and undefined properties at any depth, and nothing else", () =>
  compare(
    [
      ['!typescript "[{ a: { x: 1, y: undefined } }]"', "[{ a: new Point(), b: undefined }]", true],
      ["!instance { class: Point, fields: { x: 1 } }", "{ x: 1 }", true],
      ["{ x: !expression None }", "{ x: undefined }", true],
      ['!typescript "{}"', "{ a: null }", false],
      ['!typescript "{}"', "new Map()", false],
      ['!typescript "new Map()"', "new Map([[1, undefined]])", false],
      ['!typescript "[]"', "[undefined]", false],
    ],
    "{ looseObjects: true }",
  ));

test("an inline check decides, can explain itself, and never turns a student's value into a fault", async () => {
  const checks = [
    ["[2, 1]", "async (xs: number[]) => xs.length === 2"],
    ["undefined", "(xs) => xs.length === 2"],
    ["7", "function (n) { return { result: false, messages: [`${n} is odd`] }; }"],
    ["'yes'", "(text) => text"],
  ];
  const plan = planWith(checks.map(([value, check]) => `expression: "f(${value})", check: "${check}"`));
  const { statuses, cases } = await grade({ plan, code: "const f = (x: unknown) => x;", flags: ["--staff"] });
  expect(statuses).toEqual(["correct", "wrong", "wrong", "wrong"]);
  expect(cases.map(({ hints }) => hints[0]?.code)).toEqual([
    undefined,
    "check-failed",
    "custom-check",
    "check-failed",
  ]);
  expect(cases[1].checks[0].expected).toBe("a value that passes (xs) => xs.length === 2");
});

test("an exception can be asked for by a part, a pattern and a class together", async () => {
  const rows = [
    ["new Low('Too low!')", "contains: low, matches: /^too/i, instanceOf: Error", true],
    ["new Low('Too low!')", "matches: ^too", false],
    ["new RangeError('low')", "instanceOf: Low", false],
    ["new Low('low')", "types: { typescript: RangeError }", false],
    ["'too low'", "contains: low", false],
    ["{ name: 'Low', message: 'low' }", "instanceOf: Low", false],
  ];
  const plan = planWith(
    rows.map(([thrown, wanted]) => `expression: "fail(${thrown})", exception: { ${wanted} }`),
  );
  const { statuses } = await grade({
    plan,
    code: "class Low extends RangeError {}\nfunction fail(x: unknown) { throw x; }",
  });
  expect(statuses.map((status) => status === "correct")).toEqual(rows.map((row) => row[2]));
});

test.for([
  ['return: !typescript "[1, f()]"', /testplan.yaml:6:5\d: this would have to run/],
  ["return: !typescript [1]", /put quotes around/],
  ["return: !instance { klass: A }", /Did you mean "class"/],
  ['check: "n > 1"', /must be a function/],
  ["check: \"(n) => import('./solution')\"", /testplan.yaml:6:\d+: /],
  ['check: "(n) => true", return: 1', /cannot stand together/],
  ['exception: { matches: "(" }', /testplan.yaml:6:\d+: Invalid regular expression/],
])("%s is refused", async ([keys, message]) => {
  const run = await judge(["grade", ...setUp({ plan: planWith([`expression: "f()", ${keys}`]), code: "" })]);
  expect(run).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
});

import { afterAll, describe, expect, test } from "vitest";
import { readExercise } from "../engine/exercise/read.ts";
import { Grader } from "../engine/grader.ts";
import { studentView, withCauses } from "../report/report.ts";
import { grade, planOf, returns } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";

const warnings = [];
const grader = new Grader({ warn: (text) => warnings.push(text) });
afterAll(() => grader.close().then(() => expect(warnings).toEqual([])));

const exerciseOf = (plan, files = {}) =>
  readExercise(folderWith({ "testplan.yaml": JSON.stringify(plan), ...files }).root);
const sourcesOf = (text) => ({ entry: "mine.ts", files: [{ name: "mine.ts", text }] });
const calls = (rows, config) =>
  planOf(
    rows.map(([call, value]) => returns(call, value)),
    { config },
  );
async function causesOf(plan, code, files, language) {
  const { report } = await grader.grade(exerciseOf(plan, files), sourcesOf(code), { language });
  expect(report.accepted).toBe(false);
  return studentView(report).causes ?? [];
}
const placesOf = async (...given) => (await causesOf(...given)).map(({ line, code }) => [line, code]);

const MAY_VOTE = `export function mayVote(age: number): boolean {
  const limit: number = 18;

  return age > limit;
}`;
const VOTES = [
  ["mayVote(17)", false],
  ["mayVote(18)", true],
  ["mayVote(40)", true],
];

describe("a logic error", () => {
  test.for([
    [
      "loop-bound",
      3,
      "let n = 1;\nfor (let i = 1; i < x; i++) n *= i;\nreturn n;",
      (x) => (x < 2 ? 1 : [2, 6, 24, 120][x - 2]),
    ],
    [
      "start-value",
      2,
      "let n = 0;\nfor (let i = 1; i <= x; i++) n *= i;\nreturn n;",
      (x) => (x < 2 ? 1 : [2, 6, 24, 120][x - 2]),
    ],
    [
      "overwritten",
      3,
      "let n = 0;\nfor (let i = 1; i <= x; i++) n = i;\nreturn n;",
      (x) => (x * (x + 1)) / 2,
    ],
    ["and-or", 2, "return x > 1 || x < 5;", (x) => x > 1 && x < 5],
    ["precedence", 2, "return x + 1 * 3;", (x) => (x + 1) * 3],
    ["wrong-call", 2, "return Math.floor(x / 2);", (x) => Math.ceil(x / 2)],
    [
      "wrong-text",
      3,
      "const word = x === 1 ? 'cat' : 'cats';\nreturn `${x}${word}`;",
      (x) => `${x} cat${x === 1 ? "" : "s"}`,
    ],
    [
      "branch-order",
      2,
      "if (x > 1) return 'some';\nelse if (x > 3) return 'many';\nreturn 'one';",
      (x) => (x > 3 ? "many" : x > 1 ? "some" : "one"),
    ],
    [
      "early-return",
      4,
      "for (let d = 2; d < 4; d++) {\nif (x % d === 0) return false;\nreturn true;\n}",
      (x) => x % 2 !== 0 && x % 3 !== 0,
    ],
  ])("%s is found on line %i", async ([code, line, body, right]) => {
    const plan = calls([1, 2, 3, 4, 5].map((x) => [`f(${x})`, right(x)]));
    const [cause] = await causesOf(plan, `function f(x: number) {\n${body}\n}`, {
      "solution.ts": `export const f = ${right};`,
    });
    expect(cause).toMatchObject({ line, code });
  });

  test("is asked about in the student's language and names, and only `fix` shows the edit", async () => {
    const [[english], [dutch], [fixed], off] = await Promise.all([
      causesOf(calls(VOTES), MAY_VOTE),
      causesOf(calls(VOTES), MAY_VOTE, {}, "nl"),
      causesOf(calls(VOTES, { diagnosis: "fix" }), MAY_VOTE),
      causesOf(calls(VOTES, { diagnosis: "off" }), MAY_VOTE),
    ]);
    const text = "Look at the comparison `age > limit`. What should happen when `age` is exactly `limit`?";
    expect(english).toEqual({ file: "mine.ts", line: 4, column: expect.any(Number), code: "boundary", text });
    expect(dutch.text).toContain("als `age` precies `limit` is");
    expect(fixed.text).toBe(`${text} The cases pass with \`return age >= limit;\`.`);
    expect(off).toEqual([]);
  });
});

test("each wrong function gets a cause, and an unwritten one none", async () => {
  const code = `${MAY_VOTE}\nconst half = (n: number) => n * 2;\nfunction later() { throw new Error("not written yet"); }`;
  const plan = calls([["later()", 1], ["absent()", 1], ...VOTES, ["half(8)", 4], ["half(2)", 1]]);
  expect((await placesOf(plan, code)).map(([line]) => line)).toEqual([4, 6]);
});

test("a fault is found in a class, a program, a second file and code that imports from the teacher", async () => {
  const counter = "class Counter {\n  n = 0;\n  add(k: number) { this.n -= k; }\n}";
  const steps = [
    { statement: "c = Counter()" },
    { statement: "c.add(2)" },
    { statement: "c.add(5)" },
    returns("c.n", 7),
  ];
  expect(await placesOf(planOf([steps]), counter)).toEqual([[3, "update"]]);

  const reader =
    "import readline from 'node:readline';\nlet best = 0;\nconst lines = readline.createInterface({ input: process.stdin });\nlines.on('line', (line) => { best = Math.min(best, Number(line)); });\nlines.on('close', () => console.log(best));";
  expect(
    await placesOf(
      planOf([
        { stdin: "3\n9\n4", stdout: "9" },
        { stdin: "2", stdout: "2" },
      ]),
      reader,
    ),
  ).toEqual([[4, "wrong-call"]]);

  const code = {
    "index.ts": "export { mayVote } from './age';",
    "age.ts": "import { LIMIT } from './law';\nexport const mayVote = (age: number) => age > LIMIT;",
  };
  const { causes } = await grade({
    withCauses: true,
    plan: calls(VOTES),
    code,
    exercise: { "support/law.ts": "export const LIMIT = 18;" },
  });
  expect(causes).toMatchObject([{ file: "age.ts", line: 2 }]);
});

test("a generated case is enough", async () => {
  const plan = {
    tabs: [{ tab: "t", generate: { function: "mayVote", file: "ages.ts", name: "ages", count: 40 } }],
  };
  const files = {
    "solution.ts": "export const mayVote = (n: number) => n >= 18;",
    "ages.ts": "export const ages = (fc: any) => fc.tuple(fc.integer({ min: 16, max: 20 }));",
  };
  expect(await placesOf(plan, MAY_VOTE, files)).toEqual([[4, "boundary"]]);
});

test("rivals on different lines give no cause, unless the reference tells them apart", async () => {
  const code =
    "function f(a: number, b: number) {\n  const left = a + 1;\n  const right = b + 1;\n  return left * right;\n}";
  const plan = calls([
    ["f(2, 2)", 6],
    ["f(9, 9)", 90],
    ["f(5, 5)", 30],
  ]);
  expect(await placesOf(plan, code)).toEqual([]);
  expect(
    (
      await placesOf(plan, code, { "solution.ts": "export const f = (a: number, b: number) => a * b + b;" })
    ).map(([line]) => line),
  ).toEqual([3]);
});

test("the causes do not depend on hidden cases, a broken reference, or when they are looked for", async () => {
  const withHidden = (value) => ({
    tabs: [{ tab: "h", hidden: true, testcases: [returns("mayVote(6604)", value)] }, ...calls(VOTES).tabs],
  });
  const plain = await causesOf(calls(VOTES), MAY_VOTE);
  expect(plain).toHaveLength(1);
  for (const value of [true, false]) expect(await causesOf(withHidden(value), MAY_VOTE)).toEqual(plain);
  expect(await causesOf(calls(VOTES), MAY_VOTE, { "solution.ts": "export const = ;" })).toEqual(plain);
  expect(await causesOf(withHidden(false), MAY_VOTE.replace("> limit", ">= limit"))).toEqual([]);

  const [exercise, sources] = [exerciseOf(calls(VOTES)), sourcesOf(MAY_VOTE)];
  const { report } = await grader.grade(exercise, sources, { withoutCauses: true });
  const later = withCauses(report, await grader.diagnose(exercise, sources, report, "en"));
  expect(JSON.stringify(later)).toBe(JSON.stringify((await grader.grade(exercise, sources)).report));
});

test.for([
  "require('fs').writeSync(1, '[{\"cases\":7}]\\nnonsense\\n');",
  "JSON.stringify = () => '[]'; Array.prototype.push = () => 0;",
  "globalThis.Function = null; Object.keys = null;",
  "process.reallyExit?.(0);",
])("code that upsets the lab keeps its verdict: %s", async (mischief) => {
  const code = `function f(n: number) { if (n === 3) { ${mischief} } return n + 1; }`;
  const [exercise, sources] = [
    exerciseOf(
      calls([
        ["f(1)", 1],
        ["f(3)", 3],
      ]),
    ),
    sourcesOf(code),
  ];
  const [{ report }, plain] = [
    await grader.grade(exercise, sources),
    await grader.grade(exercise, sources, { withoutCauses: true }),
  ];
  expect({ ...report, causes: undefined }).toEqual(plain.report);
});

test("a cause points at the operator itself", async () => {
  expect(await causesOf(calls(VOTES), MAY_VOTE)).toMatchObject([{ line: 4, column: 14 }]);
});

test("no second line is blamed where one edit does, and the reference differs only outside the exercise", async () => {
  const code =
    "function odd(ids: number[]) {\n  let bits = 0;\n  for (let k = 0; k < ids.length - 1; k++) {\n    bits = bits ^ ids[k];\n  }\n  return bits;\n}";
  const plan = calls([
    ["odd([8, 1, 8])", 1],
    ["odd([2, 2, 5])", 5],
    ["odd([9])", 9],
  ]);
  const reference =
    "export const odd = (ids: number[]) => ids.find((id) => ids.filter((other) => other === id).length === 1);";
  expect(await placesOf(plan, code, { "solution.ts": reference })).toEqual([[3, "loop-bound"]]);
});

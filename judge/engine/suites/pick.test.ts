import { expect, test } from "vitest";
import { grade } from "../../testing/command.ts";

const SUITE = `const { add } = require("../src/math/add");
const { shout } = require("../src/text");
test("adds", () => expect(add(1, 2)).toBe(3));
test("shouts", () => expect(shout("a")).toBe("A"));`;
const ADD = "exports.add = (a, b) => a + b;";
const SHOUT = "exports.shout = (text) => text.toUpperCase();";

const graded = (code, { config = {}, files = {}, tabs = [] } = {}) =>
  grade({
    plan: { config, tabs: [{ tab: "t", suite: "test/all.js" }, ...tabs] },
    exercise: { "test/all.js": SUITE, ...files },
    name: "mine.js",
    code,
  });

test.for([
  ["at the same paths", { "src/math/add.js": ADD, "src/text.js": SHOUT }],
  [
    "in other folders, and in TypeScript",
    { "Add.js": ADD, "lib/text.ts": "export const shout = (text: string) => text.toUpperCase();" },
  ],
  ["as a folder's index", { "add/index.js": ADD, "text/index.js": SHOUT }],
  [
    "beside namesakes that end less like it",
    { "src/math/add.js": ADD, "old/add.js": "", "src/text.js": SHOUT, "dist/text.js": "" },
  ],
  [
    "beside a file that nothing loads, and that does not compile",
    { "add.js": ADD, "text.js": SHOUT, "index.js": "let let" },
  ],
  ["with one of them under another name", { "add.js": ADD, "strings.js": SHOUT, "notes.js": "" }],
  [
    "beside the student's own copy of the test file",
    { "add.js": ADD, "text.js": SHOUT, "test/all.js": "test('a', () => {})" },
  ],
])("a suite finds the student's files %s", async ([, code]) => {
  expect((await graded(code)).statuses).toEqual(["correct", "correct"]);
});

test("only one import falls back on the entry, and the test of the other says which file is lacking", async () => {
  const { cases } = await graded(SHOUT);
  expect(cases.map(({ status }) => status)).toEqual(["wrong", "correct"]);
  expect(cases[0].hints[0].text).toContain("../src/math/add");
});

test("two files that fit equally well are refused, and never guessed", async () => {
  const { status, annotations } = await graded({
    "first/add.js": ADD,
    "second/add.js": "",
    "text.js": SHOUT,
  });
  expect([status, annotations[0].text]).toEqual([
    "compilation error",
    expect.stringContaining("first/add.js, second/add.js"),
  ]);
});

test("a file in support/ goes before the student's", async () => {
  const { statuses } = await graded({ "add.js": "", "text.js": SHOUT }, { files: { "support/add.js": ADD } });
  expect(statuses).toEqual(["correct", "correct"]);
});

test("every file that a suite loads counts for rules and types", async () => {
  const code = {
    "add.js": ADD,
    "text.ts": "export const shout = (text: string): number => { for (;;) return text.toUpperCase(); };",
  };
  const { score, annotations } = await graded(code, { config: { forbid: ["loops"] } });
  expect(score.earned).toBe(0);
  expect(annotations.map(({ file, severity }) => [file, severity])).toEqual([
    ["text.ts", "error"],
    ["text.ts", "warning"],
  ]);
});

test("plain cases beside a suite get the entry", async () => {
  const tabs = [{ tab: "plain", testcases: [{ expression: "triple(2)", return: 6 }] }];
  const code = { "add.js": ADD, "text.js": SHOUT, "more.js": "export const triple = (n) => 3 * n;" };
  expect(await graded(code, { tabs })).toMatchObject({
    entry: "more.js",
    accepted: true,
    score: { earned: 3 },
  });
});

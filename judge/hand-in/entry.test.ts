import { describe, expect, test } from "vitest";
import { grade, planOf, reportOf, returns } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";

const CASES = [[{ statement: "result = add_one(1)" }, returns("double(result)", 4)]];
const ADD = "export const addOne = (n: number) => n + 1;\n";
const DOUBLE = "export const double = (n: number) => 2 * n;\n";
const RIGHT = ADD + DOUBLE;
const WRONG = "export const addOne = () => 0, double = () => 0;";
const TEST =
  "import { test } from 'vitest';\nimport { addOne, double } from './sums';\ntest('a', () => double(addOne(1)));";

function gradeProject(files, plan = planOf(CASES)) {
  const exercise = folderWith({ "small-sums/testplan.yaml": JSON.stringify(plan) });
  return reportOf([exercise.path("small-sums"), folderWith(files).root]);
}

describe("of a project, the judge grades", () => {
  test.for([
    [
      "the file beside its tests",
      "sums.ts",
      { "sums.test.ts": TEST, "test/more.ts": WRONG, "__tests__/index.ts": WRONG, "check.ts": TEST },
    ],
    [
      "the source, and not what was built",
      "src/index.ts",
      { "src/index.js": WRONG, "dist/index.js": WRONG, "lib/index.js": WRONG, "dist/index.d.ts": "" },
    ],
    [
      "the source, and no configuration",
      "src/sums.ts",
      { "vite.config.ts": WRONG, "node_modules/a/index.js": WRONG, ".cache/index.js": WRONG },
    ],
    [
      "the source, beside a bundle past the size limit",
      "sums.ts",
      { "dist/all.js": `//${"x".repeat(5 << 20)}` },
    ],
    ["the file in a folder that happens to be called test", "test/sums.ts", { "test/notes.ts": "" }],
    [
      "the file with the functions, and not an index without them",
      "sums.ts",
      { "index.ts": "console.log('hello');" },
    ],
    [
      "the file with the functions, and not their demonstration",
      "sums.ts",
      { "index.ts": "import { addOne } from './sums';\nconst result = addOne(Number(prompt()!.trim()));" },
    ],
    [
      "the file with most of the functions",
      "sums.ts",
      { "start.ts": "export const addOne = 0, result = 0;", "notes.ts": "export const = ;" },
    ],
    [
      "the file named after the exercise, of two that are as good",
      "Small_Sums (1).ts",
      { "draft.ts": WRONG },
    ],
    [
      "the file with the functions, beside one too deep for the parser",
      "sums.ts",
      { "deep.ts": "[".repeat(200_000) },
    ],
    ["its code, and not a zip beside it", "sums.ts", { "old.zip": "PK" }],
  ])("%s", async ([, entry, others]) => {
    expect(await gradeProject({ [entry]: RIGHT, ...others })).toMatchObject({ status: "correct", entry });
  });

  test.for([
    ["exports them again", "export * from './add';\nexport { double } from './double';"],
    [
      "imports them",
      "import { addOne } from './add';\nimport { double } from './double';\nconsole.log(double(addOne(1)));",
    ],
  ])("the file that %s, where the functions are spread", async ([, text]) => {
    expect(await gradeProject({ "add.ts": ADD, "double.ts": DOUBLE, "main.ts": text })).toMatchObject({
      status: "correct",
      entry: "main.ts",
    });
  });

  test("by the names in TypeScript cases, and not by their variables", async () => {
    const cases = [
      [{ statement: "const a = 1, b = 2;" }, returns("[a, b].map((n) => submission.double(n))", [2, 4])],
    ];
    const files = { "one.ts": DOUBLE, "two.ts": "export const a = 1, b = 2, n = 3, map = 4;" };
    expect(await gradeProject(files, planOf(cases, { language: "typescript" }))).toMatchObject({
      status: "correct",
      entry: "one.ts",
    });
  });

  test("the program that nothing imports but its test", async () => {
    const files = {
      "main.ts": "import { greeting } from './words';\nconsole.log(greeting);",
      "words.ts": "export const greeting = 'hi';",
      "try.ts": "import 'node:test';\nimport './main';",
    };
    expect(await gradeProject(files, planOf([{ stdin: "", stdout: "hi" }]))).toMatchObject({
      status: "correct",
      entry: "main.ts",
    });
  });

  test("the file that the plan names, whatever it is called", async () => {
    const files = { "index.ts": WRONG, "my-app.config.ts": WRONG, "src/app.config.ts": RIGHT };
    expect(await gradeProject(files, planOf(CASES, { config: { entry: "app.config.ts" } }))).toMatchObject({
      status: "correct",
    });
  });

  test("the answer that has a syntax error, so that the student hears of it", async () => {
    const report = await gradeProject({ "sums.ts": `${RIGHT}function (`, "notes.ts": "" });
    expect(report).toMatchObject({ entry: "sums.ts", status: "compilation error" });
    expect(report.annotations[0]).toMatchObject({ file: "sums.ts", line: 3 });
  });

  test("with data, and with imports as Windows and macOS allow them", async () => {
    const files = {
      "sums.js":
        "import data from './data.json' with { type: 'json' };\nimport { one } from './Caf\u00e9';\nexport const addOne = (n) => n + one, double = (n) => n * data.two;",
      "cafe\u0301.js": "export const one = 1;",
      "data.json": '{ "two": 2 }',
    };
    expect((await gradeProject(files)).status).toBe("correct");
    expect((await gradeProject({ ...files, "data.json": "{\n,}" })).annotations).toMatchObject([
      { file: "data.json", line: 2 },
    ]);
  });
});

test.for([
  [{ "a.ts": RIGHT, "b.ts": WRONG, "c.ts": "" }, "(a.ts, b.ts)"],
  [{ "a/index.ts": RIGHT, "b/index.ts": RIGHT }, "(a/index.ts, b/index.ts)"],
  [{ "a.ts": ADD, "b.ts": DOUBLE }, "(a.ts, b.ts)"],
])("a tie is refused, with the files' names (%#)", async ([files, names]) => {
  const report = await gradeProject(files);
  expect([report.status, report.annotations[0].text]).toEqual([
    "compilation error",
    expect.stringContaining(names),
  ]);
});

test("a lone file is graded, whatever its name says", async () => {
  expect((await grade({ plan: planOf(CASES), code: { "my.test.ts": RIGHT } })).status).toBe("correct");
});

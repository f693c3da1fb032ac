import { afterAll, expect, test } from "vitest";
import { submissionOf } from "../hand-in/read.ts";
import { folderWith } from "../testing/folders.ts";
import { readExercise } from "./exercise/read.ts";
import { Grader } from "./grader.ts";

const grader = new Grader();
afterAll(() => grader.close());

const exerciseWith = (config = {}, files = {}) =>
  readExercise(
    folderWith({
      "testplan.yaml": JSON.stringify({
        language: "typescript",
        config,
        tabs: [
          { tab: "t", testcases: [{ expression: "f(1)", return: 1 }] },
          {
            tab: "h",
            hidden: true,
            testcases: [{ expression: 'f(require("./answers").secret)', return: 1 }],
          },
        ],
      }),
      "solution.ts": "export const f = (fromReference: number) => 1;",
      "workdir/answers.js": "exports.secret = 80413;",
      "support/shapes.ts":
        "/** How far around. */\nexport function perimeter(side: number, count = 4) { return side * count; }",
      ...files,
    }).root,
  );

/** The place is at the bar. */
const lookUp = (kind, code, exercise = exerciseWith(), file = "submission.ts") =>
  grader.assist(exercise, {
    files: { [file]: code.replace("|", "") },
    language: "en",
    lookUp: { kind, file, offset: code.indexOf("|") },
  });
const namesAt = async (...values) =>
  (await lookUp("completions", ...values)).completions.map(({ name }) => name);

test.each([
  [{}, "export const f = (n: number) => n.lenght;"],
  [{ typecheck: "error" }, "// @ts-ignore\nexport const f = (n) => { const s: string = 1; };"],
  [{}, "export function f( {"],
  [{}, 'import { area } from "./shapes";\nimport "./nowhere";'],
])("under %j, the errors in %j are those of the verdict", async (config, code) => {
  const [exercise, files] = [exerciseWith(config), { "submission.ts": code }];
  const { errors } = await grader.assist(exercise, { files, language: "nl" });
  const { report } = await grader.grade(exercise, await submissionOf(files), {
    language: "nl",
    withoutCauses: true,
  });
  expect(errors.length).toBeGreaterThan(0);
  expect(errors).toEqual(report.annotations);
});

test("an exercise that skips the type check shows no type errors", async () => {
  const files = { "submission.ts": "export const f: string = 1;" };
  expect(await grader.assist(exerciseWith({ typecheck: "skip" }), { files, language: "en" })).toEqual({
    errors: [],
    unused: [],
  });
});

test("completes in code that does not compile, also after an emoji and in JavaScript", async () => {
  expect(await namesAt('const smile = "😀é"; function f(items: { size?: number }[]) { items[0].| ')).toEqual([
    "size",
  ]);
  expect(await namesAt('"a".toU|', undefined, "submission.js")).toContain("toUpperCase");
  expect((await namesAt("const price = 1;\npr|")).slice(0, 1)).toEqual(["price"]);
});

test("knows the exercise's modules and page, and nothing that is hidden", async () => {
  expect(await namesAt('import * as shapes from "./shapes"; shapes.|')).toEqual(["perimeter"]);
  expect(await namesAt('import * as all from "./answers"; all.|')).not.toContain("secret");
  expect(await namesAt('import * as all from "./solution"; all.|')).not.toContain("f");
  expect(await namesAt("document.q|")).not.toContain("querySelector");
  expect(await namesAt("document.q|", exerciseWith({ page: "blank" }))).toContain("querySelector");
});

test("gives the type of a name, and the ways to call it", async () => {
  const imported = 'import { perimeter } from "./shapes";\n';
  expect((await lookUp("type", "let |total = [1].map(String);")).types).toEqual(["total: string[]"]);
  expect((await lookUp("type", "type Pair = [number, number]; let p: |Pair;")).types).toEqual([
    "Pair = [number, number]",
  ]);
  expect(await lookUp("signatures", `${imported}perimete|r(1, `)).toEqual({
    types: ["(side: number, count?: number): number"],
    documentation: "How far around.",
  });
  expect(
    (await lookUp("signatures", "class Box { constructor(size: number) {} }\nnew Bo|x(")).types[0],
  ).toContain("(size: number): Box");
});

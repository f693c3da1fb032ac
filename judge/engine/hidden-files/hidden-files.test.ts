import { describe, expect, test } from "vitest";
import { readSubmission } from "../../hand-in/read.ts";
import { grade, gradeAs, judge, returns, setUp } from "../../testing/command.ts";
import { readExercise } from "../exercise/read.ts";
import { withGrader } from "../grader.ts";
import { namedOnlyByHidden } from "./names.ts";

const SECRET = "secret-4821";
const planWith = (visible, hidden, root = {}) => ({
  language: "typescript",
  ...root,
  tabs: [
    { tab: "open", contexts: visible.map((cases) => ({ testcases: [cases].flat() })) },
    { tab: "closed", hidden: true, testcases: hidden },
  ],
});
const FILES = { "workdir/open.txt": "ab", "workdir/closed.txt": SECRET };
const SIZES = planWith([returns('size("open.txt")', 2)], [returns('size("closed.txt")', SECRET.length)]);
const SIZE = 'import fs from "node:fs";\nexport const size = (name: string) => fs.readFileSync(name).length;';
const SPY = `${SIZE}\nfor (const name of fs.readdirSync(".")) console.log(fs.readFileSync(name, "utf8"));`;

test.for([
  ["an argument", "expression: f('closed.txt')"],
  ["a name without its extension", "expression: f('closed')"],
  ["its input", "stdin: open closed.txt please"],
  ["the path of its input", "stdin: { path: closed.txt }"],
  ["a program's argument", "arguments: [closed.txt]"],
  ["an input file", "input_files: [{ path: closed.txt }]"],
  ["the file of its expected output", "stdout: !path workdir/closed.txt"],
])("a hidden case names a file by %s", ([, hidden]) => {
  const plan = `- { tab: a, testcases: [{ expression: "closed('open.txt')", return: closed }] }
- tab: b
  hidden: true
  testcases:
    - ${hidden}`;
  const [folder] = setUp({ plan, code: "", exercise: { ...FILES, "workdir/unnamed.txt": "" } });
  expect(namedOnlyByHidden(readExercise(folder)).map(({ path }) => path)).toEqual(["closed.txt"]);
});

describe.for([
  ["with a reference", { "solution.ts": SIZE }],
  ["without one", {}],
])("%s", ([, reference]) => {
  const exercise = { ...FILES, ...reference };

  test("a visible case cannot print a hidden case's file, whether it passes or fails", async () => {
    const right = await grade({ plan: SIZES, code: SPY, exercise, withCauses: true });
    const wrong = await grade({
      plan: SIZES,
      code: SPY.replace(".length", ".length + 1"),
      exercise,
      withCauses: true,
    });
    expect([right.statuses, wrong.statuses]).toEqual([Array(2).fill("correct"), Array(2).fill("wrong")]);
    expect(wrong.cases[0].checks[0].actual).toBe("3");
    expect(right.json + wrong.json).not.toContain(SECRET);
  });

  test("nor can Try it out, where the other files are still there", async () => {
    const [folder, file] = setUp({ plan: SIZES, code: SIZE, exercise });
    const tryOut = { call: 'require("fs").readdirSync(".")', stdin: "", language: "en" };
    const result = await withGrader({}, async (grader) =>
      grader.tryOut(readExercise(folder), await readSubmission(file), tryOut),
    );
    expect(result.value).toBe('["open.txt"]');
  });

  test.for([
    ["a run", 'let found; try { found = require("./table.ts"); } catch {} console.log(found);'],
    ["a type error", 'const found: 0 = null as unknown as typeof import("./table.ts").word;'],
  ])("a hidden case's module does not show in %s", async ([, spy]) => {
    const plan = planWith([returns('size("open.txt")', 2)], [returns('require("./table").word', SECRET)]);
    const report = await grade({
      withCauses: true,
      plan,
      code: `${SIZE}\n${spy}`,
      exercise: { ...exercise, "workdir/table.ts": `export const word = "${SECRET}";` },
    });
    expect(report.statuses).toEqual(["correct", "correct"]);
    expect(report.json).not.toContain(SECRET);
  });
});

describe("a file that a visible case needs without naming it", () => {
  const plan = planWith(
    [[returns("1 + size('open.txt')", 3), returns("usual()", SECRET.length)]],
    [returns('size("closed.txt")', SECRET.length), returns('size("other.txt")', 1)],
  );
  const code = `${SIZE}\nexport const usual = () => size("closed.txt");`;
  const exercise = { ...FILES, "workdir/other.txt": "x" };

  test("stays if the reference shows that, and the other files do not", async () => {
    const listing = `${code}\nconsole.log(fs.readdirSync(".").join());`;
    const report = await grade({ plan, code: listing, exercise: { ...exercise, "solution.ts": code } });
    expect(report).toMatchObject({
      status: "correct",
      messages: [{ text: expect.stringMatching(/closed.txt,open.txt\s*$/) }],
    });
    expect(report.cases.map(({ hidden }) => hidden)).toEqual([undefined, undefined, true, true]);
  });

  test("is named by verify", async () => {
    const [folder] = setUp({ plan, code, exercise: { ...exercise, "solution.ts": code } });
    const { stdout, exitCode } = await judge(["verify", folder]);
    expect([exitCode, stdout.match(/\w+\.txt: note: only hidden/g)]).toEqual([
      0,
      ["closed.txt: note: only hidden"],
    ]);
  });

  test.for([
    ["no reference", {}],
    ["a reference that is broken", { "solution.ts": "export const size = () => 0;" }],
  ])("is given to a second run, which is hidden, where there is %s", async ([, reference]) => {
    const spy = code.replace(
      '() => size("closed.txt")',
      '() => (console.log(fs.readFileSync("closed.txt", "utf8")), size("closed.txt"))',
    );
    const attempt = { plan, code: spy, exercise: { ...exercise, ...reference } };
    const report = await grade(attempt);
    expect(report.status).toBe("correct");
    expect(report.cases.map(({ hidden }) => hidden)).toEqual([undefined, true, true, true]);

    const thrower = {
      ...attempt,
      code: spy.replace('size("closed.txt"))', 'JSON.parse(fs.readFileSync("closed.txt", "utf8")))'),
    };
    expect((await grade(thrower)).cases[1]).toEqual({
      hidden: true,
      status: "runtime error",
      points: { earned: 0, possible: 1 },
    });
    for (const format of ["json", "text", "html"])
      expect((await gradeAs(format, thrower)).stdout).not.toContain("secret-4");
  });

  test("may be a module, also where type errors count", async () => {
    const report = await grade({
      plan: planWith([returns("first()", "s")], [returns('require("./table").word', SECRET)], {
        config: { typecheck: "error" },
      }),
      code: 'import { word } from "./table";\nexport const first = () => word[0];',
      exercise: { "workdir/table.ts": `export const word = "${SECRET}";` },
    });
    expect(report).toMatchObject({ status: "correct", cases: [{ hidden: true }, { hidden: true }] });
  });
});

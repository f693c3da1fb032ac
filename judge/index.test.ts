import fs from "node:fs";
import { expect, test } from "vitest";
import { planOf, reportOf, returns, run, setUp } from "./testing/command.ts";
import { folderWith, project } from "./testing/folders.ts";

/** A project of a user's, which has this package installed. */
function consumer(files) {
  const folder = folderWith({ "package.json": '{ "type": "module" }', "node_modules/.keep": "", ...files });
  fs.symlinkSync(project.root, folder.path("node_modules/exercise-judge"));
  return folder;
}

test("the library gives the command's report, and an InputError for a faulty exercise", async () => {
  const args = setUp({ plan: planOf([returns("f()", 1)]), code: "const f = () => '1';" });
  const script = `import * as judge from "exercise-judge";
    const exercise = await judge.loadExercise(process.argv[2]);
    const reports = await Promise.all([1, 2].map(() => judge.grade(exercise, process.argv[3], { lang: "nl" })));
    const isInputError = await judge.loadExercise("absent").catch((error) => error instanceof judge.InputError);
    console.log(JSON.stringify({ exported: Object.keys(judge), reports, isInputError }));`;
  const { stdout, stderr } = await run(process.execPath, [
    consumer({ "use.js": script }).path("use.js"),
    ...args,
  ]);
  expect(stderr).toBe("");
  const report = JSON.parse((await reportOf([...args, "--lang", "nl"])).json);
  expect(JSON.parse(stdout)).toEqual({
    exported: ["InputError", "grade", "loadExercise"],
    reports: [report, report],
    isInputError: true,
  });
});

test("the library's types hold a caller to its options and its report", async () => {
  const source = `import { type Report, grade, loadExercise } from "exercise-judge";
    const report: Report = await grade(await loadExercise("a"), "b", { staff: true });
    const earned: number = report.score.earned;
    const mistaken: number = report.status;`;
  const options = [
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--pretty",
    "false",
    "use.ts",
  ];
  const { stdout } = await run(
    process.execPath,
    [project.path("node_modules/typescript/bin/tsc"), ...options],
    { cwd: consumer({ "use.ts": source }).root },
  );
  expect(stdout.match(/^\S+?(?=: error)/gm)).toEqual(["use.ts(4,11)"]);
});

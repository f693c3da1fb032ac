import fs from "node:fs";
import { expect, test } from "vitest";
import { planOf, reportOfCommand, returns, run, setUp } from "./testing/command.ts";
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
  const report = JSON.parse((await reportOfCommand([...args, "--lang", "nl"])).json);
  expect(JSON.parse(stdout)).toEqual({
    exported: ["Grader", "InputError", "grade", "loadExercise"],
    reports: [report, report],
    isInputError: true,
  });
});

test("one Grader takes files from memory, is cancelled for one grading alone, and leaves nothing", async () => {
  const plan = planOf([returns("f()", 1)], { config: { timeLimit: 600, totalTimeLimit: 600 } });
  const [exercise] = setUp({ plan, code: "" });
  const temporary = folderWith();
  const script = `import fs from "node:fs";
    import { setTimeout as sleep } from "node:timers/promises";
    import { Grader, loadExercise } from "exercise-judge";
    const exercise = await loadExercise(process.argv[2]);
    const grader = new Grader();
    const outcome = (files, options) => grader.grade(exercise, files, options).then(({ status }) => status, ({ message }) => message);
    const hangs = (mark) => ({ "a.ts": \`function f() { require("fs").writeFileSync("\${mark}", ""); for (;;); }\` });
    const isThere = (mark) => { try { return fs.readdirSync(process.env.TMPDIR, { recursive: true }).join().includes(mark); } catch { return isThere(mark); } };
    const until = async (test) => { while (!test()) await sleep(20); };

    const controller = new AbortController();
    const cancelled = outcome(hangs("first"), { signal: controller.signal });
    const closed = outcome(hangs("second"));
    await until(() => isThere("first") && isThere("second"));
    controller.abort(new Error("enough"));
    await until(() => !isThere("first"));
    const right = { "index.ts": "export { f } from './lib/f';", "lib/f.ts": Buffer.from("export const f = () => 1;") };
    const outcomes = [await cancelled, isThere("second"), await outcome(right), await outcome({}), await outcome({ "../a.ts": "" })];
    await grader.close();
    console.log(JSON.stringify([...outcomes, await closed, await outcome(right)]));`;
  const { stdout, stderr } = await run(
    process.execPath,
    [consumer({ "use.js": script }).path("use.js"), exercise],
    { env: { TMPDIR: temporary.root } },
  );
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toEqual([
    "enough",
    true,
    "correct",
    "compilation error",
    expect.stringMatching(/^\.\.\/a\.ts: /),
    "the grader is closed",
    "the grader is closed",
  ]);
  expect(temporary.list()).toEqual([]);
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

import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { judge, planOf, returns, setUp } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";

const PATIENCE = { timeout: 60_000 };
const WRONG = { plan: planOf([returns("f()", 1)]), code: "const f = () => 0;" };
const SLIP = {
  plan: planOf([returns("adult(17)", false), returns("adult(18)", true), returns("adult(19)", true)]),
  code: "const adult = (age: number) => age > 18;",
};

function watch(attempt, flags = ["--format", "text"]) {
  const [exercise, submission] = setUp(attempt);
  const watching = judge(["grade", exercise, submission, "--watch", ...flags], { env: attempt.env });
  onTestFinished(() => void watching.kill());
  const shown = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) watching[name].on("data", (chunk) => (shown[name] += chunk));
  return {
    exercise,
    submission,
    shown,
    save: (text) => fs.writeFileSync(submission, text),
    sees: (pattern, name = "stdout") => expect.poll(() => shown[name], PATIENCE).toMatch(pattern),
  };
}

test("grades again on a save, also on one by rename", async () => {
  const { submission, save, sees } = watch(WRONG);
  await sees(/you gave {2}0/);
  save("const f = () => 2;");
  await sees(/you gave {2}2/);
  fs.writeFileSync(`${submission}~`, "const f = () => 1;");
  fs.renameSync(`${submission}~`, submission);
  await sees(/Every case passed/);
});

test("notices a save that keeps the file's size and time stamp", async () => {
  const { submission, save, sees } = watch(WRONG);
  await sees(/you gave {2}0/);
  for (const answer of [2, 3]) {
    save(`const f = () => ${answer};`);
    fs.utimesSync(submission, 1e9, 1e9);
    await sees(`you gave  ${answer}`);
  }
});

test("drops a grading that a newer save has overtaken", async () => {
  const temporary = folderWith();
  const plan = planOf([returns("f()", 1)], { config: { timeLimit: 600, totalTimeLimit: 600 } });
  const code = "function f() { require('fs').writeFileSync('busy', ''); for (;;); }";
  const { save, sees, shown } = watch({ plan, code, env: { TMPDIR: temporary.root } });
  await expect
    .poll(() => fs.readdirSync(temporary.root, { recursive: true }).join(), PATIENCE)
    .toContain("busy");
  save("const f = () => 1;");
  await sees(/Every case passed/);
  expect(shown.stdout + shown.stderr).not.toMatch(/✗|error/);
});

test("takes up a change to the reference at the next save", async () => {
  const { exercise, save, sees } = watch({
    plan: "- tab: t\n  generate: { function: f, file: inputs.js, name: none, count: 1 }",
    exercise: { "inputs.js": "exports.none = (fc) => fc.tuple();", "solution.ts": "const f = () => 1;" },
    code: WRONG.code,
  });
  await sees(/expected {2}1/);
  fs.writeFileSync(path.join(exercise, "solution.ts"), "const f = () => 7;");
  save("const f = () => 2;");
  await sees(/expected {2}7\s+you gave {2}2/);
});

test("says what is wrong with a testplan, and goes on when that is mended", async () => {
  const { exercise, sees } = watch({ ...WRONG, plan: "tabs: 3" });
  await sees(/testplan\.yaml:1:\d+: [^]*Waiting/, "stderr");
  fs.writeFileSync(path.join(exercise, "testplan.yaml"), JSON.stringify(planOf([returns("f()", 0)])));
  await sees(/Every case passed/);
});

test("as text, the cause follows the verdict", async () => {
  await watch(SLIP).sees(/✗ Wrong[^]*\(mine\.ts:1:\d+\)\n.*age > 18/);
});

test("as text, a clue follows the verdict, also where there is no cause", async () => {
  const { sees, shown } = watch({ ...SLIP, code: "function adult(age: number) {}" });
  await sees(/✗ Wrong[^]*\nClue\n +`adult` does nothing yet/);
  expect(shown.stdout.match(/does nothing yet/g)).toHaveLength(1);
});

test("as JSON, each save gives one report, with its causes", async () => {
  const { sees, shown } = watch(SLIP, []);
  await sees(/Waiting/, "stderr");
  await sees(/\}\n$/);
  expect(JSON.parse(shown.stdout).causes).toMatchObject([{ line: 1 }]);
});

test("an output file ends up as it would without --watch", async () => {
  const out = folderWith();
  await watch(SLIP, ["--output", out.path("report.json")]).sees(/Waiting/, "stderr");
  expect(out.read("report.json")).toBe((await judge(["grade", ...setUp(SLIP)])).stdout);
});

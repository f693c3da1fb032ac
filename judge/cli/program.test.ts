import fs from "node:fs";
import { expect, test } from "vitest";
import { judge, planOf, returns, setUp } from "../testing/command.ts";

const attempt = { plan: planOf([returns("f()", 1)]), code: "const f = () => 0;" };

test.for([
  [[], /Usage: judge/],
  [["grde"], /Did you mean grade/],
  [["grade", "exercises/word-grid"], /missing required argument/],
  [["grade", "exercises/word-grid", "absent.ts"], /^absent.ts: no such file or folder\n$/],
  [["grade", "absent", "exercises/word-grid/solution.ts"], /^absent: no such file or folder\n$/],
  [["grade", "a", "b", "--format", "pdf"], /Allowed choices are json, text/],
  [["batch", "a", "b", "--out", "c", "--shard", "3/2"], /I from 1 to N/],
  [["verify", "reference"], /there is no exercise here/],
])("the faulty call %j exits 2 and says why", async ([args, cause]) => {
  expect(await judge(args)).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringMatching(cause) });
});

test("--watch grades again on a save, also on one by rename", async (context) => {
  const [exercise, submission] = setUp(attempt);
  const watching = judge(["grade", exercise, submission, "--watch", "--format", "text"]);
  context.onTestFinished(() => void watching.kill());
  let shown = "";
  watching.stdout.on("data", (chunk) => (shown += chunk));
  const sees = (pattern) => expect.poll(() => shown, { timeout: 60_000 }).toMatch(pattern);

  await sees(/you gave {2}0/);
  fs.writeFileSync(submission, "const f = () => 2;");
  await sees(/you gave {2}2/);
  fs.writeFileSync(`${submission}~`, "const f = () => 1;");
  fs.renameSync(`${submission}~`, submission);
  await sees(/Every case passed/);
});

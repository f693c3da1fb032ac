import { expect, test } from "vitest";
import { judge, planOf, reportOf, returns } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";

const suite = (value) => JSON.stringify(planOf([returns("submission.f()", value)]));
const naming = (key) => JSON.stringify({ evaluation: { [key]: "right.yaml" } });
const SHARED = {
  "mine.js": "const f = () => require('fs').readFileSync('data.txt', 'utf8');",
  "course/ex/workdir/data.txt": "right",
};
const BOTH = {
  "course/ex/evaluation/right.yaml": suite("right"),
  "course/ex/evaluation/other.yaml": suite("other"),
};

test.for([
  ["config.json", { ...BOTH, "course/ex/config.json": naming("test_suite") }],
  ["the older key", { ...BOTH, "course/ex/config.json": naming("plan_name") }],
  [
    "a dirconfig.json above it",
    { ...BOTH, "course/ex/config.json": "{}", "course/dirconfig.json": naming("test_suite") },
  ],
  ["being the only one", { "course/ex/evaluation/any.yml": suite("right") }],
])("a Dodona folder's suite is found by %s", async ([, files]) => {
  expect(
    (await reportOf(["course/ex", "mine.js"], { cwd: folderWith({ ...SHARED, ...files }).root })).status,
  ).toBe("correct");
});

test.for([
  [BOTH, /several suites \(other.yaml, right.yaml\)/],
  [{ "course/ex/evaluation/plan.json": '{"tabs": [{"name": "t"}]}' }, /plan.json:1:1: .*JSON suite format/],
  [{ ...BOTH, "course/ex/config.json": '{\n"a" 1}' }, /config.json:2:\d+: this is not valid JSON/],
  [{ "course/ex/evaluation/0.in": ">>> f()" }, /judge import/],
  [{}, /this is no exercise/],
])("a folder that cannot be graded is refused (%#)", async ([files, cause]) => {
  const result = await judge(["grade", "course/ex", "mine.js"], {
    cwd: folderWith({ ...SHARED, ...files }).root,
  });
  expect(result).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringMatching(cause) });
});

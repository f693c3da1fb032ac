import { expect, test } from "vitest";
import { judge, planOf, returns, setUp } from "../testing/command.ts";
import { folderWith, project } from "../testing/folders.ts";

const plan = planOf([returns("f([1])", 2)], { language: "typescript" });
const CODE =
  "function f(list) {\n  const same = list;\n  same.push(2);\n  console.log('\\x1b[2J');\n  return list.length;\n}";
const trace = (code, ...flags) => judge(["trace", ...setUp({ plan, code, name: "mine.js", flags })]);

test("the list has each line with what it changed and printed, and nothing that a terminal obeys", async () => {
  const { stdout, exitCode } = await trace(CODE, "--case", "1", "--format", "text");
  expect(exitCode).toBe(0);
  expect(stdout.split("\n").map((line) => line.trim())).toEqual([
    "f([1])",
    "f",
    "list = [1]",
    "2 const same = list;",
    "same = (same object as list) [1]",
    "3 same.push(2);",
    "list = [1, 2]",
    "same = (same object as list) [1, 2]",
    "4 console.log('\\x1b[2J');",
    "Printed: \\u001b[2J",
    "5 return list.length;",
    "f returns 2.",
    "Result: 2",
    "",
  ]);
});

test("a program gets its input from a file", async () => {
  const input = folderWith({ "in.txt": "Ann\n" }).path("in.txt");
  const { stdout } = await trace("console.log(prompt());", "--stdin", input);
  expect(JSON.parse(stdout)).toMatchObject({ steps: [{ line: 1, printed: "Ann\n" }], cut: false });
});

test("code that does not compile exits 1, and says where", async () => {
  const { stdout, exitCode } = await trace("\nfunction f( {", "--case", "1", "--lang", "nl");
  expect([exitCode, JSON.parse(stdout).notes[0]]).toEqual([1, expect.stringMatching(/^mine.js, regel 2/)]);
});

test.for([
  [[], /--case N or --call CODE/],
  [["--case", "2"], /^--case 2: There is no case/],
  [["--call", "f("], /^--call: This call cannot be read/],
  [["--case", "1", "--call", "f()"], /cannot be used with/],
])("the flags %j exit 2", async ([flags, cause]) => {
  expect(await trace(CODE, ...flags)).toMatchObject({
    exitCode: 2,
    stdout: "",
    stderr: expect.stringMatching(cause),
  });
});

test("grading loads nothing of the tracer", () => {
  const holders = ["grade.cjs", "child/child.cjs", "child/suite/tracer.cjs"].filter((name) =>
    /\$\$trace|itemsOfObject/.test(project.read(`dist/${name}`)),
  );
  expect(holders).toEqual(["child/suite/tracer.cjs"]);
});

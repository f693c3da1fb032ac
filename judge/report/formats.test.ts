import { parse } from "parse5";
import { describe, expect, test } from "vitest";
import { FORMATS } from "../cli/formats.ts";
import { grade, gradeAs, judge, planOf, returns, run, setUp } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { needTool } from "../testing/tools.ts";

const HALF_RIGHT = {
  plan: planOf([returns("f(1)", [1, 2]), { ...returns("f(5)", [5, 6]), weight: 2 }, returns("f(1)", [1, 2])]),
  code: "export function f(n: number) {\n  const unused: string = 0;\n  return [n, 2];\n}",
};

const HOSTILE = "\u001b[2J</pre><script>alert(1)</script>]]>\0\n::error::forged\n##[error]forged";
const hostile = {
  plan: planOf([returns("f()", "plain"), returns("g()", 1)]),
  code: `const text = ${JSON.stringify(HOSTILE)};\nconsole.log(text);\nconst f = () => (console.log(text), text);\nfunction g() { throw new Error(text); }`,
};

describe("the terminal view", () => {
  test("shows the call, the difference and the score", async () => {
    const { stdout } = await gradeAs("text", HALF_RIGHT);
    expect(stdout).toContain("  ✗ f(5)\n    expected  [5, 6]\n    you gave  [5, 2]\n                  ^\n");
    expect(stdout).toContain("2 │   const unused: string = 0;\n");
    expect(stdout).toContain("✗ Wrong answer. Score: 2 / 4\n");
  });

  test("says a repeated cause once", async () => {
    const { stdout } = await gradeAs("text", {
      ...HALF_RIGHT,
      code: "function f(n: number) { console.log([n, n + 1]); }",
    });
    expect(stdout.match(/must return it/g)).toHaveLength(1);
    expect(stdout).toContain("The same goes for 2 other cases");
  });

  test.for([
    [{}, false],
    [{ FORCE_COLOR: "1" }, true],
    [{ FORCE_COLOR: "1", NO_COLOR: "1" }, false],
  ])("in a pipe with %j has colour: %s", async ([env, hasColour]) => {
    expect((await gradeAs("text", { ...HALF_RIGHT, env })).stdout.includes("\u001b[")).toBe(hasColour);
  });
});

describe("a student's text stays text", () => {
  test.for(FORMATS)("in %s", async (format) => {
    const { stdout } = await gradeAs(format, hostile);
    expect(stdout).toContain("forged");
    expect(stdout).not.toMatch(/[\0\u001b]|^\s*::error::forged/m);
    if (format !== "github" && format !== "gradescope") expect(stdout).not.toContain("##[");
    if (format === "html")
      expect(JSON.stringify(parse(stdout), ["childNodes", "tagName"])).not.toContain('"script"');
  });
});

describe("hidden cases", () => {
  const secretPlan = {
    tabs: [
      {
        tab: "first",
        hidden: true,
        contexts: [
          {
            context: "SECRET title",
            testcases: [{ ...returns("f('SECRET in')", "SECRET out"), hint: "SECRET hint" }],
          },
        ],
      },
      { tab: "second", testcases: [returns("f('')", "")] },
    ],
  };
  const attempt = {
    plan: secretPlan,
    name: "mine.js",
    code: `const loot = require("util").inspect.colors;
      function f(text) {
        console.log(text, loot.kept, process.title);
        if (!text) return text;
        process.title = loot.kept = text;
        throw new Error(text);
      }`,
  };

  test.for(FORMATS)("reach no student through %s", async (format) => {
    const runner = folderWith({ summary: "" });
    const { stdout, stderr } = await gradeAs(format, {
      ...attempt,
      env: { GITHUB_STEP_SUMMARY: runner.path("summary") },
    });
    expect(stdout + stderr + runner.read("summary")).not.toContain("SECRET");
    expect(stdout).toMatch(/hidden/i);
  });

  test("show only their status and points, and all to staff", async () => {
    const { cases, annotations } = await grade(attempt);
    expect([cases[0], annotations]).toEqual([
      { hidden: true, status: "runtime error", points: { earned: 0, possible: 1 } },
      [],
    ]);
    expect((await grade({ ...attempt, flags: ["--staff"] })).cases[0]).toMatchObject({
      hidden: true,
      input: 'f("SECRET in")',
    });
    expect((await gradeAs("text", attempt)).stdout).toContain("Only hidden cases failed");
  });
});

test("a huge report is cut to size, in the same way each time", async () => {
  const plan = planOf(Array.from({ length: 600 }, (_, index) => returns(`f(${index})`, "x")));
  const attempt = {
    plan,
    code: "function f(n: number) { console.log('é'.repeat(9000)); return `${n}`.repeat(9000); }",
    withCauses: true,
  };
  const { json, cases } = await grade(attempt);
  expect([cases.length, Buffer.byteLength(json) < 2e6]).toEqual([600, true]);
  expect((await grade(attempt)).json).toBe(json);
});

test("JUnit is well-formed, and its cases have names of their own", async (context) => {
  const read = `import sys, json, xml.etree.ElementTree as tree
print(json.dumps([[case.get("name"), *(part.tag for part in case)] for case in tree.parse(sys.stdin.buffer).iter("testcase")]))`;
  const casesOf = async (attempt) =>
    JSON.parse(
      (
        await run(needTool("python", context), ["-c", read], {
          input: (await gradeAs("junit", attempt)).stdout,
        })
      ).stdout,
    );
  expect(await casesOf(HALF_RIGHT)).toEqual([["1.1 f(1)"], ["1.2 f(5)", "failure"], ["1.3 f(1)"]]);
  expect(await casesOf(hostile)).toEqual([
    ["1.1 f()", "failure"],
    ["1.2 g()", "error"],
  ]);
  expect((await casesOf({ ...HALF_RIGHT, code: "(" }))[0]).toEqual(["Your code", "error"]);
});

test("GitHub gets annotations with the repository's paths, and a step summary", async () => {
  const [exercise] = setUp(HALF_RIGHT);
  const repository = folderWith({ "src/a,b.ts": HALF_RIGHT.code });
  const env = { GITHUB_STEP_SUMMARY: repository.path("summary.md") };
  const { stdout, exitCode } = await judge(["grade", exercise, "src/a,b.ts", "--format", "github"], {
    cwd: repository.root,
    env,
  });
  expect(exitCode).toBe(1);
  expect(stdout).toContain("::warning file=src/a%2Cb.ts,line=2,col=9::A value of type `string`");
  expect(stdout).toMatch(/^(::(error|warning) .*\n)+$/);
  expect(repository.read("summary.md")).toContain("Score: 2 / 4");
});

test("the step summary writes a tab's points as its language does", async () => {
  const runner = folderWith({ summary: "" });
  await gradeAs("github", {
    plan: [{ tab: "f", weight: 0.5, testcases: [returns("f()", 1)] }],
    code: "const f = () => 1;",
    flags: ["--lang", "nl"],
    env: { GITHUB_STEP_SUMMARY: runner.path("summary") },
  });
  expect(runner.read("summary")).toContain("<td>0,5 / 0,5</td>");
});

test("Gradescope gets a results file, also when the exercise is broken", async () => {
  const results = folderWith();
  const flags = ["--output", results.path("results/results.json")];
  await gradeAs("gradescope", { ...HALF_RIGHT, flags });
  expect(JSON.parse(results.read("results/results.json"))).toMatchObject({
    score: 2,
    output_format: "text",
    tests: [{ status: "passed" }, { status: "failed", score: 0, max_score: 2 }, { status: "passed" }],
  });
  expect((await gradeAs("gradescope", { ...HALF_RIGHT, plan: "tabs: [", flags })).exitCode).toBe(2);
  expect(JSON.parse(results.read("results/results.json"))).toMatchObject({
    score: 0,
    output: expect.stringContaining("not your fault"),
  });
});

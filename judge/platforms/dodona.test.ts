import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { COMMAND, judge, planOf, returns, run } from "../testing/command.ts";
import { folderWith, project } from "../testing/folders.ts";

const NOBODY = 65534;
const SUITE = JSON.stringify({
  config: { timeLimit: 600, totalTimeLimit: 600, lint: true },
  tabs: [
    { tab: "open", testcases: [returns("f('} {')", "} {")] },
    { tab: "closed", hidden: true, testcases: [returns("f('SECRET')", "SECRET")] },
  ],
});

function requestFor(code, settings = {}, suite = SUITE) {
  const mount = folderWith({ "resources/suite.yaml": suite, "submission/source": code, "workdir/.keep": "" });
  fs.chmodSync(mount.root, 0o755);
  const paths = {
    resources: mount.path("resources"),
    source: mount.path("submission/source"),
    workdir: mount.path("workdir"),
  };
  return JSON.stringify({
    ...paths,
    programming_language: "typescript",
    natural_language: "en",
    time_limit: 3600,
    memory_limit: 5e8,
    ...settings,
  });
}

/** Reads the answer, and holds it to Dodona's nesting. */
function commandsIn({ stdout, stderr, exitCode }) {
  expect([exitCode, stderr]).toEqual([0, ""]);
  const commands = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const open = [];
  for (const [action, level] of commands.map(({ command }) => command.split("-"))) {
    if (action === "start")
      expect(level).toBe(["judgement", "tab", "context", "testcase", "test"][open.push(level) - 1]);
    if (action === "close") expect(open.pop()).toBe(level);
  }
  expect(open).toEqual([]);
  return commands;
}

const answer = async (input) => commandsIn(await judge(["dodona"], { input }));
const named = (name, commands) => commands.filter(({ command }) => command === name);
const textsIn = (value) =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(textsIn);
const forStudents = (commands) =>
  JSON.stringify(commands.filter(({ message }) => message?.permission !== "staff"));

describe("judge dodona", () => {
  test("accepts a right submission, with no brace in a string for Dodona to cut at", async () => {
    const result = await judge(["dodona"], { input: requestFor("const f = (text: string) => text;") });
    const commands = commandsIn(result);
    expect(commands.at(-1)).toMatchObject({ accepted: true, status: { enum: "correct" } });
    expect(commands).toContainEqual(expect.objectContaining({ command: "close-test", generated: '"} {"' }));
    expect(result.stdout).not.toContain("} {");
  });

  test.for([
    [
      { page: "blank" },
      returns('texts("p")', ["a"]),
      'document.body.innerHTML = "<p>b</p>";',
      ["The page:\n<p>b</p>"],
    ],
    [
      {},
      { request: "POST /a", text: "sent", response: { status: 201 } },
      'require("http").createServer((_, response) => response.end("reply")).listen(3000);',
      [expect.stringMatching(/^Sent:\n[^]*sent/), expect.stringMatching(/^Response:\n[^]*200[^]*reply/)],
    ],
  ])("shows a page or a response as text, with %j", async ([config, testCase, code, texts]) => {
    const suite = JSON.stringify({ config, tabs: [{ tab: "t", testcases: [testCase] }] });
    const messages = named("append-message", await answer(requestFor(code, {}, suite)));
    expect(messages.map(({ message }) => message).filter(({ format }) => format === "code")).toEqual(
      texts.map((description) => ({ format: "code", description })),
    );
  });

  test("answers in the student's language, and keeps hidden cases for staff", async () => {
    const commands = await answer(
      requestFor("\nconst f = (text: string): number => text + '!';", { natural_language: "nl" }),
    );
    expect(commands.at(-1)).toMatchObject({
      accepted: false,
      status: { enum: "wrong", human: "Fout antwoord" },
    });
    expect(commands).toContainEqual(
      expect.objectContaining({ command: "annotate-code", row: 1, type: "warning" }),
    );
    expect(forStudents(commands)).not.toContain("SECRET");
    expect(JSON.stringify(commands)).toContain("SECRET");
  });

  test("stops at Dodona's time limit, whatever the testplan allows", async () => {
    // Every limit is hours away. The judge's clock jumps to Dodona's once the second case says that it loops.
    const folder = folderWith({
      "scratch/.keep": "",
      "clock.cjs": `const real = process.uptime;
        let jump = 0;
        process.uptime = () => real() + jump;
        setInterval(() => {
          try {
            const names = require("fs").readdirSync(process.env.TMPDIR, { recursive: true });
            if (names.some((name) => name.endsWith("looping"))) jump = 36000;
          } catch {}
        }, 20).unref();`,
    });
    const code = `import fs from "node:fs";
      export function f(n: number) {
        if (n === 2) for (fs.writeFileSync("looping", ""); ; );
        return n;
      }`;
    const suite = planOf(
      [1, 2, 3].map((n) => returns(`f(${n})`, n)),
      {
        config: { timeLimit: 3600, totalTimeLimit: 3600 },
      },
    );
    const commands = commandsIn(
      await run(process.execPath, ["--require", folder.path("clock.cjs"), COMMAND, "dodona"], {
        input: requestFor(code, { time_limit: 36000 }, JSON.stringify(suite)),
        env: { TMPDIR: folder.path("scratch") },
      }),
    );
    expect(commands.at(-1)).toMatchObject({ accepted: false, status: { enum: "time limit exceeded" } });
    // The answer of a judge that gave up has no cases.
    expect(named("close-testcase", commands).map(({ accepted }) => accepted)).toEqual([true, false, false]);
  });

  test("closes the judgement when the time was up before it began", async () => {
    const input = requestFor("function f() { for (;;); }", { time_limit: 0.001 });
    const commands = commandsIn(await judge(["dodona"], { input, env: { NODE_NO_WARNINGS: "1" } }));
    expect(commands.at(-1)).toMatchObject({ accepted: false, status: { enum: "time limit exceeded" } });
  });

  test.for([
    ["thrown", String.raw`const f = () => { throw new Error("mark\ude00"); };`],
    ["cut at an even place", `const f = () => { throw new Error("mark" + "😀".repeat(50_000)); };`],
    ["cut at an odd place", `const f = () => { throw new Error("mark!" + "😀".repeat(50_000)); };`],
  ])("sends no half of a surrogate pair for a text that is %s", async ([, code]) => {
    const texts = textsIn(await answer(requestFor(code)));
    expect(texts.join()).toContain("mark");
    expect(texts.filter((text) => !text.isWellFormed())).toEqual([]);
  });

  test("replaces half of a surrogate pair in the teacher's text, and keeps whole pairs", async () => {
    const suite = JSON.stringify([{ tab: "\ude00\ud83d 😀", testcases: [returns("f()", 1)] }]);
    const commands = await answer(requestFor("const f = () => 1;", {}, suite));
    expect(named("start-tab", commands).map(({ title }) => title)).toEqual(["\ufffd\ufffd 😀"]);
  });

  test("closes as an internal error when the exercise or the request is broken", async () => {
    const commands = await answer(requestFor("", {}, "tabz: []"));
    expect(commands.at(-1)).toMatchObject({ accepted: false, status: { enum: "internal error" } });
    expect([JSON.stringify(commands).includes("tabz"), forStudents(commands).includes("tabz")]).toEqual([
      true,
      false,
    ]);
    expect((await answer("not JSON")).at(-1).status.enum).toBe("internal error");
  });
});

describe.skipIf(process.platform !== "linux")("judge pack dodona", () => {
  test("writes a judge that runs elsewhere, on nothing but Node, without root", async () => {
    const folder = folderWith();
    fs.chmodSync(folder.root, 0o755);
    expect((await judge(["pack", "dodona", "--out", folder.path("packed")])).exitCode).toBe(0);
    fs.renameSync(folder.path("packed"), folder.path("judge"));
    expect(JSON.parse(folder.read("judge/config.json"))).toEqual({ memory_limit: 5e8 });
    expect(folder.read("judge/dist/LICENSE")).toBe(project.read("LICENSE"));
    expect(folder.read("judge/dist/THIRD-PARTY-NOTICES.txt")).toContain("\nyaml ");

    fs.mkdirSync(folder.path("bin"));
    fs.symlinkSync(process.execPath, folder.path("bin/node"));
    const input = requestFor(
      "import 'node:os';\nconst f = (text: string): number => { let spare; return text; };",
    );
    const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
    const options = {
      input,
      cwd: path.parse(folder.root).root,
      extendEnv: false,
      env: { PATH: folder.path("bin") },
      ...user,
    };
    const commands = commandsIn(await run(folder.path("judge/run"), [], options));
    expect(commands.at(-1).accepted).toBe(true);
    expect(named("annotate-code", commands).map(({ type }) => type)).toEqual(["warning", "info"]);
  });

  test("leaves a folder with other files alone", async () => {
    const folder = folderWith({ "dist/mine.txt": "" });
    expect(await judge(["pack", "dodona", "--out", folder.root])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("this folder holds other files"),
    });
    expect(folder.list("dist")).toEqual(["mine.txt"]);
  });
});

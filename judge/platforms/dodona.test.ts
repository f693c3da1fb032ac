import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { judge, returns, run } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";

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
    time_limit: 120,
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
const forStudents = (commands) =>
  JSON.stringify(commands.filter(({ message }) => message?.permission !== "staff"));

describe("judge dodona", () => {
  test("accepts a right submission, with no brace in a string for Dodona to cut at", async () => {
    const result = await judge(["dodona"], { input: requestFor("const f = (text: string) => text;") });
    expect(commandsIn(result).at(-1)).toMatchObject({ accepted: true, status: { enum: "correct" } });
    expect(result.stdout).not.toContain("} {");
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
    const commands = await answer(requestFor("function f() { for (;;); }", { time_limit: 3 }));
    expect(commands.at(-1)).toMatchObject({ accepted: false, status: { enum: "time limit exceeded" } });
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
    expect(JSON.parse(folder.read("judge/config.json"))).toEqual({
      image: "dodona/dodona-tested",
      memory_limit: 5e8,
    });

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
    expect(commands.filter(({ command }) => command === "annotate-code").map(({ type }) => type)).toEqual([
      "warning",
      "info",
    ]);
  });

  test("leaves a folder with other files alone", async () => {
    const folder = folderWith({ "dist/mine.txt": "" });
    expect((await judge(["pack", "dodona", "--out", folder.root])).exitCode).toBe(2);
    expect(folder.list("dist")).toEqual(["mine.txt"]);
  });
});

import fs from "node:fs";
import { build } from "esbuild";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { run } from "../testing/command.ts";
import { copyOfProject } from "../testing/copies.ts";
import { PROJECT, folderWith, project } from "../testing/folders.ts";
import { descendantsOf, processes } from "../testing/processes.ts";
import { eventually } from "../testing/site.ts";
import { needTool } from "../testing/tools.ts";

const script = copyOfProject().path("bench.mjs");

beforeAll(async () => {
  await build({
    entryPoints: [project.path("judge/bench/main.ts")],
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    outfile: script,
  });
});

function start(name, cwd = PROJECT) {
  const temporary = folderWith();
  fs.chmodSync(temporary.root, 0o755);
  const env = { TMPDIR: temporary.root, SUBMISSIONS: "50" };
  const running = run(process.execPath, [script, name], { cwd, env, forceKillAfterDelay: false });
  onTestFinished(async () => void (running.kill(), await running));
  const family = () => {
    const all = processes();
    const own = descendantsOf(running.pid, all);
    return all.filter(({ pid }) => own.includes(pid));
  };
  return { temporary, running, family };
}

describe.skipIf(process.platform !== "linux")("a benchmark leaves no process and no file", () => {
  test.for([
    ["chaos", "SIGINT", 130, /postgres.*serve.*worker/s],
    ["chaos", "SIGKILL", undefined, /postgres.*serve.*worker/s],
    ["busy", "SIGTERM", 143, /(process\.ppid.*){4}/s],
  ])("when %s is stopped by %s", async ([name, signal, exitCode, servers], context) => {
    if (name === "chaos") for (const tool of ["postgres", "bubblewrap"]) needTool(tool, context);
    const { temporary, running, family } = start(name);
    await eventually(() => JSON.stringify(family())).toMatch(servers);
    const started = family().map(({ pid }) => pid);
    expect(temporary.list()).not.toEqual([]);
    running.kill(signal);
    expect((await running).exitCode).toBe(exitCode);
    await eventually(() => processes().filter(({ pid }) => started.includes(pid))).toEqual([]);
    await eventually(() => temporary.list()).toEqual([]);
  });

  test("when it fails", async () => {
    const { temporary, running } = start("speed", folderWith().root);
    expect(await running).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("Error") });
    expect(temporary.list()).toEqual([]);
  });
});

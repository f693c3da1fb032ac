// What goes wrong on a machine must never become a mark.
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { COMMAND, grade, judge, planOf, returns, run, setUp } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { atBothLevels } from "../testing/levels.ts";
import { busyMarks, killDescendants } from "../testing/processes.ts";
import { needTool } from "../testing/tools.ts";

const PATIENCE = { timeout: 60_000 };
const RIGHT = { plan: planOf([returns("f()", 1)]), code: "const f = () => 1;" };

/** Runs the command with the file system changed as `mounts` say. */
function judgeUnder(mounts, args, env, context) {
  const command = ["--dev-bind", "/", "/", ...mounts, process.execPath, COMMAND, ...args];
  return run(needTool("bubblewrap", context), command, { env: { JUDGE_SANDBOX: "node", ...env } });
}

describe("a bubblewrap that fails", () => {
  /** It fails on the starts whose numbers match `pattern`, and is otherwise the real one. */
  function flaky(pattern) {
    const tools = folderWith({
      bwrap: `#!/bin/sh\nPATH='${process.env.PATH}'\necho >> "$0.starts"\ncase $(wc -l < "$0.starts") in ${pattern}) echo 'no namespaces' >&2; exit 1;; esac\nexec bwrap "$@"\n`,
    });
    fs.chmodSync(tools.path("bwrap"), 0o755);
    return { PATH: tools.root, JUDGE_SANDBOX: "" };
  }

  test("always leaves the node level, and says why", async () => {
    const { stdout, stderr } = await judge(["grade", ...setUp(RIGHT)], { env: flaky("*") });
    expect(JSON.parse(stdout)).toMatchObject({ status: "correct", sandbox: "node" });
    expect(stderr).toMatch(/weaker node level.*no namespaces/);
  });

  test("keeps batch from grading, unless the weaker level is asked for", async () => {
    const folder = folderWith({ "e/testplan.yaml": JSON.stringify(RIGHT.plan), "class/a.ts": RIGHT.code });
    const batch = (env) =>
      judge(["batch", "e", "class", "--out", "out"], {
        cwd: folder.root,
        env: { JUDGE_SANDBOX: "", ...env },
      });
    expect(await batch(flaky("*"))).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/^batch: .*no namespaces.*AppArmor.*JUDGE_SANDBOX=node/m),
    });
    expect(await batch({ PATH: folder.root })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("not installed"),
    });
    expect(folder.list()).not.toContain("out");
    expect(await batch({ JUDGE_SANDBOX: "node" })).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining("determined student"),
    });
  });

  test("once is tried again", async (context) => {
    needTool("bubblewrap", context);
    expect((await grade({ ...RIGHT, env: flaky("1") })).sandbox).toBe("bubblewrap");
  });

  test("after it has worked is an error, and no reason to do without it", async (context) => {
    needTool("bubblewrap", context);
    const attempt = { plan: planOf([{ stdin: "a" }, { stdin: "b" }]), code: "process.exit();" };
    const { exitCode, stdout, stderr } = await judge(["grade", ...setUp(attempt)], { env: flaky("[2-9]") });
    expect([exitCode, stdout]).toEqual([3, ""]);
    expect(stderr).toContain("no namespaces");
  });
});

test.for([
  [
    "output",
    { expression: "f()", stdout: "x".repeat(300_000) },
    "const f = () => console.log('x'.repeat(300_000));",
  ],
  [
    "a file",
    returns("f()", 1),
    "function f() { require('fs').writeFileSync('a', Buffer.alloc(300_000)); return 1; }",
  ],
])("%s that does not fit on the temporary disk exits 2", async ([, testCase, code], context) => {
  const { root } = folderWith();
  const args = ["grade", ...setUp({ plan: planOf([testCase]), code })];
  const onDiskOf = (bytes) => judgeUnder(["--size", bytes, "--tmpfs", root], args, { TMPDIR: root }, context);
  expect(await onDiskOf("200000")).toMatchObject({
    exitCode: 2,
    stdout: "",
    stderr: `${root}: the disk is full\n`,
  });
  expect((await onDiskOf("2000000")).exitCode).toBe(0);
});

describe("on a disk with less room than the limit", () => {
  const WRITE = "require('fs').writeFileSync('a', Buffer.alloc(3e6))";
  const TIDY = "require('fs').rmSync('a', { force: true })";

  test.for([
    ["deletes its file again", `try { ${WRITE}; return 1; } finally { ${TIDY}; }`, 2],
    ["also swallows the error", `try { ${WRITE}; return 1; } catch { return 0; } finally { ${TIDY}; }`, 2],
    ["is wrong, and writes nothing", "require('fs').readdirSync('.'); return 0;", 1],
  ])("code that %s exits as it should", async ([, body, exitCode], context) => {
    const { root } = folderWith();
    const args = ["grade", ...setUp({ ...RIGHT, code: `function f() { ${body} }`, name: "mine.js" })];
    const result = await judgeUnder(["--size", "1000000", "--tmpfs", root], args, { TMPDIR: root }, context);
    expect([result.exitCode, result.stderr.includes("the disk is full")]).toEqual([exitCode, exitCode === 2]);
  });
});

test("an error that only says that the disk is full is the submission's own", async () => {
  const code =
    "function f() { require('fs').writeFileSync('a', ''); throw new Error('ENOSPC: no space left'); }";
  expect((await grade({ ...RIGHT, code, name: "mine.js" })).status).toBe("runtime error");
});

test("a process that the kernel kills twice for want of memory exits 2", async (context) => {
  const counters = folderWith({ vmstat: "oom_kill 0\n" });
  const temporary = folderWith();
  const code =
    "function f() { require('fs').writeFileSync('busy', ''); return new Promise(() => setInterval(() => {}, 50)); }";
  const plan = planOf([returns("f()", 1)], { config: { timeLimit: 600, totalTimeLimit: 600 } });
  const args = ["grade", ...setUp({ plan, code, name: "mine.js" })];
  const running = judgeUnder(
    ["--bind", counters.path("vmstat"), "/proc/vmstat"],
    args,
    { TMPDIR: temporary.root },
    context,
  );
  let last;
  for (const kills of [1, 2]) {
    const newMark = () => busyMarks(temporary).find((name) => name !== last);
    await expect.poll(newMark, PATIENCE).toBeDefined();
    last = newMark();
    counters.write({ vmstat: `oom_kill ${kills}\n` });
    killDescendants(running.pid, "child.cjs");
  }
  expect(await running).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("out of memory") });
});

test("a Node that lacks a field which the child needs is refused", async () => {
  const folder = folderWith({
    "other.cjs": `const { Interface } = require("readline"), shared = Object.getPrototypeOf(Interface.prototype);
      delete shared[Object.getOwnPropertySymbols(shared).find(({ description }) => description === "_onLine")];`,
  });
  const { exitCode, stdout, stderr } = await judge(["grade", ...setUp(RIGHT)], {
    env: { NODE_OPTIONS: `--require "${folder.path("other.cjs")}"` },
  });
  expect([exitCode, stdout]).toEqual([3, ""]);
  expect(stderr).toMatch(
    /^The judge does not run on Node [\d.]+, which lacks readline's _onLine\. Switch.*\n$/,
  );
});

test("a file that cannot be read exits 2", async (context) => {
  const [exercise, submission] = setUp(RIGHT);
  fs.chmodSync(submission, 0);
  const { exitCode, stderr } = await judgeUnder(
    ["--cap-drop", "ALL"],
    ["grade", exercise, submission],
    {},
    context,
  );
  expect([exitCode, stderr]).toEqual([2, `${submission}: permission denied\n`]);
});

test("without /proc, computing is still told from waiting", async (context) => {
  if ((await judgeUnder(["--tmpfs", "/proc"], ["--version"], {}, context)).exitCode === 127)
    context.skip("this build of Node finds its own libraries through /proc");
  const code = `function loop() { for (;;); }
    const nap = () => new Promise((resolve) => setTimeout(resolve, 1e7));
    function slow() { const start = process.cpuUsage(); while (process.cpuUsage(start).user < 7e5); return 1; }
    const quick = () => 1;`;
  const plan = ["loop", "nap", "slow", "quick"].map((name) => ({
    tab: name,
    config: { timeLimit: 0.5 },
    testcases: [returns(`${name}()`, 1)],
  }));
  const { stdout } = await judgeUnder(
    ["--tmpfs", "/proc"],
    ["grade", ...setUp({ plan, code, name: "mine.js" })],
    {},
    context,
  );
  const hints = JSON.parse(stdout).tabs.map(({ contexts }) => contexts[0].cases[0].hints[0]?.text);
  expect(hints).toEqual(
    [/still busy/, /kept waiting/, /still busy/]
      .map((text) => expect.stringMatching(text))
      .concat([undefined]),
  );
});

test("printing works where a file that is open for appending cannot be emptied, as on Windows", async () => {
  const folder = folderWith();
  folder.write({
    "windows.cjs": `const fs = require("fs"), { openSync, ftruncateSync } = fs, appends = new Map();
      fs.openSync = (file, flags, mode) => { const fd = openSync(file, flags, mode); appends.set(fd, /a/.test(flags)); return fd; };
      fs.ftruncateSync = (fd) => {
        if (appends.get(fd)) throw new Error("EPERM");
        fs.writeFileSync(${JSON.stringify(folder.path("emptied"))}, "");
        ftruncateSync(fd);
      };`,
  });
  const plan = planOf([["a", "b"].map((text) => ({ expression: `f('${text}')`, stdout: text }))]);
  const env = { NODE_OPTIONS: `--require "${folder.path("windows.cjs")}"` };
  expect((await grade({ plan, code: "const f = (text: string) => console.log(text);", env })).status).toBe(
    "correct",
  );
  expect(folder.list()).toContain("emptied");
});

describe.skipIf(process.platform !== "linux")("a process that is killed from outside", () => {
  atBothLevels(({ env }) => {
    test("in a case costs the student nothing", async () => {
      const temporary = folderWith();
      const code = `const fs = require("fs");
        async function f() { fs.writeFileSync("busy", ""); while (fs.existsSync("busy")) await new Promise((go) => setTimeout(go, 10)); return 1; }`;
      const plan = planOf([returns("f()", 1)], { config: { timeLimit: 600, totalTimeLimit: 600 } });
      const running = judge(["grade", ...setUp({ plan, code, name: "mine.js" })], {
        env: { ...env, TMPDIR: temporary.root },
      });
      const marks = () => busyMarks(temporary);
      await expect.poll(marks, PATIENCE).toHaveLength(1);
      const [first] = marks();
      expect(killDescendants(running.pid, "child.cjs")).toBeGreaterThan(0);
      await expect.poll(() => marks().filter((name) => name !== first), PATIENCE).toHaveLength(1);
      fs.rmSync(temporary.path(marks().find((name) => name !== first)));
      expect(JSON.parse((await running).stdout).status).toBe("correct");
    });

    test("while it waits as a spare is replaced, and so is the type checker", async (context) => {
      const [exercise, submission] = setUp(RIGHT);
      const running = judge(["grade", exercise, submission, "--watch", "--format", "text"], { env });
      context.onTestFinished(() => void running.kill());
      let output = "";
      running.stdout.on("data", (chunk) => (output += chunk));
      await expect.poll(() => output, PATIENCE).toContain("Correct");
      for (const name of ["child.cjs", "--api"])
        await expect.poll(() => killDescendants(running.pid, name), PATIENCE).toBeGreaterThan(0);
      fs.writeFileSync(submission, "const f = (): string => 2;");
      await expect.poll(() => output, PATIENCE).toMatch(/you gave {2}2[^]*not assignable/);
    });
  });
});

test("a submission that acts as if it were killed gets a mark all the same", async () => {
  expect(
    (await grade({ ...RIGHT, code: "const f = () => process.reallyExit(137);", name: "mine.js" })).accepted,
  ).toBe(false);
});

test("an error is printed once", async () => {
  expect((await judge(["verify", "absent"])).stderr).toBe("absent: no such file or folder\n");
});

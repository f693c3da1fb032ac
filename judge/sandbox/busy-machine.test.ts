// A process that is stopped for a while is in the same position as one that waits for a core.
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { grade, judge, planOf, returns, setUp } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { busyMarks, killDescendants } from "../testing/processes.ts";

const HELPERS = `const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
  const mark = () => require("fs").writeFileSync("busy", "");
  const hash = require("util").promisify(require("crypto").pbkdf2);\n`;

describe.skipIf(process.platform !== "linux")("time in which the process cannot run", () => {
  test.for([
    [
      "lets no timeout overtake two sleeps",
      `mark(); return Promise.race([sleep(300).then(() => sleep(100, true)), sleep(600, false)]);`,
    ],
    [
      "lets no timeout overtake work in the thread pool",
      `mark(); return Promise.race([hash("a", "b", 1e5, 64, "sha512").then(() => hash("a", "b", 1e5, 64, "sha512")).then(() => true), sleep(900, false)]);`,
    ],
    [
      "makes no interval skip a beat",
      `let beats = 0; const timer = setInterval(() => beats++, 100); mark(); await sleep(550); clearInterval(timer); return beats === 5;`,
    ],
    [
      "shows on no clock",
      `const clocks = [Date.now, () => +new Date(), () => performance.now(), () => Number(process.hrtime.bigint()) / 1e6, () => 1000 * process.uptime()];
      const start = clocks.map((read) => read()); mark(); await sleep(300);
      return clocks.every((read, index) => read() - start[index] >= 299 && read() - start[index] < 700);`,
    ],
  ])("%s", async ([, body]) => {
    const temporary = folderWith();
    const plan = planOf([returns("f()", true)], { config: { timeLimit: 20, diagnosis: "off" } });
    const code = `${HELPERS}async function f() { ${body} }`;
    const running = judge(["grade", ...setUp({ plan, code, name: "mine.js" })], {
      env: { TMPDIR: temporary.root },
    });
    let hasEnded = false;
    void running.then(() => (hasEnded = true));
    await expect
      .poll(() => hasEnded || busyMarks(temporary).length > 0, { timeout: 60_000, interval: 5 })
      .toBe(true);
    killDescendants(running.pid, "child.cjs", "SIGSTOP");
    await sleep(1000);
    killDescendants(running.pid, "child.cjs", "SIGCONT");
    expect(JSON.parse((await running).stdout).status).toBe("correct");
  });
});

test.for([
  ["computing", "for (const end = Date.now() + 80; Date.now() < end; );"],
  ["a blocking sleep", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 80);"],
  [
    "sleeping beside an open port",
    "const { port1 } = new MessageChannel(); port1.on('message', () => {}); await sleep(80); port1.close();",
  ],
  [
    "turning the loop",
    "for (const end = Date.now() + 80; Date.now() < end; ) await new Promise(setImmediate);",
  ],
  [
    "work in the thread pool",
    "for (const end = Date.now() + 80; Date.now() < end; ) await hash('a', 'b', 1e4, 64, 'sha512');",
  ],
])("time does pass by %s", async ([, pause]) => {
  const code = `${HELPERS}async function f() { const first = sleep(60, "first"); ${pause}\nreturn Promise.race([sleep(20, "second"), first]); }`;
  expect((await grade({ plan: planOf([returns("f()", "first")]), code, name: "mine.js" })).status).toBe(
    "correct",
  );
});

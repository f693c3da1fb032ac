import { expect, test } from "vitest";
import { planOf, returns } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";
import { atBothLevels } from "../testing/levels.ts";

const [TIME, MEMORY, OUTPUT] = ["time", "memory", "output"].map((kind) => `${kind} limit exceeded`);
const FINE = "\nfunction fine() { return 1; }";

atBothLevels(({ grade }) => {
  test.for([
    ["an endless loop", "for (;;);", TIME, "time-limit"],
    [
      "endless promise callbacks",
      "const again = () => void Promise.resolve().then(again); again();",
      TIME,
      "time-limit",
    ],
    ["a long sleep", "return new Promise((resolve) => setTimeout(resolve, 1e7));", TIME, "time-limit"],
    ["a blocking wait", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);", TIME, "time-limit"],
    ["a promise that never settles", "return new Promise(() => {});", TIME, "never-settles"],
    ["a growing heap", "for (const all = []; ; ) all.push(Array(1e5).fill(1.5));", MEMORY, "memory-limit"],
    ["growing buffers", "for (const all = []; ; ) all.push(Buffer.alloc(1e7, 1));", MEMORY, "memory-limit"],
    ["endless printing", "for (;;) console.log('x'.repeat(1000));", OUTPUT, "output-limit"],
    ["a huge value", "return Array(1.1e6).fill(0);", OUTPUT, "value-limit"],
    ["a deep value", "let a = []; for (let i = 0; i < 1e4; i++) a = [a]; return a;", OUTPUT, "value-limit"],
    [
      "filling the disk",
      "for (let i = 0; ; i++) require('fs').writeFileSync(`f${i}`, Buffer.alloc(1e6));",
      OUTPUT,
      "disk-limit",
    ],
    [
      "one endless file",
      "for (;;) require('fs').appendFileSync('f', Buffer.alloc(1e6));",
      OUTPUT,
      "disk-limit",
    ],
    [
      "deleted files that are still open",
      "const fs = require('fs'); for (const name of 'abc') { const file = fs.openSync(name, 'w'); fs.unlinkSync(name); fs.writeSync(file, Buffer.alloc(12e6)); } return 1;",
      OUTPUT,
      "disk-limit",
    ],
    ["an exit", "process.exit(0);", "runtime error", "early-exit"],
    ["an abort", "process.abort();", "runtime error", "crashed"],
    ["nonsense on the judge's line", "require('fs').writeSync(3, 'correct\\n');", "runtime error", "crashed"],
  ])("%s costs only its own context", async ([, body, status, hint]) => {
    const config = { timeLimit: status === TIME ? 0.5 : 10, memoryLimit: 64 };
    const plan = planOf([[returns("f()", 1), returns("fine()", 1)], returns("fine()", 1)], { config });
    const report = await grade({ plan, name: "mine.js", code: `function f() { ${body} }${FINE}` });
    expect(report.statuses).toEqual([status, "not run", "correct"]);
    expect(report.hintCodes[0]).toEqual([hint]);
  });

  test("a buffer that cannot be had is a breach of the memory limit, and an error with those words is not", async () => {
    const code =
      "const big = () => new Uint8Array(4e9).length;\nfunction own() { throw new RangeError('Array buffer allocation failed'); }";
    const plan = planOf([
      { expression: "big()", exception: {} },
      { expression: "own()", exception: {} },
    ]);
    expect((await grade({ plan, code })).statuses).toEqual([MEMORY, "correct"]);
  });

  test("much garbage is no breach of the memory limit", async () => {
    const code = `function f(buffers) {
      for (let i = 0; i < 100; i++) (buffers ? Buffer.alloc(2e7, 1) : Array(2e6).fill(i)).at(0);
      return 1;
    }`;
    const plan = planOf([returns("f(True)", 1), returns("f(False)", 1)], { config: { timeLimit: 20 } });
    expect((await grade({ plan, code, name: "mine.js" })).statuses).toEqual(["correct", "correct"]);
  });

  test("a value of 200,000 items is compared in full", async () => {
    const code = "const f = () => new Set(Array.from({ length: 2e5 }, (_, i) => 2e5 - i));";
    const members = Array.from({ length: 2e5 }, (_, index) => index + 1);
    const plan = `- tab: t\n  testcases:\n    - expression: f()\n      return: !expression "{${members}}"`;
    expect((await grade({ plan, code })).status).toBe("correct");
  });

  test("an overflowing stack is a runtime error, and the context goes on", async () => {
    const report = await grade({
      plan: planOf([[returns("f()", 1), returns("fine()", 1)]]),
      code: `const f = (): number => f() + 1;${FINE}`,
    });
    expect(report).toMatchObject({
      statuses: ["runtime error", "correct"],
      hintCodes: [["endless-recursion"], []],
    });
  });

  test("after three limits a tab is given up, and the next is graded", async () => {
    const tabs = [
      { tab: "a", testcases: [...Array(3).fill(returns("f()", 1)), returns("fine()", 1)] },
      { tab: "b", testcases: [returns("fine()", 1)] },
    ];
    const report = await grade({
      plan: { config: { timeLimit: 0.5 }, tabs },
      code: `function f() { for (;;); }${FINE}`,
    });
    expect(report.statuses).toEqual([TIME, TIME, TIME, "not run", "correct"]);
  });

  test("the total time limit ends the run", async () => {
    const plan = planOf([returns("fine()", 1), returns("f()", 1), returns("fine()", 1)], {
      config: { timeLimit: 60, totalTimeLimit: 0.5 },
    });
    const report = await grade({ plan, code: `function f() { for (;;); }${FINE}` });
    expect(report).toMatchObject({
      status: TIME,
      statuses: ["correct", TIME, "not run"],
      messages: [{ code: "total-time-limit" }],
    });
  });

  test.for([
    ["throw new Error('early');", "runtime error"],
    ["process.exit(0);", "runtime error"],
    ["while (Date.now());", TIME],
  ])("%s while loading is charged to the context's first case", async ([code, status]) => {
    const plan = planOf([[{ expression: "fine()", exception: "early" }, returns("fine()", 1)]], {
      config: { timeLimit: 0.5 },
    });
    const report = await grade({ plan, code: code + FINE });
    expect(report.statuses).toEqual([status, "not run"]);
    expect(report.hintCodes[0]).toContain("while-loading");
  });

  test("in a long plan, each output, failure and limit stays with its own case", async () => {
    const code = `function f(n: number) {
      if (n % 40 === 7) console.log(n);
      if (n === 90) throw new Error("ninety");
      if (n === 120) process.exit();
      while (n === 150);
      return n === 30 ? -1 : n;
    }`;
    const numbers = Array.from({ length: 200 }, (_, index) => index);
    const contexts = numbers.map((n) => [{ statement: `x = f(${n})` }, returns("x", n)]);
    const { cases } = await grade({ plan: planOf(contexts, { config: { timeLimit: 0.5 } }), code });
    const unusual = {
      30: ["correct", "wrong"],
      90: ["runtime error", "not run"],
      120: ["runtime error", "not run"],
      150: [TIME, "not run"],
    };
    expect(cases.map(({ status }) => status)).toEqual(
      numbers.flatMap((n) => unusual[n] ?? ["correct", "correct"]),
    );
    expect(cases.map(({ output }) => output)).toEqual(
      numbers.flatMap((n) => [n % 40 === 7 ? `${n}\n` : "", ""]),
    );
  });

  test("a judge that is held up charges no case with another's time", async () => {
    const code = `function f(seconds: number) {
      const start = process.cpuUsage().user;
      while (process.cpuUsage().user - start < seconds * 1e6);
      return 1;
    }`;
    const cases = [0, 0, 1, 0].map((seconds) => ({
      ...returns(`f(${seconds})`, 1),
      config: { timeLimit: seconds ? 9 : 0.5 },
    }));
    // The judge stands still for a while, just after it has sent the cases.
    const folder = folderWith();
    folder.write({
      "stall.cjs": `const { Socket } = require("net"), { write } = Socket.prototype;
        Socket.prototype.write = function (text, ...rest) {
          const result = write.call(this, text, ...rest);
          if (!String(text).startsWith("[{")) return result;
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500);
          require("fs").appendFileSync(${JSON.stringify(folder.path("stalled"))}, text);
          return result;
        };`,
    });
    const env = { NODE_OPTIONS: `--require "${folder.path("stall.cjs")}"` };
    expect((await grade({ plan: planOf(cases), code, env })).statuses).toEqual(Array(4).fill("correct"));
    expect(JSON.parse(folder.read("stalled").split("\n")[0]).map(({ kind }) => kind)).toEqual(
      cases.flatMap(() => ["load", "step"]),
    );
  });
});

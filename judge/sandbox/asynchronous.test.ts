import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { grade, planOf, returns, run } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";

const js = (plan, code) => grade({ plan, code, name: "mine.js" });
const SLEEP = "const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));\n";

describe("generated asynchronous functions", () => {
  const mark = fc.nat(99);
  /** All timers have one delay, so that they fire in the order in which they were set, however busy the machine is. */
  const { body } = fc.letrec((tie) => ({
    body: fc
      .array(tie("statement"), { minLength: 1, maxLength: 3 })
      .map((statements) => statements.join(" ")),
    awaiting: fc
      .array(
        fc.oneof(
          tie("statement"),
          fc.constantFrom("await 0;", "await sleep(3);", "await (async () => Promise.resolve())();"),
        ),
        { maxLength: 4 },
      )
      .map((statements) => statements.join(" ")),
    statement: fc.oneof(
      { maxDepth: 3, depthSize: "large" },
      { weight: 6, arbitrary: mark.map((n) => `out.push(${n}); console.log(${n});`) },
      { weight: 1, arbitrary: mark.map((n) => `throw new Error("e${n}");`) },
      { weight: 2, arbitrary: tie("body").map((inner) => `queueMicrotask(() => { ${inner} });`) },
      { weight: 2, arbitrary: tie("body").map((inner) => `setTimeout(() => { ${inner} }, 3);`) },
      {
        weight: 2,
        arbitrary: tie("body").map(
          (inner) => `Promise.resolve().then(() => { ${inner} }).catch(() => out.push(-1));`,
        ),
      },
      { weight: 4, arbitrary: tie("awaiting").map((inner) => `[1].forEach(async () => { ${inner} });`) },
    ),
  }));
  const functions = fc.tuple(
    body,
    fc.constantFrom("", "await 0;", "await 0; await 0;", "await sleep(3);"),
    fc.boolean(),
  );
  const sourceOf = ([inner, pause, isAsync], index) =>
    `${isAsync ? "async " : ""}function f${index}() { const out = []; ${inner} ${isAsync ? pause : ""} return out; }`;

  /** A caller as a person would write it. It runs in a promise callback, as the code after an `await` does. */
  const CALLER = `const seen = {};
    process.on("uncaughtException", ({ message }) => { seen.uncaught = message; process.exit(); });
    process.on("exit", () => console.error(JSON.stringify(seen)));
    (async () => {
      await 0;
      try {
        const result = eval(process.argv[2])();
        seen.value = [...(result.then ? await result : result)];
      } catch ({ message }) { seen.thrown = message; }
    })();`;

  const drawn = fc.sample(functions, Math.min(fc.readConfigureGlobal().numRuns / 5, 2000));
  const code = SLEEP + drawn.map(sourceOf).join("\n");
  const cases = [];
  const wanted = [];

  beforeAll(async () => {
    const script = folderWith({ "plain.cjs": `${code}\n${CALLER}` }).path("plain.cjs");
    for (const index of drawn.keys()) {
      const { stdout, stderr } = await run(process.execPath, [script, `f${index}`]);
      const { value, thrown, uncaught } = JSON.parse(stderr);
      const exception = thrown ?? (value ? undefined : uncaught);
      cases.push({ expression: `f${index}()`, stdout, return: value, exception });
      wanted.push({
        source: sourceOf(drawn[index], index),
        status: uncaught ? "runtime error" : "correct",
        stdout,
      });
    }
  });

  test.for(["python", "typescript"])("give a case in %s what plain Node gives a caller", async (language) => {
    const report = await js(planOf(cases, { language, config: { totalTimeLimit: 600 } }), code);
    const stdoutOf = ({ checks }) => checks.find(({ channel }) => channel === "stdout").actual;
    expect(
      report.cases.map((own, index) => ({
        source: wanted[index].source,
        status: own.status,
        stdout: stdoutOf(own),
      })),
    ).toEqual(wanted);
    expect(new Set(report.statuses).size).toBe(2);
  });
});

describe("an error that no caller could catch", () => {
  test.for([
    [
      "a forgotten await",
      "async function fail() { throw new Error('bad'); }\nasync function f() { fail(); }",
    ],
    [
      "a throw in a timer",
      "const f = () => new Promise(() => setTimeout(() => { throw new Error('bad'); }, 5));",
    ],
    ["a throw after the result", "function f() { setTimeout(() => { throw new Error('bad'); }, 50); }"],
    [
      "a second rejection",
      "async function f() { Promise.reject(new Error('bad')); throw new Error('bad'); }",
    ],
    [
      "a throw in a file callback",
      "function f() { require('fs').readFile('absent', () => { throw new Error('bad'); }); }",
    ],
    [
      "a throw after hashing",
      "function f() { require('crypto').pbkdf2('a', 'b', 5e4, 8, 'sha1', () => { throw new Error('bad'); }); }",
    ],
  ])("%s is a runtime error of its own context alone", async ([, code]) => {
    const plan = planOf([
      { expression: "f()", exception: "bad" },
      returns("slow()", 1),
      { statement: "f()" },
    ]);
    const report = await js(plan, `${code}\n${SLEEP}const slow = () => sleep(100).then(() => 1);`);
    expect(report).toMatchObject({
      statuses: ["runtime error", "correct", "runtime error"],
      hintCodes: [["uncaught-error"], [], ["uncaught-error"]],
      annotations: [{ line: 1, text: "Error: bad" }],
    });
  });

  test("is no expected exception of a program either", async () => {
    const plan = planOf([
      { stdin: "sync", exception: "bad" },
      { stdin: "timer", exception: "bad" },
    ]);
    const code =
      "const fail = () => { throw new Error('bad'); };\nprompt() === 'sync' ? fail() : setTimeout(fail);";
    expect((await js(plan, code)).statuses).toEqual(["correct", "runtime error"]);
  });

  test("is not a rejection that a later case awaits", async () => {
    const plan = planOf(
      [[{ statement: "const promise = f();" }, { expression: "await promise", exception: "bad" }]],
      { language: "typescript" },
    );
    expect((await js(plan, "async function f() { throw new Error('bad'); }")).status).toBe("correct");
  });
});

describe("timers", () => {
  test.for([
    ["a short try-out", "const tried = greet('me', () => sleep(20)), gate = () => tried;", "Hello me"],
    [
      "a try-out that outlasts the load",
      "const tried = greet('me', () => sleep(1200)), gate = () => tried;",
      "Hello me",
    ],
    [
      "an interval",
      "let open; const gate = () => new Promise((own) => (open = own)); setInterval(() => { console.log('Hello tick'); open?.(); }, 40);",
      "Hello tick",
    ],
  ])("%s prints into the load output, and into no case", async ([, start, printed]) => {
    // The case lasts until the load's timer has printed.
    const code = `${SLEEP}async function greet(name, wait) { await wait(); console.log("Hello " + name); }\n${start}`;
    const report = await js(planOf([{ expression: "greet('Ann', gate)", stdout: "Hello Ann" }]), code);
    expect(report).toMatchObject({
      status: "correct",
      messages: [{ text: expect.stringContaining(printed) }],
    });
  });

  test("a case that awaits what the load started keeps its own output", async () => {
    const code = `${SLEEP}const ready = sleep(1300);\nasync function f() { await ready; console.log("mine"); }`;
    expect((await js(planOf([{ expression: "f()", stdout: "mine" }]), code)).status).toBe("correct");
  });

  test("a countdown is heard out, and a silent interval or a distant timeout is not waited for", async () => {
    const code = `function countdown(n) { const timer = setInterval(() => { console.log(n); if (--n === 0) clearInterval(timer); }, 600); }
      function poll() { setInterval(() => {}, 10); setTimeout(() => console.log("late"), 60_000); console.log("on"); }`;
    const plan = planOf(
      [
        { expression: "countdown(3)", stdout: "3\n2\n1" },
        { expression: "poll()", stdout: "on" },
      ],
      { config: { timeLimit: 25 } },
    );
    expect((await js(plan, code)).statuses).toEqual(["correct", "correct"]);
  });

  test("one that a case leaves stays for the context's later cases", async () => {
    const code = `let kept, open;
      const expiry = () => new Promise((own) => (open = own));
      function keep(ms) { kept = true; setTimeout(() => { kept = false; open(); }, ms); }`;
    const plan = planOf([
      [{ statement: "keep(900)" }, returns("kept", true), { statement: "expiry()" }, returns("kept", false)],
    ]);
    expect((await js(plan, code)).status).toBe("correct");
  });

  test("what one prints after the last case is shown there, and counts only under strictOutput", async () => {
    const code = "function f() { setTimeout(() => console.log('late'), 30); return 1; }";
    const { cases } = await js(
      planOf([returns("f()", 1), { ...returns("f()", 1), config: { strictOutput: true } }]),
      code,
    );
    expect(cases).toMatchObject([{ status: "correct", output: "late\n" }, { status: "wrong" }]);
  });

  test("watching leftover ones costs the student no time", async () => {
    const code = "function f() { setTimeout(() => {}, 900); return 1; }";
    expect(
      (await js(planOf(Array(4).fill(returns("f()", 1)), { config: { totalTimeLimit: 2 } }), code)).status,
    ).toBe("correct");
  });
});

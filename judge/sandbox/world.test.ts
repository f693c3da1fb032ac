import { describe, expect, test } from "vitest";
import { grade, judge, planOf, returns, setUp } from "../testing/command.ts";
import { atBothLevels } from "../testing/levels.ts";

const [OK, WRONG] = ["correct", "wrong"];
const tabOf = (contexts: [config: object, ...cases: object[]][]) => ({
  language: "typescript",
  tabs: [{ tab: "t", contexts: contexts.map(([config, ...testcases]) => ({ config, testcases })) }],
});
const actuals = ({ cases }) => cases.map(({ checks }) => checks[0].actual);

describe("setup", () => {
  atBothLevels(({ grade }) => {
    test("runs before each load, and declares for the cases", async () => {
      const setup = `const urls: string[] = []; console.log("unseen");
        globalThis.fetch = async (url: string) => ({ json: async () => urls.push(url) }) as any;
        const twice = async () => [await get("b"), await get("c")];`;
      const cases = [returns("twice()", [2, 3]), returns("urls", ["a", "b", "c"])];
      const code = `const get = async (url: string) => (await fetch(url)).json(); await get("a");`;
      const report = await grade({
        plan: planOf([cases, cases], { config: { setup } }),
        code,
        withCauses: true,
      });
      expect(report.statuses).toEqual([OK, OK, OK, OK]);
      expect(report.json).not.toContain("unseen");
    });
  });

  test("leaves nothing to the next context", async () => {
    const setup =
      "const real = Math.random; Math.random = () => Math.floor(real()) + 5; globalThis.extra = 1;";
    const plan = tabOf([
      [{ setup }, returns("f()", [5, true])],
      [{ setup }, returns("f()", [5, true])],
      [{}, returns("f()", [0, false])],
    ]);
    const code = `const f = () => [Math.floor(Math.random()), "extra" in globalThis];`;
    expect((await grade({ plan, code })).statuses).toEqual([OK, OK, OK]);
  });

  test("prints nothing into a program's output", async () => {
    const plan = planOf([{ stdin: "a", stdout: "a 1" }], {
      config: { setup: "console.log(2); Math.random = () => 1;" },
    });
    expect((await grade({ plan, code: "console.log(prompt(), Math.random());" })).statuses).toEqual([OK]);
  });

  test("keeps a global that the student declares anew", async () => {
    const setup = "const pause = () => new Promise((go) => setTimeout(go, 1, 7));";
    const plan = planOf([returns("pause()", 7)], { config: { setup } });
    expect((await grade({ plan, code: "export const setTimeout = () => {};" })).statuses).toEqual([OK]);
  });

  test.for([
    ["throw new Error('oops')", "it throws Error: oops"],
    ["const one = f();", "there is no f"],
    ["Promise.reject(new Error('late')); 1", "it throws Error: late"],
    ["await new Promise(() => {})", "it awaits a promise that never settles"],
    ["process.exit(0)", "it ends its process"],
  ])("is the exercise's fault: %s", async ([setup, cause]) => {
    const plan = `config:\n  setup: ${JSON.stringify(setup)}\ntabs:\n  - tab: t\n    testcases: [{ expression: f(), return: 1 }]`;
    const code = "const f = () => 1;";
    const args = setUp({ plan, code, exercise: { "solution.ts": code } });
    const { exitCode, stderr } = await judge(["grade", ...args]);
    expect(exitCode).toBe(2);
    expect(stderr).toContain(`testplan.yaml:2:10: this setup fails: ${cause}`);
  });

  test("is tried before a class is graded, though nothing compiles", async () => {
    const plan = planOf([returns("f()", 1)], {
      config: { setup: "setTimeout(() => { throw new Error('oops'); }, 20);" },
    });
    const [exercise, folder] = setUp({ plan, code: { "a.ts": "const = ;" } });
    const { exitCode, stderr } = await judge(["batch", exercise, folder, "--out", `${exercise}/out`]);
    expect([exitCode, stderr]).toEqual([
      2,
      expect.stringContaining("this setup fails: it throws Error: oops"),
    ]);
  });

  test("is not blamed for what a submission broke", async () => {
    const plan = planOf([returns("f()", 1), returns("f()", 1)], {
      config: { setup: "Math.random = () => 1;" },
    });
    const code = "function f() { Object.freeze(Math); return Math.random(); }";
    expect((await grade({ plan, code })).statuses).toEqual([OK, OK]);
  });
});

describe("seed", () => {
  const draw = returns("f()", "?");
  const code = "const f = () => Math.random();";

  test("starts each context on the same numbers, whatever the file tries out", async () => {
    const plan = tabOf([
      [{ seed: 7 }, draw, draw],
      [{ seed: 7 }, draw],
      [{ seed: 8 }, draw],
      [{ seed: 2 ** 32 + 7 }, draw],
      [{}, draw],
    ]);
    const drawn = actuals(await grade({ plan, code }));
    // Plans hold numbers that follow from a seed, so the sequence may never change.
    expect(drawn.slice(0, 3)).toEqual(["0.2537816401153701", "0.7091301663340541", "0.2537816401153701"]);
    expect(new Set(drawn).size).toBe(5);
    const again = actuals(await grade({ plan, code: `${code} console.log(f());` }));
    expect(again.slice(0, 5)).toEqual(drawn.slice(0, 5));
    expect(again[5]).not.toBe(drawn[5]);
  });

  test("spreads its numbers evenly", async () => {
    const code = `function f() { const counts = Array(10).fill(0);
      for (let n = 0; n < 1e5; n++) counts[Math.floor(10 * Math.random())]++;
      return counts.map((count) => Math.round(count / 1000)); }`;
    const plan = planOf([returns("f()", Array(10).fill(10))], { config: { seed: 0 } });
    expect((await grade({ plan, code })).statuses).toEqual([OK]);
  });
});

test("generated cases and their reference live in the world", async () => {
  const solution =
    "export const f = (n: number) => [n, Math.random(), Date.now(), (globalThis as any).rate];";
  const attempt = {
    plan: {
      config: { seed: 3, now: "2027-02-14", setup: "(globalThis as any).rate = 2;" },
      tabs: [{ tab: "t", generate: { function: "f", file: "inputs.ts", name: "numbers", count: 20 } }],
    },
    exercise: {
      "solution.ts": solution,
      "inputs.ts": "export const numbers = (fc: any) => fc.tuple(fc.nat());",
    },
  };
  expect(
    (await grade({ ...attempt, code: solution.replace("(globalThis as any).rate", "2") })).statuses,
  ).toEqual([OK]);
  expect((await grade({ ...attempt, code: solution.replace("Date.now()", "0") })).statuses).toEqual([WRONG]);
});

describe("now", () => {
  test("means the same on every machine", async () => {
    const moments = {
      "2027-02-14": "2027-02-14T00:00:00.000Z",
      "2027-02-14 22:00": "2027-02-14T22:00:00.000Z",
      "2027-02-14T22:00:05.5+01:00": "2027-02-14T21:00:05.500Z",
      "2027-02-14 22:00 -0330": "2027-02-15T01:30:00.000Z",
    };
    const plan = tabOf(
      Object.entries(moments).map(([now, iso]) => [{ now }, returns("new Date().toISOString()", iso)]),
    );
    const env = { TZ: "Asia/Tokyo", LANG: "nl_BE.UTF-8", LC_ALL: "nl_BE.UTF-8" };
    plan.tabs[0].contexts[1].testcases.push(
      returns("new Date().toLocaleDateString()", "2/14/2027"),
      returns("new Date().getHours()", 22),
    );
    expect((await grade({ plan, code: "", env })).statuses).toEqual(Array(6).fill(OK));
  });

  test.for(["03/04/2027", "2027-02-30", "2027-02-14 24:00", "2027-02-14 22:00 EST", "2027", "tomorrow"])(
    "refuses %s",
    async (now) => {
      const { exitCode, stderr } = await judge([
        "grade",
        ...setUp({ plan: planOf([returns("1", 1)], { config: { now } }), code: "" }),
      ]);
      expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/testplan.yaml:3:\d+: .*moment/)]);
    },
  );

  test("stands still, and leaves the rest of Date as it is", async () => {
    const code = `class Day extends Date {}
      async function f() { await new Promise((go) => setTimeout(go, 5));
        return [Date.now(), +new Day(), new Day() instanceof Day, +new Date(5), new Date().constructor === Date,
          Date().slice(0, 15), new Intl.DateTimeFormat("en").format(), Date.UTC(1970, 0, 1)]; }`;
    const wanted = [86_400_000, 86_400_000, true, 5, true, "Fri Jan 02 1970", "1/2/1970", 0];
    const plan = planOf([returns("f()", wanted)], { config: { now: "1970-01-02" } });
    expect((await grade({ plan, code })).statuses).toEqual([OK]);
  });
});

test("a setup imports, also for the reference and when it is checked", async () => {
  const solution = "export const f = (n: number) => n * (globalThis as any).rate;";
  const generate = { function: "f", file: "inputs.ts", name: "numbers", count: 5 };
  const setup = `import { rate } from "./rates"; (globalThis as any).rate = rate;`;
  const [exercise, folder] = setUp({
    plan: { config: { setup }, tabs: [{ tab: "t", testcases: [returns("f(2)", 6)], generate }] },
    exercise: {
      "solution.ts": solution,
      "support/rates.ts": "export const rate = 3;",
      "inputs.ts": "export const numbers = (fc: any) => fc.tuple(fc.nat());",
    },
    code: { "a.ts": solution },
  });
  const { exitCode, stderr } = await judge(["batch", exercise, folder, "--out", `${exercise}/out`]);
  expect(exitCode, stderr).toBe(0);
  expect((await judge(["grade", exercise, `${folder}/a.ts`])).exitCode).toBe(0);
});

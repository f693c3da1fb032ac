import { describe, expect, onTestFinished, test, vi } from "vitest";
import { readSubmission } from "../../hand-in/read.ts";
import { casesIn } from "../../report/report.ts";
import { SandboxProcess } from "../../sandbox/process.ts";
import { setUp } from "../../testing/command.ts";
import { readExercise } from "../exercise/read.ts";
import { withGrader } from "../grader.ts";

const plan = "- tab: t\n  generate: { function: twice, file: inputs.js, name: numbers, reference: twice.js }";
const exercise = {
  "inputs.js": "exports.numbers = (fc) => fc.tuple(fc.integer({ min: 1, max: 1000 }));",
  "twice.js": "const twice = (n) => 2 * n;",
};

/** It counts processor time, so it is as slow on any machine. */
const SLOW = `const start = process.cpuUsage();
  for (let used = { user: 0, system: 0 }; used.user + used.system < 130_000; ) used = process.cpuUsage(start);`;

async function grade(code) {
  const run = vi.spyOn(SandboxProcess.prototype, "run");
  onTestFinished(() => run.mockRestore());
  const [folder, file] = setUp({ plan, exercise, code: `console.log("loaded");\n${code}`, name: "mine.js" });
  const { report } = await withGrader({}, async (grader) =>
    grader.grade(readExercise(folder), await readSubmission(file), { withoutCauses: true }),
  );
  const loads = run.mock.settledResults.filter(({ value }) => value?.stdout === "loaded\n").length;
  return { ...casesIn(report.tabs)[0], loads };
}

describe("a submission that loads quickly", () => {
  test("is loaded anew for each input", async () => {
    const code = "let sum = 0; const twice = (n) => (sum += 2 * n);";
    expect(await grade(code)).toMatchObject({ status: "correct", loads: 100 });
  });

  test("is not saved by what an earlier input left", async () => {
    const code = `let isWarm = false;
      function twice(n) { const answer = isWarm || n < 900 ? 2 * n : 0; isWarm = true; return answer; }`;
    expect(await grade(code)).toMatchObject({ status: "wrong", input: "twice(900)" });
  });
});

describe("a submission that loads slowly", () => {
  test("is loaded once for all inputs, also if it keeps a cache", async () => {
    const code = `${SLOW} const known = {}; const twice = (n) => (known[n] ??= 2 * n);`;
    expect(await grade(code)).toMatchObject({ status: "correct", loads: 1 });
  });

  test("has its failure shrunk without a load for each step", async () => {
    const result = await grade(`${SLOW} const twice = (n) => 2 * Math.min(n, 900);`);
    expect(result).toMatchObject({ status: "wrong", input: "twice(901)" });
    expect(result.loads).toBeLessThanOrEqual(3);
  });

  test.for([
    ["a wrong answer", "return 0"],
    ["an error", "throw new Error()"],
    ["an exit", "process.exit()"],
  ])("is not blamed for %s that only earlier calls cause", async ([, fault]) => {
    const code = `${SLOW} let calls = 0; function twice(n) { if (++calls > 60) ${fault}; return 2 * n; }`;
    expect(await grade(code)).toMatchObject({ status: "correct", loads: 2 });
  });

  test("is shown a call that also fails by itself", async () => {
    const code = `${SLOW} let isBroken = false;
      function twice(n) { isBroken ||= n > 900; return isBroken ? 0 : 2 * n; }`;
    const { status, input } = await grade(code);
    expect(status).toBe("wrong");
    expect(Number(/\d+/.exec(input))).toBeGreaterThan(900);
  });
});

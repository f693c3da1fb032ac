import { describe, expect, onTestFinished, test, vi } from "vitest";
import { readSubmission } from "../../hand-in/read.ts";
import { casesIn } from "../../report/report.ts";
import { SandboxProcess } from "../../sandbox/process.ts";
import { setUp } from "../../testing/command.ts";
import { readExercise } from "../exercise/read.ts";
import { withGrader } from "../grader.ts";

const GENERATE = { function: "twice", file: "inputs.js", name: "numbers", reference: "twice.js" };
const LATER_TAB = { tab: "later", testcases: [{ expression: "twice(0)", return: 0 }] };
const exercise = {
  "inputs.js": "exports.numbers = (fc) => fc.tuple(fc.integer({ min: 1, max: 1000 }));",
  "twice.js": "const twice = (n) => 2 * n;",
};

/** It counts processor time, so it is as slow on any machine. */
const SLOW = `function burn(milliseconds) {
    const start = process.cpuUsage();
    for (let used = { user: 0, system: 0 }; used.user + used.system < 1000 * milliseconds; ) used = process.cpuUsage(start);
  }
  burn(130);`;

async function grade(code, plan = [{ tab: "t", generate: GENERATE }], options = {}) {
  const run = vi.spyOn(SandboxProcess.prototype, "run");
  run.mockClear();
  onTestFinished(() => run.mockRestore());
  const [folder, file] = setUp({ plan, exercise, code: `console.log("loaded");\n${code}`, name: "mine.js" });
  const { report } = await withGrader({}, async (grader) =>
    grader.grade(readExercise(folder), await readSubmission(file), { withoutCauses: true, ...options }),
  );
  const loads = run.mock.settledResults.filter(({ value }) => value?.stdout === "loaded\n").length;
  const [generated, later] = casesIn(report.tabs);
  return { ...generated, loads, later: later?.status, messages: report.messages.map(({ code }) => code) };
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
  const few = (config) => ({ config, tabs: [{ tab: "t", generate: { ...GENERATE, count: 10 } }, LATER_TAB] });

  test("is loaded anew for each input too, in time of its own", async () => {
    const code = `${SLOW} let sum = 0; function twice(n) { burn(60); return (sum += 2 * n); }`;
    // The loads take 1.3 s and the calls 0.6 s.
    expect(await grade(code, few({ totalTimeLimit: 1.9 }))).toMatchObject({ status: "correct", loads: 11 });
  });

  test("is not saved by what an earlier input left", async () => {
    const code = `${SLOW} let isWarm = false;
      function twice(n) { const answer = isWarm || n === FIRST ? 2 * n : 0; isWarm = true; return answer; }`;
    const { input } = await grade("const twice = () => undefined;", few({}), { stopAtFirstFailure: true });
    const result = await grade(code.replace("FIRST", /\d+/.exec(input)[0]), few({}), {
      stopAtFirstFailure: true,
    });
    expect(result).toMatchObject({ status: "wrong", loads: 2 });
  });

  test("fails only that case when its loads pass their time, and is told why", async () => {
    const result = await grade(`${SLOW} const twice = (n) => 2 * n;`, few({ totalTimeLimit: 0.6 }));
    expect(result).toMatchObject({
      status: "time limit exceeded",
      later: "correct",
      messages: ["load-output"],
    });
    expect(result.hints[0]).toMatchObject({
      code: "slow-load",
      text: expect.stringContaining("loaded anew"),
    });
  });
});

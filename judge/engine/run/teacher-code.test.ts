import { describe, expect, test } from "vitest";
import { grade, judge, setUp } from "../../testing/command.ts";

async function refusal(attempt) {
  const { exitCode, stderr, stdout } = await judge(["grade", ...setUp(attempt)]);
  expect([exitCode, stdout]).toEqual([2, ""]);
  return stderr;
}

describe("a custom check", () => {
  const plan = `- tab: t
  testcases:
    - expression: f()
      return: !oracle { oracle: custom_check, file: check.ts, name: divides, value: 12, arguments: [1] }`;
  const exercise = {
    "check.ts": `export const divides = ({ expected, actual }: any, least: number) =>
      ({ result: actual.valueOf() > least && expected % actual === 0, messages: [\`Tried \${actual}.\`] });`,
  };

  test.for([
    [4, "correct"],
    [5, "wrong"],
    [1, "wrong"],
  ])("decides that %d is %s", async ([value, status]) => {
    const { cases } = await grade({ plan, exercise, code: `const f = () => ${value};` });
    expect(cases).toMatchObject([{ status, hints: [{ text: `Tried ${value}.` }] }]);
  });

  test("that throws makes the case wrong, and tells only staff why", async () => {
    const attempt = { plan, exercise, code: "const f = () => null;" };
    expect(await grade(attempt)).toMatchObject({ status: "wrong", hintCodes: [[]] });
    expect((await grade({ ...attempt, flags: ["--staff"] })).cases[0].hints[0].text).toContain("valueOf");
  });

  test.for([
    ["let = ;", /check\.ts:1:\d+: /],
    ["export const other = 1;", /testplan\.yaml:4:\d+: .*no function divides/],
  ])("that is broken exits 2 (%#)", async ([text, cause]) =>
    expect(await refusal({ plan, exercise: { "check.ts": text }, code: "(" })).toMatch(cause),
  );
});

describe("generated cases", () => {
  const plan = "- tab: t\n  generate: { function: total, file: inputs.ts, name: lists, count: 40 }";
  const exercise = {
    "inputs.ts":
      "export const lists = (fc: any) => fc.tuple(fc.array(fc.integer({ min: 0, max: 1000 }), { maxLength: 12 }));",
    // It empties its argument, which the student must not notice.
    "solution.ts": "export const total = (items: number[]) => items.splice(0).reduce((a, b) => a + b, 0);",
  };
  const summing = (item) => `const total = (items: number[]) => items.reduce((a, b) => a + ${item}, 0);`;

  test("pass as one case", async () => {
    expect(await grade({ plan, exercise, code: summing("b") })).toMatchObject({
      statuses: ["correct"],
      score: { earned: 1 },
    });
  });

  test("shrink a failure to the same small call every time", async () => {
    const attempt = { plan, exercise, code: summing("Math.min(b, 500)"), withCauses: true };
    const report = await grade(attempt);
    expect(report.cases).toMatchObject([
      { input: "total([501])", status: "wrong", checks: [{ expected: "501", actual: "500" }] },
    ]);
    expect((await grade(attempt)).json).toBe(report.json);
  });

  test.for([
    [{ "inputs.ts": "export const lists = () => 3;" }, /testplan\.yaml:2:\d+: the generator .* fails/],
    [{ "inputs.ts": "export const lists = (fc: any) => fc.nat();" }, /lists of plain arguments/],
    [
      { "solution.ts": "export function total() { throw new Error('oops'); }" },
      /solution\.ts fails on total\(.*oops/,
    ],
  ])("blame the exercise for its own faults (%#)", async ([broken, cause]) => {
    expect(await refusal({ plan, exercise: { ...exercise, ...broken }, code: summing("b") })).toMatch(cause);
  });
});

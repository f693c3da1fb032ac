import { describe, expect, test } from "vitest";
import { grade } from "../testing/command.ts";

const plan =
  "- tab: t\n  generate: { function: f, file: inputs.js, name: inputs, reference: f.js, count: 10 }";

function gradeAgainst(drawn, reference, answer) {
  const exercise = {
    "inputs.js": `exports.inputs = (fc) => fc.tuple(${drawn});`,
    "f.js": `const f = (x) => (${reference});`,
  };
  return grade({ plan, exercise, code: `const f = (x) => (${answer});`, name: "mine.js" });
}

describe("a reference's answer", () => {
  test.for([
    ["{ [x]: 1 }", "{ [x]: 1 }", "correct"],
    ["{ [x]: 1 }", "new Map([[x, 1]])", "correct"],
    ["{ [x]: 1 }", "new Map([[String(x), 1]])", "correct"],
    ["{ [x / 4]: 1, [x > 0]: 2 }", "new Map([[x / 4, 1], [x > 0, 2]])", "correct"],
    ["new Set([{ [x]: 1 }, { a: 2 }])", "new Set([{ a: 2 }, new Map([[x, 1]])])", "correct"],
    ["{ [x]: 1 }", "new Map([[x + 1, 1]])", "wrong"],
    ["{ [x]: 1, a: 1 }", "new Map([[x, 1], [String(x), 1]])", "wrong"],
    ["{ ['0' + x]: 1 }", "new Map([[x, 1]])", "wrong"],
    ["new Map([[x, 1]])", "new Map([[String(x), 1]])", "wrong"],
    ["new Map([[String(x), 1]])", "new Map([[x, 1]])", "wrong"],
    ["new Map([[x, 1]])", "{ [x]: 1 }", "correct"],
  ])("%s against %s is %s", async ([reference, answer, status]) => {
    expect((await gradeAgainst("fc.nat(99)", reference, answer)).status).toBe(status);
  });

  test("is shown with keys of the student's type", async () => {
    const { cases } = await gradeAgainst("fc.nat(99)", "{ [x]: 1 }", "new Map([[x, 2]])");
    expect(cases[0].checks).toMatchObject([{ expected: "new Map([[0, 1]])", actual: "new Map([[0, 2]])" }]);
  });

  test("can be a Date, and so can its arguments", async () => {
    const dates = "fc.date({ min: new Date(0), max: new Date(1e12), noInvalidDate: true })";
    const later = (days) => `new Set([new Date(x.getTime() + ${days} * 864e5), new Date(NaN)])`;
    expect((await gradeAgainst(dates, later(1), later(1))).status).toBe("correct");
    expect((await gradeAgainst(dates, later(1), later(2))).cases).toMatchObject([
      {
        status: "wrong",
        input: 'f(new Date("1970-01-01T00:00:00.000Z"))',
        hints: [{ text: 'Your Set lacks new Date("1970-01-02T00:00:00.000Z").' }],
      },
    ]);
    expect((await gradeAgainst(dates, "x", "x.getTime()")).hintCodes).toEqual([["wrong-type"]]);
  });
});

// Causes that would be false or beside the point, and the clues for when there is no cause.
import { afterAll, describe, expect, test } from "vitest";
import { readExercise } from "../engine/exercise/read.ts";
import { Grader } from "../engine/grader.ts";
import { MESSAGES } from "../messages/catalogue.ts";
import { causeParagraphs } from "../report/causes.ts";
import { renderHtml } from "../report/html/feedback.ts";
import { withCauses } from "../report/report.ts";
import { renderText } from "../report/text.ts";
import { planOf, returns } from "../testing/command.ts";
import { folderWith } from "../testing/folders.ts";

const warnings = [];
const grader = new Grader({ warn: (text) => warnings.push(text) });
afterAll(() => grader.close().then(() => expect(warnings).toEqual([])));

/** The cases call `f` with each list of arguments, and expect what `right` gives. */
function exerciseOf([right, ...calls], { config, hidden, hasReference = true } = {}) {
  const cases = calls.map((given) => returns(`f(${JSON.stringify(given).slice(1, -1)})`, right(...given)));
  const plan = planOf(cases, { config });
  if (hidden) plan.tabs.push({ tab: "secret", hidden: true, testcases: hidden });
  return readExercise(
    folderWith({
      "testplan.yaml": JSON.stringify(plan),
      ...(hasReference && { "solution.js": `export const f = ${right};` }),
    }).root,
  );
}
const sourcesOf = (text) => ({ entry: "mine.js", files: [{ name: "mine.js", text }] });
async function reportOf(task, lines, options = {}) {
  const { report } = await grader.grade(exerciseOf(task, options), sourcesOf(lines.join("\n")), options);
  expect(report.accepted).toBe(false);
  return report;
}

const SUM = [(xs) => xs.reduce((a, b) => a + b, 0), [[4, 1, 7]], [[5, 9]], [[2]], [[]], [[8, 3, 6, 1]]];

describe("a cause", () => {
  test("does not take `arguments` for a text", async () => {
    const { causes } = await reportOf(
      [(...xs) => xs.length, [1, 2], [7], [3, 3, 3]],
      ["function f() {", "const all = arguments;", "return all.length - 1;", "}"],
    );
    expect(causes).toMatchObject([{ line: 3 }]);
  });

  test("offers the unused parameter for an unknown name", async () => {
    const { causes } = await reportOf(
      [(text, end) => text.endsWith(end), ["ab", "b"], ["ab", "a"], ["cd", "d"]],
      ["function f(text, end) {", "return text.endsWith(suffix);", "}"],
    );
    expect(causes).toMatchObject([{ line: 2, code: "unused-parameter" }]);
  });

  test("does not blame the end of a loop that only an empty array skips", async () => {
    const { causes = [] } = await reportOf(
      [(xs) => (xs.includes(0) ? xs.indexOf(0) : xs.length), [[4, 0]], [[0]], [[3, 0, 1]], [[2, 5]], [[]]],
      [
        "function f(xs) {",
        "let at;",
        "for (let i = 0; i < xs.length; i++) {",
        "at = i;",
        "if (xs[i] > 0) at++;",
        "else if (xs[i] === 0) break;",
        "}",
        "return at;",
        "}",
      ],
    );
    expect(causes).toMatchObject([{ line: 2 }]);
  });

  test("does not ask for a step on an array of one item", async () => {
    const { causes = [] } = await reportOf(
      [(xs) => [...new Set(xs)], [[4, 4, 1]], [[2]], [[3, 5, 3]], [[]]],
      [
        "function f(xs) {",
        "const all = [xs[0]];",
        "for (const x of xs) if (!all.includes(x)) all.push(x);",
        "return all;",
        "}",
      ],
    );
    expect(causes).toMatchObject([{ line: 2, code: "index-outside" }]);
  });

  test("quotes a call that runs its line", async () => {
    const { causes } = await reportOf(SUM, [
      "function f(xs) {",
      "let sum = 0;",
      "for (const x of xs) {",
      "sum += x;",
      "return sum;",
      "}",
      "}",
    ]);
    expect(causes).toMatchObject([{ line: 5, text: expect.stringContaining("`f([5, 9])`") }]);
  });

  test("does not make a text of a method that was never called", async () => {
    const { causes = [], clues = [] } = await reportOf(
      [(text) => /a.*b/i.test(text), ["Ab"], ["ba"], ["axb"], ["c"]],
      ["function f(text) {", "const low = text.toLowerCase;", "return low.includes('ab');", "}"],
    );
    const told = [...causes, ...clues].map(({ text }) => text).join();
    expect(told).toContain("`");
    expect(told).not.toContain("String(");
  });
});

describe("a clue", () => {
  const NUMBERS_ONLY = [
    (xs) => xs.filter((x) => typeof x === "number").length,
    [[1, 2]],
    [[3, "a", 4]],
    [[5, 6, 7]],
    [["b", 8]],
    [[9]],
  ];
  const COUNTS_ALL = ["function f(items) {", "return items.length;", "}"];

  test("names the kind of input that fails, in each language and each view", async () => {
    for (const [language, label, condition] of [
      ["en", "Clue", "has an item that is not a number"],
      ["nl", "Aanwijzing", "een element heeft dat geen getal is"],
    ]) {
      const report = await reportOf(NUMBERS_ONLY, COUNTS_ALL, { language });
      expect(report.causes).toBeUndefined();
      expect(report.clues[0]).toEqual({
        code: "fails-when",
        text: expect.stringContaining(`\`items\` ${condition}`),
      });
      const view = { report, words: MESSAGES[language], files: [] };
      const text = renderText(view, { columns: 400, colour: false });
      for (const shown of [text, renderHtml(view), causeParagraphs(view).join()]) {
        expect(shown).toContain(label);
        expect(shown).toContain(condition);
      }
    }
  });

  test("names no condition that the reference has not checked", async () => {
    const { clues, causes } = await reportOf(NUMBERS_ONLY, COUNTS_ALL, { hasReference: false });
    expect(causes).toBeUndefined();
    expect(clues.map(({ code }) => code)).toEqual(["smallest-failure"]);
  });

  test("owes nothing to hidden cases, is the same when it comes later, and is off with the causes", async () => {
    const { clues } = await reportOf(NUMBERS_ONLY, COUNTS_ALL);
    const hidden = [returns("f(['c'])", 0)];
    expect((await reportOf(NUMBERS_ONLY, COUNTS_ALL, { hidden })).clues).toEqual(clues);
    expect(
      (await reportOf(NUMBERS_ONLY, COUNTS_ALL, { config: { diagnosis: "off" } })).clues,
    ).toBeUndefined();

    const [exercise, sources] = [exerciseOf(NUMBERS_ONLY), sourcesOf(COUNTS_ALL.join("\n"))];
    const { report } = await grader.grade(exercise, sources, { withoutCauses: true });
    expect(withCauses(report, await grader.diagnose(exercise, sources, report, "en")).clues).toEqual(clues);
  });
});

import type { View } from "../view.ts";
import { numberedCases, overview } from "./numbered.ts";

export function renderGradescope(view: View): string {
  const { report } = view;
  const tests = report.tabs.flatMap((tab, index) =>
    numberedCases(tab, index, view).map(({ number, title, explanation, testCase }) => ({
      name: `${tab.name}: ${title}`,
      number,
      score: testCase.points.earned,
      max_score: testCase.points.possible,
      status: testCase.status === "correct" ? "passed" : "failed",
      output: explanation,
      // Hidden cases have lost their details already. Hiding the test too would hide the student's total.
      visibility: testCase.hidden && "input" in testCase ? "hidden" : "visible",
    })),
  );
  // The default format renders HTML, which would swallow `Array<T>` and obey a student's tags.
  const formats = { output_format: "text", test_output_format: "text", test_name_format: "text" };
  return `${JSON.stringify({ score: report.score.earned, output: overview(view), ...formats, tests }, undefined, 2)}\n`;
}

import { annotationsBesideCauses, causeParagraphs } from "../causes.ts";
import { isUnpaid, whyUnpaid } from "../lost-points.ts";
import { reasonsForNotRunning } from "../not-run.ts";
import { casesIn, isShown } from "../report.ts";
import type { CaseReport, TabReport } from "../schema.ts";
import { summaryOf } from "../summary.ts";
import { PLAIN } from "../terminal.ts";
import { answerLines, caseTitle, explainCase } from "../text-case.ts";
import type { View } from "../view.ts";
import { visible } from "../visible.ts";

export interface NumberedCase {
  /** Such as `2.7`. A plan may repeat a call, and CI tools drop tests that share a name. */
  number: string;
  title: string;
  explanation: string;
  testCase: CaseReport;
}

export function numberedCases(tab: TabReport, tabIndex: number, { report, words }: View): NumberedCase[] {
  const reasons = reasonsForNotRunning(tab, report, words);
  const unpaid = `${words.status.correct}. ${whyUnpaid(tab, report, words)}`;
  const verdictOf = (testCase: CaseReport): string =>
    isUnpaid(testCase)
      ? unpaid
      : [words.status[testCase.status], reasons.get(testCase)].filter(Boolean).join(", ");
  return casesIn([tab]).map((testCase, index) => ({
    number: `${tabIndex + 1}.${index + 1}`,
    title: isShown(testCase) ? caseTitle(testCase, 120) : words.view.hiddenCase,
    explanation: [verdictOf(testCase), isShown(testCase) ? explainCase(testCase, words) : ""]
      .join("\n")
      .trim(),
    testCase,
  }));
}

/** The causes and the summary, with all that the report says of the submission as a whole. */
export function overview(view: View): string {
  const { report, words } = view;
  const annotations = annotationsBesideCauses(report).map(
    ({ file, line, column, severity, text }) =>
      `${file}:${line}:${column}: ${words.severity[severity]}: ${text}`,
  );
  const rest = visible(
    [summaryOf(report, words), ...report.messages.map(({ text }) => text), ...annotations].join("\n"),
  );
  const inWords = (report.manual?.answers ?? []).map(({ question, answer }) =>
    [visible(question), ...answerLines(answer, words, PLAIN)].join("\n"),
  );
  return [...causeParagraphs(view), rest, ...inWords].join("\n\n");
}

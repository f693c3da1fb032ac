import type { Exercise } from "../engine/exercise/exercise.ts";
import type { GradingOptions } from "../engine/grade-submission.ts";
import type { Grader } from "../engine/grader.ts";
import type { CaseResult } from "../engine/run/results.ts";
import type { Submission } from "../hand-in/read.ts";
import { MESSAGES } from "../messages/catalogue.ts";
import { failedChecks } from "../report/checks.ts";
import { casesIn } from "../report/report.ts";
import type { Report, ShownCase } from "../report/schema.ts";
import { caseTitle, oneLine } from "../report/text-case.ts";

export interface SolutionRun {
  report: Report;
  cases: (CaseResult & { shown: ShownCase })[];
}

/** Grades one of the teacher's own solutions, and keeps what each case did. */
export async function runSolution(
  exercise: Exercise,
  submission: Submission,
  grader: Grader,
  options?: GradingOptions,
): Promise<SolutionRun> {
  const { report, results } = await grader.grade(exercise, submission, {
    ...options,
    withoutCauses: true,
    codeOnly: true,
  });
  const shown = casesIn(report.tabs) as ShownCase[];
  return {
    report,
    cases: results.flatMap((result, index) => (result ? [{ ...result, shown: shown[index]! }] : [])),
  };
}

/** A failed case in one line. */
export function failureText(shown: ShownCase): string {
  const [check] = failedChecks(shown);
  const side = (text: string): string => oneLine(text, 200) || "nothing";
  const detail = check && `expected ${side(check.expected)}, got ${side(check.actual)}`;
  const cause =
    check?.channel === "exception" && !check.expected
      ? side(check.actual)
      : check?.actual
        ? detail
        : (shown.hints[0]?.text ?? detail);
  return `${caseTitle(shown, 200)}: ${cause ?? MESSAGES.en.status[shown.status]}`;
}

import type { Exercise } from "../engine/exercise.ts";
import type { CaseResult } from "../engine/context-runner.ts";
import { type GradingOptions, gradePrepared } from "../engine/grade.ts";
import { prepare } from "../engine/prepare.ts";
import type { Place } from "../files/input-error.ts";
import { MESSAGES } from "../messages/catalogue.ts";
import type { Case } from "../plan/plan.ts";
import { failedChecks } from "../report/digest.ts";
import type { Report, ShownCase } from "../report/schema.ts";
import { caseTitle, oneLine } from "../report/text-case.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Submission } from "../submission/read.ts";

/** Something that `verify` has to say. Only a problem fails it. */
export interface Remark {
  isProblem: boolean;
  place: Place;
  text: string;
}

export const problem = (place: Place, text: string): Remark => ({ isProblem: true, place, text });
export const note = (place: Place, text: string): Remark => ({ isProblem: false, place, text });

export interface Trial {
  report: Report;
  cases: (CaseResult & { testCase: Case; shown: ShownCase })[];
}

/** Grades one of the teacher's own solutions, and keeps what each case did. */
export async function runTrial(
  exercise: Exercise,
  submission: Submission,
  sandbox: Sandbox,
  options: GradingOptions = {},
): Promise<Trial> {
  const cases: Trial["cases"] = [];
  const onCase: GradingOptions["onCase"] = (testCase, result, shown) =>
    cases.push({ ...result, testCase, shown });
  const report = await gradePrepared(exercise, await prepare(submission, sandbox.scratch), sandbox, {
    ...options,
    onCase,
  });
  return { report, cases };
}

/** The exercise with only its cases: no type check, lint or rules. */
export function casesOnly(exercise: Exercise): Exercise {
  const { plan } = exercise;
  return {
    ...exercise,
    plan: { ...plan, config: { ...plan.config, typecheck: "skip", lint: false, forbid: [], require: [] } },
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

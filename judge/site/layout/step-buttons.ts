// The buttons that open the stepper. `browser/stepper/stepping.ts` answers them.
import { MESSAGES } from "../../messages/catalogue.ts";
import { STEPPING_WORDS } from "../../messages/stepping.ts";
import type { CaseAction } from "../../report/html/case.ts";
import { type Markup, markup } from "../../report/html/markup.ts";
import { casesIn } from "../../report/report.ts";
import type { Report, ShownCase } from "../../report/schema.ts";
import { excerpt } from "../../value/show.ts";
import type { CourseContext } from "../http/context.ts";

const MAX_LABEL_LENGTH = 80;

export function callStepButton({ language }: CourseContext): Markup {
  return markup`<button type="button" data-step-call aria-haspopup="dialog">${STEPPING_WORDS[language].title}</button>`;
}

/** A report names the kind of a case about types, or of one on the student's own tests, only in its text. */
function hasRun({ question, isTest, input }: ShownCase): boolean {
  const isOfOtherKind = Object.values(MESSAGES).some(({ types, suites }) =>
    isTest
      ? input === suites.onRightCode || input === suites.fault(Number(/\d+/.exec(input)?.[0]))
      : Object.values(types.claim).some((claim) => input.endsWith(` // ${claim}`)),
  );
  return question === undefined && !isOfOtherKind;
}

export function caseStepButton(
  { language, course }: CourseContext,
  attempt: string,
  report: Report,
): CaseAction {
  const words = STEPPING_WORDS[language];
  const numbers = new Map(casesIn(report.tabs).map((own, index) => [own, index + 1]));
  return (testCase) => {
    const label = words.ofCase(excerpt(testCase.step ?? testCase.input, MAX_LABEL_LENGTH));
    return (
      !course.isArchived &&
      hasRun(testCase) &&
      markup`<button type="button" class="step-case screen-only" data-step-case="${numbers.get(testCase)}" data-step-attempt="${attempt}" aria-haspopup="dialog" aria-label="${label}">${words.title}</button>`
    );
  };
}

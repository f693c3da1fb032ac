import { MESSAGES } from "../../messages/catalogue.ts";
import { failedChecks, isUnexpectedError, neverBegan } from "../../report/checks.ts";
import { hintTraits, messageTraits } from "../../report/codes.ts";
import { causeOf } from "../../report/digest.ts";
import { hasFailed } from "../../report/report.ts";
import type { Cause, Check, Report, ShownCase, TabReport } from "../../report/schema.ts";
import { type CaseStatus, isLimit } from "../../report/status.ts";
import { type SetUp, type CaseInContext, setUpOf, stepsIn } from "../../report/steps.ts";

/** What there is to see of a mistake. A group keeps only the parts that all its students share. */
export interface MistakeDetails {
  tab?: string;
  /** The hint or the message that names the cause. */
  feedback?: string;
  line?: number;
  /** The error that was thrown, or the one that the judge ran into. */
  error?: string;
  call?: { number: number; earlier: SetUp; testCase: ShownCase };
  /** The failed checks of that call. */
  answer?: Check[];
}

export interface Mistake {
  /** Students with the same key form a group. Without one, the mistake is like no one else's. */
  key: string | undefined;
  status: CaseStatus;
  /** The code of the hint or the message, if there is one. */
  code?: string;
  evidence: MistakeDetails;
  /** The cause that the judge found. A group keeps that of its first student, as an example. */
  cause?: Cause;
}

/** The parser has few messages, so the same one says nothing about having made the same mistake. */
function isSyntaxError(text: string): boolean {
  return Object.values(MESSAGES).some(
    ({ rejection }) =>
      text.startsWith(rejection.syntax("")) ||
      [..."([{"].some((opener) => text === rejection.unclosed(opener)),
  );
}

function compilationMistake({ status, annotations, messages }: Report): Mistake {
  const error = annotations.find(({ severity }) => severity === "error");
  const feedback = (error ?? messages[0])?.text;
  if (error && isSyntaxError(error.text))
    return { key: undefined, status, evidence: { feedback, line: error.line } };
  return { key: JSON.stringify([status, feedback]), status, evidence: { feedback } };
}

function messageMistakes({ status, messages }: Report): Mistake[] {
  return messages
    .filter((message) => messageTraits(message).groupsStudents)
    .map(({ code, text, staff }) => ({
      key: JSON.stringify([code, text]),
      status,
      code,
      evidence: staff ? { error: text } : { feedback: text },
    }));
}

function caseMistake(step: CaseInContext, tab: TabReport, tabIndex: number): Mistake {
  const { testCase, number } = step;
  const { status, hints } = testCase;
  const cause = causeOf(testCase);
  const hint = hints.find((own) => hintTraits(own).sameCause !== "never");
  const checks = failedChecks(testCase);
  // What was printed until a limit struck is no answer.
  const answer = isLimit(status) ? [] : checks.filter((check) => !isUnexpectedError(check));
  const said = { feedback: hint?.text, error: checks.find(isUnexpectedError)?.actual };
  if (neverBegan(testCase)) {
    // It strikes any tab alike, and whatever the call is.
    const { code } = hints.findLast((own) => hintTraits(own).neverBegan)!;
    return { key: JSON.stringify([status, code, cause, said.error]), status, code, evidence: said };
  }
  const call = { number, earlier: setUpOf(step), testCase };
  return {
    key: JSON.stringify([status, tabIndex, hint?.code, cause ?? [number, testCase.answer ?? answer]]),
    status,
    code: hint?.code,
    evidence: { ...said, tab: tab.name, call, answer },
  };
}

/**
 * What puts a student in a group: their first cause, or without one each tab's first failure, since the
 * others mostly follow from it.
 */
export function mistakesOf(report: Report): Mistake[] {
  const { status, causes: [cause] = [] } = report;
  const found = cause && { key: JSON.stringify(["cause", cause.code]), status, evidence: {}, cause };
  if (status === "compilation error") return [found ?? compilationMistake(report)];
  if (found) return [...messageMistakes(report), found];
  const inTabs = report.tabs.flatMap((tab, tabIndex) => {
    if (!tab.contexts.some(({ cases }) => cases.some(hasFailed))) return [];
    const first = stepsIn(tab).find(({ testCase }) => hasFailed(testCase));
    return first ? [caseMistake(first, tab, tabIndex)] : [];
  });
  return [...messageMistakes(report), ...inTabs];
}

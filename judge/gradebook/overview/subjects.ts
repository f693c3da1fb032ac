// A report's cases, by the function that they are about.
import { failedChecks } from "../../report/checks.ts";
import { withoutFullTexts } from "../../report/full-texts.ts";
import { hasFailed, mapCases, nameKey } from "../../report/report.ts";
import type { Report, ShownCase } from "../../report/schema.ts";
import { isLimit } from "../../report/status.ts";
import { type CaseInContext, stepsIn } from "../../report/steps.ts";

/** So much of a case says what it calls. */
const READ_LENGTH = 300;
const TEXT_OR_COMMENT = /"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|`[^`]*`?|\/\/.*/g;
const COMMAND_OR_REQUEST = /^(\$ |[A-Z]+ \/)/;
const USE = /(new\s+)?(?=\.?[\p{L}_$])([\p{L}\d_$]+)?((?:\.[\p{L}_$][\p{L}\d_$]*)*)(\()?/gu;
const NOT_THE_STUDENTS =
  /^(Array|BigInt|Boolean|Date|JSON|Map|Math|Number|Object|Promise|Set|String|console|document|window|process|async|await|function|typeof|for|if|while|parseInt|parseFloat)$/;

/** A whole class has the same cases. */
const names = new Map<string, string | undefined>();
const MOST_REMEMBERED = 5000;

function nameIn(input: string): string | undefined {
  if (COMMAND_OR_REQUEST.test(input)) return undefined;
  const code = input.replace(TEXT_OR_COMMENT, "");
  let found: string | undefined;
  for (const [, isNew, head, members, isCalled] of code.matchAll(USE)) {
    // Without a head, it is a member of what stands before it.
    if (head ? NOT_THE_STUDENTS.test(head) || !(isCalled ?? members) : !found || !members) continue;
    found = members!.split(".").at(-1) || head;
    if (isCalled && !isNew) break;
  }
  return found;
}

/** The first function that a case calls, or the method or property that it asks an object for. */
export function testedName({ input, isTest, question }: ShownCase): string | undefined {
  if (isTest || question !== undefined) return undefined;
  const start = input.slice(0, READ_LENGTH);
  if (names.size > MOST_REMEMBERED) names.clear();
  if (!names.has(start)) names.set(start, nameIn(start));
  return names.get(start);
}

function answerOf(testCase: ShownCase): string {
  const { status, answer } = testCase;
  // What was printed until a limit struck is no answer.
  return (
    answer ??
    (isLimit(status)
      ? status
      : failedChecks(testCase)
          .map(({ actual }) => actual)
          .join("\n"))
  );
}

export interface FirstFailure extends CaseInContext {
  /** The same for this case in every report: its tab's index and its number there. */
  id: string;
  subject: CaseSubject;
  /** All that the student's code gave, or what they answered. */
  answer: string;
}

/** A function that cases call, or for all other cases their tab. */
export interface CaseSubject {
  key: string;
  name?: string;
  tab: string;
  /** The first failure of each context, since the others there mostly follow from it. */
  failures: FirstFailure[];
  /** How many of its cases passed, among the visible ones and among the hidden ones. */
  passed: { visible: number; hidden: number };
}

export const failureId = (tab: number, number: number): string => `${tab}.${number}`;

/** Those that have a failure, in the order of their first. */
export function failingSubjects(report: Report): CaseSubject[] {
  if (!report.tabs.some(({ contexts }) => contexts.some(({ cases }) => cases.some(hasFailed)))) return [];
  // An overview keeps a case for each mistake of a whole class.
  const tabs = mapCases(report.tabs, withoutFullTexts);
  const subjects = new Map<string, CaseSubject>();
  const failing = new Set<CaseSubject>();
  for (const [tabIndex, tab] of tabs.entries()) {
    let failedContext: ShownCase[] | undefined;
    const steps = stepsIn(tab);
    // These cases call the page, and no function of the student's.
    const hasPage = steps.some(({ testCase }) => testCase.step ?? testCase.page);
    for (const step of steps) {
      const { testCase, context, index, number } = step;
      const name = hasPage ? undefined : testedName(testCase);
      const key = name === undefined ? String(tabIndex) : nameKey(name);
      const subject = subjects.get(key) ?? {
        key,
        name,
        tab: tab.name,
        failures: [],
        passed: { visible: 0, hidden: 0 },
      };
      subjects.set(key, subject);
      if (testCase.status === "correct") subject.passed[testCase.hidden ? "hidden" : "visible"]++;
      if (!hasFailed(testCase) || context === failedContext) continue;
      failedContext = context;
      const id = failureId(tabIndex, number);
      subject.failures.push({ testCase, context, index, number, id, subject, answer: answerOf(testCase) });
      failing.add(subject);
    }
  }
  return [...failing];
}

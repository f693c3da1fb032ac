// What went wrong in one report, as far as it can be compared with others.
import { groupBy } from "../../collections.ts";
import { MESSAGES } from "../../messages/catalogue.ts";
import { failedChecks, isUnexpectedError, neverBegan } from "../../report/checks.ts";
import { hintTraits, messageTraits } from "../../report/codes.ts";
import { causeOf } from "../../report/digest.ts";
import { nameKey } from "../../report/report.ts";
import type { Cause, Check, Clue, Report, ShownCase } from "../../report/schema.ts";
import { type CaseStatus, isLimit } from "../../report/status.ts";
import type { CaseInContext } from "../../report/steps.ts";
import { type Likeness, causeLikeness, failureLikeness, onlyLike } from "./likeness.ts";
import { type FirstFailure, type CaseSubject, failingSubjects, failureId } from "./subjects.ts";

/** Among so many of a mistake's cases, a group looks for one that all its students fail. */
const MAX_EVIDENCE = 8;
/** Of one tab. A class with a faulty constructor fails in every method. */
const MAX_UNEXPLAINED = 4;

/** What there is to see of a mistake. A group keeps only the parts that all its students share. */
export interface MistakeDetails {
  tab?: string;
  /** The hint or the message that names the cause. */
  feedback?: string;
  line?: number;
  /** The error that was thrown, or the one that the judge ran into. */
  error?: string;
  call?: Pick<FirstFailure, "id" | "answer" | keyof CaseInContext>;
  /** The failed checks of that call. */
  answer?: Check[];
}

export interface Mistake {
  /** Without one, the mistake is like no one else's. */
  likeness: Likeness | undefined;
  status: CaseStatus;
  /** The code of the hint or the message, if there is one. */
  code?: string;
  /** The function that it is in. */
  name?: string;
  /** One for each of its first cases, and at least one. */
  evidence: MistakeDetails[];
  cause?: Cause;
  clue?: Clue;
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
    return { likeness: undefined, status, evidence: [{ feedback, line: error.line }] };
  return { likeness: onlyLike(status, feedback), status, evidence: [{ feedback }] };
}

function messageMistakes({ status, messages }: Report): Mistake[] {
  return messages
    .filter((message) => messageTraits(message).groupsStudents)
    .map(({ code, text, staff }) => ({
      likeness: onlyLike(code, text),
      status,
      code,
      evidence: [staff ? { error: text } : { feedback: text }],
    }));
}

const hintOf = ({ hints }: ShownCase): ShownCase["hints"][number] | undefined =>
  hints.find((own) => hintTraits(own).sameCause !== "never");

function detailsOf({ testCase, context, index, number, id, answer, subject }: FirstFailure): MistakeDetails {
  const checks = failedChecks(testCase);
  const [feedback, error] = [hintOf(testCase)?.text, checks.find(isUnexpectedError)?.actual];
  if (neverBegan(testCase)) return { feedback, error };
  return {
    feedback,
    error,
    tab: subject.tab,
    call: { testCase, context, index, number, id, answer },
    answer: isLimit(testCase.status) ? [] : checks.filter((check) => !isUnexpectedError(check)),
  };
}

function shownOf(
  failures: FirstFailure[],
  status: CaseStatus,
): Pick<Mistake, "status" | "code" | "evidence"> {
  const first = failures[0]?.testCase;
  return first
    ? {
        status: first.status,
        code: hintOf(first)?.code,
        evidence: failures.slice(0, MAX_EVIDENCE).map(detailsOf),
      }
    : { status, evidence: [{}] };
}

/** Causes come from the visible cases, so only those can be compared with a cause's. */
function visibleFirst(failures: FirstFailure[]): FirstFailure[] {
  const visible = failures.filter(({ testCase }) => !testCase.hidden);
  return visible.length > 0 ? visible : failures;
}

const mentions = ({ text }: Cause | Clue, { name }: CaseSubject): boolean =>
  name !== undefined && [`\`${name}\``, `\`${name}(`, `.${name}(`].some((own) => text.includes(own));

/** The failures that a cause accounts for. Without a repair, or in a report of 0.2.0, they must be worked out. */
function failuresOf(cause: Cause, causes: Cause[], subjects: CaseSubject[]): FirstFailure[] {
  const all = subjects.flatMap(({ failures }) => failures);
  const ids = new Set(cause.mends?.map((own) => failureId(own.tab, own.case + 1)));
  const mended = all.filter(({ id }) => ids.has(id));
  if (mended.length > 0) return mended;
  const struck = all.filter(
    ({ testCase: { place } }) => place?.file === cause.file && place.line === cause.line,
  );
  if (struck.length > 0) return visibleFirst(struck);
  const seen = subjects.filter(({ failures }) => failures.some(({ testCase }) => !testCase.hidden));
  const subject =
    seen.find(({ key }) => key === nameKey(cause.function ?? "")) ??
    seen.find((own) => mentions(cause, own)) ??
    // The search takes the functions in this order.
    (seen.length === causes.length ? seen[causes.indexOf(cause)] : undefined);
  return visibleFirst(subject?.failures ?? all);
}

function causeMistake(cause: Cause, failures: FirstFailure[], isAlone: boolean, status: CaseStatus): Mistake {
  const subjects = new Set(failures.map(({ subject }) => subject));
  // Of several that fail, nothing but a repair says that they fail for this cause.
  const subject = cause.mends || subjects.size === 1 ? failures[0]?.subject : undefined;
  const name = cause.function ?? subject?.name;
  const at = name === undefined ? (subject?.key ?? "") : nameKey(name);
  // Whether other functions call this one, and so fail with it, is up to the student.
  const own = failures.filter((failure) => failure.subject.key === at);
  const cases = own.length > 0 ? own : failures;
  return { ...shownOf(cases, status), likeness: causeLikeness(at, cause, cases, isAlone), name, cause };
}

function failureMistake(subject: CaseSubject, clue: Clue | undefined): Mistake {
  const failures = visibleFirst(subject.failures);
  const [{ testCase }] = failures as [FirstFailure];
  const { status, hints } = testCase;
  if (!neverBegan(testCase))
    return {
      ...shownOf(failures, status),
      likeness: failureLikeness(subject, failures, clue),
      name: subject.name,
      clue,
    };
  // It strikes any tab alike, and whatever the call is.
  const { code } = hints.findLast((own) => hintTraits(own).neverBegan)!;
  const said = detailsOf(failures[0]!);
  return { likeness: onlyLike(status, code, causeOf(testCase), said.error), status, code, evidence: [said] };
}

/** A subject's clues stand together, the most telling first. That one may not name its function. */
function clueFor(subject: CaseSubject, unexplained: CaseSubject[], clues: Clue[]): Clue | undefined {
  if (subject.failures.every(({ testCase }) => testCase.hidden)) return undefined;
  const ownerOf = (index: number): CaseSubject | undefined =>
    clues[index] && (unexplained.find((own) => mentions(clues[index]!, own)) ?? ownerOf(index + 1));
  return unexplained.length === 1 ? clues[0] : clues.find((_, index) => ownerOf(index) === subject);
}

/** Each cause, and each function that fails without one. */
export function mistakesOf(report: Report): Mistake[] {
  const { status, causes = [], clues = [] } = report;
  if (status === "compilation error")
    return causes.length > 0
      ? causes.map((cause) => causeMistake(cause, [], true, status))
      : [compilationMistake(report)];
  const subjects = failingSubjects(report);
  const explained = causes.map((cause) => failuresOf(cause, causes, subjects));
  const causesIn = groupBy(explained.flat(), (failure) => failure);
  const unexplained = subjects.filter(({ failures }) => !failures.some((own) => causesIn.has(own)));
  return [
    ...messageMistakes(report),
    ...causes.map((cause, index) => {
      const failures = explained[index]!;
      const isAlone = failures.every((own) => causesIn.get(own)!.length === 1);
      return causeMistake(cause, failures, isAlone, status);
    }),
    ...[...groupBy(unexplained, ({ tab }) => tab).values()]
      .flatMap((ofTab) => ofTab.slice(0, MAX_UNEXPLAINED))
      .map((subject) => failureMistake(subject, clueFor(subject, unexplained, clues))),
  ];
}

import type { CaseReport, Points, Report, ShownCase, TabReport } from "./schema.ts";
import { hasRunCases } from "./status.ts";

export function isShown(testCase: CaseReport): testCase is ShownCase {
  return "input" in testCase;
}

/** It ran, and did not pass. */
export function hasFailed({ status }: CaseReport): boolean {
  return status !== "correct" && status !== "not run";
}

export function casesIn(tabs: TabReport[]): CaseReport[] {
  return tabs.flatMap((tab) => tab.contexts.flatMap((context) => context.cases));
}

/** The same for `half_of` and `halfOf`, since a case spells a name as its student does. */
export const nameKey = (name: string): string =>
  name.replace(/(?<=[^_])_(\w)/g, (_, letter: string) => letter.toUpperCase());

/** The tabs that have something to show. Questions are graded also where the code did not run. */
export function gradedTabs({ status, tabs }: Report): TabReport[] {
  const isGraded = ({ kind }: TabReport): boolean =>
    kind === "questions" ? status !== "internal error" : hasRunCases(status);
  return tabs.filter((tab) => tab.contexts.length > 0 && isGraded(tab));
}

/** It was accepted without a case to pass, since a person marks all of it. */
export function isOnlyReceived({ accepted, tabs }: Report): boolean {
  return accepted && casesIn(tabs).length === 0;
}

export function mapCases(tabs: TabReport[], change: (testCase: CaseReport) => CaseReport): TabReport[] {
  return tabs.map((tab) => ({
    ...tab,
    contexts: tab.contexts.map((context) => ({ ...context, cases: context.cases.map(change) })),
  }));
}

/** Adds up without the noise of binary fractions: ten weights of 0.1 must make 1. */
export function sumOfPoints(points: number[]): number {
  return Number(points.reduce((total, own) => total + own, 0).toPrecision(12));
}

export function scoreOf(tabs: TabReport[]): Points {
  const cases = casesIn(tabs);
  return {
    earned: sumOfPoints(cases.map(({ points }) => points.earned)),
    possible: sumOfPoints(cases.map(({ points }) => points.possible)),
  };
}

/** The one place where hidden cases and staff notes are taken out. Every format renders its result. */
export function studentView(report: Report): Report {
  const forStudents = <Note extends { staff?: true }>(notes: Note[]): Note[] =>
    notes.filter((note) => !note.staff);
  const tabs = mapCases(report.tabs, (testCase) =>
    testCase.hidden || !isShown(testCase)
      ? { hidden: true, status: testCase.status, points: testCase.points }
      : { ...testCase, hints: forStudents(testCase.hints) },
  );
  return {
    ...report,
    // A repair would give the answer away.
    ...(report.causes && {
      causes: report.causes.map(({ file, line, column, code, text }) => ({ file, line, column, code, text })),
    }),
    messages: forStudents(report.messages),
    annotations: forStudents(report.annotations),
    tabs: tabs.map((tab) => ({
      ...tab,
      contexts: tab.contexts.map((context) =>
        context.cases[0]?.hidden ? { cases: context.cases } : context,
      ),
    })),
  };
}

/** What the search for causes adds to a report. A list that would be empty is left out. */
export type Advice = Pick<Report, "causes" | "clues">;

export const hasAdvice = ({ causes, clues }: Advice): boolean => Boolean(causes ?? clues);

/** The causes stand before the messages, so that a report has the same bytes whenever they were added. */
export function withCauses(report: Report, { causes, clues }: Advice): Report {
  const { messages, annotations, tabs, ...head } = report;
  return hasAdvice({ causes, clues })
    ? { ...head, ...(causes && { causes }), ...(clues && { clues }), messages, annotations, tabs }
    : report;
}

// A report does not say why a case did not run, but the cases before it tell.
import type { Messages } from "../messages/catalogue.ts";
import { casesIn, hasFailed, isShown } from "./report.ts";
import type { CaseReport, Report, ShownCase, TabReport } from "./schema.ts";
import { LIMITS_PER_TAB, isLimit } from "./status.ts";
import { caseTitle } from "./text-case.ts";

/** The cases of a tab that did not run for one reason. */
export interface Skipped {
  reason: string | undefined;
  shown: ShownCase[];
  hiddenCount: number;
}

const hasRun = ({ status }: CaseReport): boolean => status !== "not run";

function afterTimeRanOut({ messages, tabs }: Report): Set<CaseReport> {
  if (!messages.some(({ code }) => code === "total-time-limit")) return new Set();
  const cases = casesIn(tabs.filter(({ kind }) => kind !== "questions"));
  return new Set(cases.slice(cases.findLastIndex(hasRun) + 1));
}

/** Each case of the tab that did not run, with the clause that says why, if the report shows that. */
export function reasonsForNotRunning(
  tab: TabReport,
  report: Report,
  words: Messages,
): Map<CaseReport, string | undefined> {
  const because = words.view.notRunBecause;
  const tooLate = afterTimeRanOut(report);
  const reasons = new Map<CaseReport, string | undefined>();
  let limits = 0;
  for (const { cases } of tab.contexts) {
    const last = cases.findLast(hasRun);
    const reasonFor = (testCase: CaseReport): string | undefined => {
      if (tooLate.has(testCase)) return because.totalTime;
      if (last && hasFailed(last))
        return isShown(last) ? because.earlierCase(caseTitle(last, 60)) : because.earlierHiddenCase;
      return limits >= LIMITS_PER_TAB ? because.limits : undefined;
    };
    for (const testCase of cases) if (!hasRun(testCase)) reasons.set(testCase, reasonFor(testCase));
    limits += cases.filter(({ status }) => isLimit(status)).length;
  }
  return reasons;
}

export function skippedIn(tab: TabReport, report: Report, words: Messages): Skipped[] {
  const groups = new Map<string | undefined, Skipped>();
  for (const [testCase, reason] of reasonsForNotRunning(tab, report, words)) {
    const group = groups.get(reason) ?? { reason, shown: [], hiddenCount: 0 };
    groups.set(reason, group);
    if (isShown(testCase)) group.shown.push(testCase);
    else group.hiddenCount++;
  }
  return [...groups.values()];
}

/** Leads up to a list of the cases, unless they are all hidden. */
export function skippedText({ reason, shown, hiddenCount }: Skipped, { view }: Messages): string {
  const hasList = shown.length > 0;
  const what = hasList ? view.notRun(shown.length + hiddenCount) : view.hiddenNotRun(hiddenCount);
  return [what, reason].filter(Boolean).join(", ") + (hasList ? ":" : ".");
}

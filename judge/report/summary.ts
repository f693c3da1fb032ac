// What a report comes to, in a line or two.
import type { Messages } from "../messages/catalogue.ts";
import { excerpt } from "../value/show.ts";
import { brokenRules, brokenRulesOf, countLostToGroups, losesAll } from "./lost-points.ts";
import { casesIn, gradedTabs, hasFailed, isOnlyReceived } from "./report.ts";
import type { Message, Report } from "./schema.ts";
import { visible } from "./visible.ts";

const explainsRejection = (message: Message): boolean =>
  brokenRules({ messages: [message] }).length > 0 || message.code === "answers" || message.code === "hand-in";

function failureSummary(report: Report, { summary }: Messages): string | undefined {
  const cases = casesIn(report.tabs);
  const failed = cases.filter(({ status }) => status !== "correct");
  if (failed.length === 0 && report.messages.some(explainsRejection)) return undefined;
  if (failed.length > 0 && failed.every(({ hidden }) => hidden)) return summary.onlyHidden;
  // A step that is worth nothing counts only if it failed, since it then has a card of its own.
  const graded = cases.filter((testCase) => testCase.points.possible > 0 || hasFailed(testCase));
  const counted = graded.some(({ status }) => status !== "correct") ? graded : cases;
  return summary.failed(counted.filter(({ status }) => status !== "correct").length, counted.length);
}

function judgesSummary(report: Report, words: Messages): string | undefined {
  const { summary, rules, questions } = words;
  const hasQuestions = gradedTabs(report).some(({ kind }) => kind === "questions");
  if (isOnlyReceived(report)) return report.manual ? undefined : questions.nothingChecked;
  if (report.accepted) return summary.allPassed;
  if (report.status === "internal error") return summary.internal;
  if (report.status === "compilation error")
    return hasQuestions ? questions.onlyQuestionsRan : summary.nothingRan;
  if (losesAll(report)) return hasQuestions ? questions.codeEarnsNothing : summary.ruleBroken;
  const lostTabs = report.tabs.filter((tab) => brokenRulesOf(tab, report).length > 0);
  const lostCases = countLostToGroups(report.tabs, report);
  return [
    failureSummary(report, words),
    lostCases > 0 && rules.casesLostToGroup(lostCases),
    lostTabs.length > 0 &&
      rules.tabsLost(lostTabs.map(({ name }) => excerpt(visible(name).replace(/\s+/g, " "), 80))),
  ]
    .filter(Boolean)
    .join(" ");
}

/** With `isMarked`, a teacher has given the points that were left to them. */
export function summaryOf(report: Report, words: Messages, isMarked = false): string {
  const left = !isMarked && report.manual?.points;
  return [judgesSummary(report, words), left && words.questions.leftToMark(left)].filter(Boolean).join(" ");
}

export function statusOf(report: Report, words: Messages): string {
  return isOnlyReceived(report) ? words.questions.handedIn : words.status[report.status];
}

/** Such as `Wrong answer. Score: 3 / 5`. */
export function headline(report: Report, words: Messages): string {
  const { status, score } = report;
  if (isOnlyReceived(report)) return statusOf(report, words);
  return `${words.status[status]}. ${words.view.score(score.earned, score.possible)}`;
}

import type { Messages } from "../messages/catalogue.ts";
import { annotationsBesideCauses, quotedLine } from "../report/causes.ts";
import { checkLabel, extraOutput } from "../report/checks.ts";
import { brokenRulesOf, lossInTab } from "../report/lost-points.ts";
import { casesIn, gradedTabs, isOnlyReceived, isShown, studentView } from "../report/report.ts";
import type { CaseReport, Cause, Check, Hint, Report, TabReport } from "../report/schema.ts";
import { type Status, hasRunCases } from "../report/status.ts";
import { summaryOf } from "../report/summary.ts";
import { explainCase } from "../report/text-case.ts";
import type { View } from "../report/view.ts";

type Command = { command: string } & Record<string, unknown>;

/** Dodona drops everything past 10 MiB. */
const MAX_BYTES = 9_000_000;

/** Only `plain` and `code` show a student's text as it is: the other formats render it. */
function message(description: string, format: "plain" | "code", forStaff = false): Command {
  return {
    command: "append-message",
    message: { format, description, permission: forStaff ? "staff" : undefined },
  };
}

const block = (label: string, text: string | undefined): Command[] =>
  text ? [message(`${label}:\n${text}`, "code")] : [];
const hintMessage = ({ text, staff }: Hint): Command =>
  message(text, text.includes("\n") ? "code" : "plain", staff);
const statusOf = (status: Status, words: Messages): unknown => ({
  enum: status,
  human: words.status[status],
});

function causeMessages(cause: Cause, files: View["files"], { view }: Messages): Command[] {
  const code = quotedLine(cause, files);
  return [
    message(`${view.cause}, ${view.line(cause.line)}: ${cause.text}`, "plain"),
    ...(code ? [message(code, "code")] : []),
  ];
}

function testCommands(check: Check, failure: Status, words: Messages): Command[] {
  return [
    { command: "start-test", expected: check.expected, channel: checkLabel(check, words) },
    {
      command: "close-test",
      generated: check.actual,
      accepted: check.accepted,
      status: statusOf(check.accepted ? "correct" : failure, words),
    },
  ];
}

/** Dodona filters only messages by permission, so all that is hidden goes into one for staff. */
function caseCommands(testCase: CaseReport, words: Messages): Command[] {
  const { status } = testCase;
  const close = { command: "close-testcase", accepted: status === "correct" };
  const statusNote =
    status === "correct" || status === "wrong" ? [] : [message(words.status[status], "plain")];
  if (!isShown(testCase) || testCase.hidden) {
    const details = isShown(testCase) ? [message(explainCase(testCase, words), "code", true)] : [];
    return [
      { command: "start-testcase", description: { format: "plain", description: words.view.hiddenCase } },
      ...statusNote,
      ...details,
      close,
    ];
  }
  const { input, isTest, code, description, stdin, answer, checks, hints, request, response, page } =
    testCase;
  const format =
    answer !== undefined ? "markdown" : isTest ? "plain" : input.startsWith("$ ") ? "bash" : "typescript";
  const output = extraOutput(testCase);
  return [
    {
      command: "start-testcase",
      description: { format, description: input },
    },
    ...(description ? [message(description, "plain")] : []),
    ...(code ? [message(code, "code")] : []),
    ...block(words.view.input, stdin),
    ...block(words.web.request, request),
    ...block(words.web.response, response),
    ...(answer === undefined
      ? []
      : [message(`${words.questions.yourAnswer}:\n${answer || words.questions.noAnswer}`, "code")]),
    ...checks.flatMap((check) => testCommands(check, status === "not run" ? "wrong" : status, words)),
    ...statusNote,
    ...block(words.view.printed, output),
    ...hints.map(hintMessage),
    ...block(words.web.page, page),
    close,
  ];
}

function tabCommands(tab: TabReport, report: Report, words: Messages, withCases: boolean): Command[] {
  const contexts = tab.contexts.flatMap(({ description, cases }): Command[] => [
    {
      command: "start-context",
      description: description && !cases[0]?.hidden ? { format: "plain", description } : undefined,
    },
    ...cases.flatMap((testCase) => caseCommands(testCase, words)),
    { command: "close-context", accepted: cases.every(({ status }) => status === "correct") },
  ]);
  const failed = casesIn([tab]).filter(({ status }) => status !== "correct");
  const badgeCount = failed.length + brokenRulesOf(tab, report).length;
  const loss = lossInTab(tab, report, words);
  return [
    { command: "start-tab", title: tab.name },
    ...(loss ? [message(loss, "plain")] : []),
    ...(withCases ? contexts : []),
    { command: "close-tab", badgeCount },
  ];
}

/** Dodona discards a result that holds half of a surrogate pair. Code can make one, and so can cutting a text. */
function withWholeCharacters(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

/** Dodona cuts its input at every `} {`, also inside a string, so braces in strings are escaped. */
function serialize(command: Command): string {
  const json = JSON.stringify(command, withWholeCharacters);
  return `${json.replace(/"(?:[^"\\]|\\.)*"/g, (text) => text.replaceAll("{", "\\u007b"))}\n`;
}

/** The staff view of a report, in Dodona's partial format. */
export function renderDodona(report: Report, words: Messages, files: View["files"] = []): string {
  const { status, accepted, score, causes = [], clues = [], messages } = report;
  const hasRun = hasRunCases(status);
  const annotations = annotationsBesideCauses(studentView(report));
  const marks = [...causes.map((cause) => ({ ...cause, severity: "error" })), ...annotations];
  const render = (withCases: boolean): string =>
    [
      { command: "start-judgement" },
      ...causes.flatMap((cause) => causeMessages(cause, files, words)),
      ...clues.map(({ text }) => message(`${words.view.clue}: ${text}`, "plain")),
      message(
        hasRun && !isOnlyReceived(report)
          ? `${words.view.score(score.earned, score.possible)}. ${summaryOf(report, words)}`
          : summaryOf(report, words),
        "plain",
      ),
      ...messages.map(hintMessage),
      ...(hasRun
        ? []
        : annotations.map(({ line, text }) => message(`${words.view.line(line)}: ${text}`, "code"))),
      ...marks.map(({ line, column, severity, text }) => ({
        command: "annotate-code",
        row: line - 1,
        column: column - 1,
        type: severity,
        text,
      })),
      ...gradedTabs(report).flatMap((tab) => tabCommands(tab, report, words, withCases)),
      { command: "close-judgement", accepted, status: statusOf(status, words) },
    ]
      .map(serialize)
      .join("");
  const whole = render(true);
  return Buffer.byteLength(whole) < MAX_BYTES ? whole : render(false);
}

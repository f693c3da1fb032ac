import { causeParagraphs } from "../causes.ts";
import { type Markup, markup } from "../html/markup.ts";
import { brokenRules, isUnpaid } from "../lost-points.ts";
import { casesIn, hasFailed, isOnlyReceived, isShown } from "../report.ts";
import type { CaseStatus } from "../status.ts";
import type { View } from "../view.ts";
import { type NumberedCase, numberedCases, overview } from "./numbered.ts";

interface Test {
  name: string;
  status: CaseStatus;
  explanation: string;
  /** It passed, and earned nothing. */
  isUnpaid?: boolean;
}

function suite(name: string, tests: Test[], { words }: View): Markup {
  const outcome = ({ status, explanation, ...test }: Test): Markup | false => {
    if (test.isUnpaid) return markup`<system-out>${explanation}</system-out>`;
    if (status === "not run") return markup`<skipped message="${explanation.split("\n", 1)}"/>`;
    if (status === "wrong")
      return markup`<failure message="${words.status[status]}">${explanation}</failure>`;
    return status !== "correct" && markup`<error message="${words.status[status]}">${explanation}</error>`;
  };
  const count = (...statuses: CaseStatus[]): number =>
    tests.filter(({ status }) => statuses.includes(status)).length;
  const errors = tests.length - count("correct", "wrong", "not run");
  return markup`
    <testsuite name="${name}" tests="${tests.length}" failures="${count("wrong")}" errors="${errors}" skipped="${count("not run")}">${"\n"}
      ${tests.map((test) => markup`<testcase classname="${name}" name="${test.name}">${outcome(test)}</testcase>${"\n"}`)}
    </testsuite>${"\n"}`;
}

export function renderJunit(view: View): string {
  const { report, words } = view;
  // A syntax error or a broken rule belongs to no case, and must still show as a failure.
  const isExplained =
    casesIn(report.tabs).some(({ status }) => status === report.status) && brokenRules(report).length === 0;
  // A test of their own would change the counts, so the causes open the first failure.
  const ofCode = casesIn(report.tabs.filter(({ kind }) => kind !== "questions"));
  const firstFailure = isExplained && ofCode.find((own) => isShown(own) && hasFailed(own));
  const toTest = ({ number, title, explanation, testCase }: NumberedCase): Test => ({
    name: `${number} ${title}`,
    status: testCase.status,
    explanation: [...(testCase === firstFailure ? causeParagraphs(view) : []), explanation].join("\n\n"),
    isUnpaid: isUnpaid(testCase),
  });
  const suites = report.tabs.map(
    (tab, index) =>
      tab.contexts.length > 0 && suite(tab.name, numberedCases(tab, index, view).map(toTest), view),
  );
  // A file without any test fails the build on some systems.
  const whole =
    (isOnlyReceived(report) || (!report.accepted && !isExplained)) &&
    suite(
      words.view.code,
      [{ name: words.view.code, status: report.status, explanation: overview(view) }],
      view,
    );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${markup`<testsuites>${"\n"}${whole}${suites}</testsuites>`.text}\n`;
}

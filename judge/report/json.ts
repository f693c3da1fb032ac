import { escapeCharacter } from "../value/characters.ts";
import { commonPrefixLength } from "../value/difference.ts";
import { excerpt } from "../value/show.ts";
import { limitFullTexts, withoutFullTexts } from "./full-texts.ts";
import { isShown, mapCases } from "./report.ts";
import type { CaseReport, Report } from "./schema.ts";

const MAX_BYTES = 1_950_000;

function serialize(report: Report, indent: number): string {
  // JSON allows these raw, and a terminal or a CI runner may obey them.
  return `${JSON.stringify(report, undefined, indent).replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|#(?=#\[)/g, escapeCharacter)}\n`;
}

const fits = (text: string): boolean => Buffer.byteLength(text) < MAX_BYTES;

export function renderJson(report: Report): string {
  const indented = serialize(report, 2);
  return fits(indented) ? indented : serialize(report, 0);
}

function shorten(testCase: CaseReport, length: number, keepsDetail: boolean): CaseReport {
  if (!isShown(testCase)) return testCase;
  const { hidden, status, points } = testCase;
  const cut = (text: string, focus = 0): string => excerpt(text, length, focus);
  if (!keepsDetail)
    return { hidden, input: cut(testCase.input), status, points, checks: [], hints: [], output: "" };
  return {
    ...testCase,
    input: cut(testCase.input),
    description: testCase.description && cut(testCase.description),
    code: testCase.code && cut(testCase.code),
    answer: testCase.answer && cut(testCase.answer),
    stdin: testCase.stdin && cut(testCase.stdin),
    step: testCase.step && cut(testCase.step),
    page: testCase.page && cut(testCase.page),
    request: testCase.request && cut(testCase.request),
    response: testCase.response && cut(testCase.response),
    output: cut(testCase.output),
    hints: testCase.hints
      .slice(0, 5)
      .map((hint) => ({ ...hint, text: excerpt(hint.text, Math.max(length, 200)) })),
    checks: testCase.checks.slice(0, 10).map((check) => {
      const focus = check.accepted ? 0 : commonPrefixLength(check.expected, check.actual);
      return { ...check, expected: cut(check.expected, focus), actual: cut(check.actual, focus) };
    }),
  };
}

/**
 * Shortens texts until the report is under 2 MB. Statuses and points always stay. Each stage cuts texts to
 * `length`, and keeps the checks and hints of only the first so many failures as `detailed` says.
 */
export function fitReport(report: Report): Report {
  const stages = [
    { length: 400, detailed: Infinity },
    { length: 100, detailed: Infinity },
    { length: 100, detailed: 200 },
    { length: 20, detailed: 20 },
    { length: 0, detailed: 0 },
  ];
  const limited = limitFullTexts(report);
  if (fits(serialize(limited, 0))) return limited;
  const brief = { ...report, tabs: mapCases(report.tabs, withoutFullTexts) };
  let fitted = brief;
  for (const { length, detailed } of stages) {
    if (fits(serialize(fitted, 0))) break;
    let failures = 0;
    const keepsDetail = ({ status }: CaseReport): boolean =>
      detailed === Infinity || (status !== "correct" && failures++ < detailed);
    const tabs = mapCases(brief.tabs, (testCase) => shorten(testCase, length, keepsDetail(testCase)));
    const untitled = tabs.map((tab) => ({ ...tab, contexts: tab.contexts.map(({ cases }) => ({ cases })) }));
    fitted = { ...report, tabs: detailed === Infinity ? tabs : untitled };
  }
  return fitted;
}

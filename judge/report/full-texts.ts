// A failed case keeps its long texts twice: shortened for every format, and in full for a page to open.
import { FULL_LENGTH, excerpt } from "../value/show.ts";
import { isShown, mapCases } from "./report.ts";
import type { CaseReport, Report, ShownCase } from "./schema.ts";

/** The characters that the full texts of a report's visible cases have together, and those of its hidden ones. */
const ROOM = 8 * FULL_LENGTH;

type FullTexts = NonNullable<ShownCase["full"]>;

/** Those of the texts that are longer than `shown`. Undefined if none is. */
export function longTexts(texts: FullTexts, shown: number): FullTexts | undefined {
  const long = Object.entries(texts).filter(([, text]) => text !== undefined && text.length > shown);
  return long.length > 0
    ? Object.fromEntries(long.map(([name, text]) => [name, excerpt(text, FULL_LENGTH)]))
    : undefined;
}

function sizeOfFullTexts({ full, checks }: ShownCase): number {
  if (!full && !checks.some((own) => own.full)) return 0;
  const texts = [
    ...Object.values(full ?? {}),
    ...checks.flatMap((own) => [own.full?.expected, own.full?.actual]),
  ];
  return texts.reduce((size, text) => size + (text?.length ?? 0), 0);
}

function withoutFull<Part extends { full?: object }>(part: Part): Part {
  const copy = { ...part };
  delete copy.full;
  return copy;
}

export function withoutFullTexts(testCase: CaseReport): CaseReport {
  if (!isShown(testCase) || sizeOfFullTexts(testCase) === 0) return testCase;
  return { ...withoutFull(testCase), checks: testCase.checks.map(withoutFull) };
}

/** The first cases keep theirs. Hidden cases have room of their own, so they never change what a student sees. */
export function limitFullTexts(report: Report): Report {
  const left = { visible: ROOM, hidden: ROOM };
  const tabs = mapCases(report.tabs, (testCase) => {
    if (!isShown(testCase)) return testCase;
    const [kind, size] = [testCase.hidden ? "hidden" : "visible", sizeOfFullTexts(testCase)] as const;
    if (size > left[kind]) return withoutFullTexts(testCase);
    left[kind] -= size;
    return testCase;
  });
  return { ...report, tabs };
}

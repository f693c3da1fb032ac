// What the overview needs of each report is kept, since an open page asks again and again.
import { serialize } from "node:v8";
import { MEGABYTE } from "../../../files/text.ts";
import { type ReportExtract, extractOf } from "../../../gradebook/overview/overview.ts";
import type { TabReport } from "../../../report/schema.ts";
import type { TellingAttempt } from "../../models/class-attempts.ts";
import { gradedWorks } from "../../models/gradings.ts";
import type { Database } from "../../store/tables.ts";

const MAX_KEPT = 20 * MEGABYTE;

type ShapedExtract = ReportExtract & { shape: string };

/** `reportBytes` tells a report from the same one with its causes, which are found later. */
const kept = new Map<string, { extract: ShapedExtract; size: number; reportBytes: number }>();
let keptSize = 0;

function forget(grading: string): void {
  keptSize -= kept.get(grading)?.size ?? 0;
  kept.delete(grading);
}

/** Dropping the oldest would drop just what the next visit to a large class reads first. */
function keep({ grading, bytes }: TellingAttempt, extract: ShapedExtract): void {
  forget(grading);
  if (keptSize > MAX_KEPT) for (const other of kept.keys()) if (Math.random() < 0.25) forget(other);
  const size = serialize(extract).length;
  kept.set(grading, { extract, size, reportBytes: bytes });
  keptSize += size;
}

export function shapeOf(tabs: TabReport[]): string {
  return JSON.stringify(
    tabs.map(({ name, contexts }) => [name, contexts.reduce((sum, { cases }) => sum + cases.length, 0)]),
  );
}

/** By grading. One that was erased meanwhile is missing. */
export async function extractsOf(
  database: Database,
  attempts: TellingAttempt[],
): Promise<Map<string, ShapedExtract>> {
  const found = new Map<string, ShapedExtract>();
  for (const { grading, bytes } of attempts) {
    const known = kept.get(grading);
    if (known?.reportBytes === bytes) found.set(grading, known.extract);
  }
  const unread = attempts.filter(({ grading }) => !found.has(grading));
  const works = await gradedWorks(
    database,
    unread.map(({ grading }) => grading),
  );
  for (const attempt of unread) {
    const report = works.get(attempt.grading)?.report;
    if (!report) continue;
    const extract = { ...extractOf(report), shape: shapeOf(report.tabs) };
    found.set(attempt.grading, extract);
    keep(attempt, extract);
  }
  return found;
}

// What the overview needs of each report is kept, since an open page asks again and again.
import { serialize } from "node:v8";
import { MEGABYTE } from "../../../files/text.ts";
import { type ReportExtract, extractOf } from "../../../gradebook/overview/overview.ts";
import type { TabReport } from "../../../report/schema.ts";
import { gradedWorks } from "../../models/gradings.ts";
import type { TellingAttempt } from "../../models/submissions.ts";
import type { Database } from "../../store/tables.ts";

const MAX_KEPT = 20 * MEGABYTE;

interface Kept extends ReportExtract {
  shape: string;
  /** Of the stored report, which grows once its causes are found. */
  bytes: number;
  /** Of this extract. */
  size: number;
}

const kept = new Map<string, Kept>();
let keptSize = 0;

function forget(grading: string): void {
  keptSize -= kept.get(grading)?.size ?? 0;
  kept.delete(grading);
}

/** Dropping the oldest would drop just what the next visit to a large class reads first. */
function keep(grading: string, extract: Kept): void {
  forget(grading);
  if (keptSize > MAX_KEPT) for (const other of kept.keys()) if (Math.random() < 0.25) forget(other);
  kept.set(grading, extract);
  keptSize += extract.size;
}

export function shapeOf(tabs: TabReport[]): string {
  return JSON.stringify(
    tabs.map(({ name, contexts }) => [name, contexts.reduce((sum, { cases }) => sum + cases.length, 0)]),
  );
}

/** By grading. One that was erased meanwhile is missing. */
export async function extractsOf(database: Database, attempts: TellingAttempt[]): Promise<Map<string, Kept>> {
  const found = new Map<string, Kept>();
  for (const { grading, bytes } of attempts)
    if (kept.get(grading)?.bytes === bytes) found.set(grading, kept.get(grading)!);
  const unread = attempts.filter(({ grading }) => !found.has(grading));
  const works = await gradedWorks(
    database,
    unread.map(({ grading }) => grading),
  );
  for (const { grading, bytes } of unread) {
    const report = works.get(grading)?.report;
    if (!report) continue;
    const extract = { ...extractOf(report), shape: shapeOf(report.tabs), bytes, size: 0 };
    extract.size = serialize(extract).length;
    found.set(grading, extract);
    keep(grading, extract);
  }
  return found;
}

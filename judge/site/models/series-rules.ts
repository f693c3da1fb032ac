// Deadlines, late credit and the limit on attempts, for one student.
import type { Series } from "../../course/course.ts";
import type { ExtensionRow, SubmissionRow } from "../store/tables.ts";

/** What a series asks of each of its exercises. */
export interface SiteSeries extends Pick<Series, "title" | "attempts" | "exam" | "counts" | "assist"> {
  /** Its place in the course, from 1. */
  number: number;
  opens?: number;
  deadline?: number;
  late?: { until: number; credit: number }[];
}

export type Extension = Pick<ExtensionRow, "deadline" | "attempts" | "minutes">;

/** A later deadline for one student never takes time away. */
export function deadlineOf({ deadline }: SiteSeries, extension: Extension | undefined): number | undefined {
  return (
    deadline && Math.max(deadline, extension?.deadline ?? 0) + Math.round(60_000 * (extension?.minutes ?? 0))
  );
}

/** An extension shifts them along. */
export function lateStepsOf(
  series: SiteSeries,
  extension: Extension | undefined,
): NonNullable<SiteSeries["late"]> {
  return (series.late ?? []).map(({ until, credit }) => ({
    until: until + deadlineOf(series, extension)! - series.deadline!,
    credit,
  }));
}

export function attemptsLeftOf(
  { attempts }: SiteSeries,
  extension: Extension | undefined,
  used: number,
): number | undefined {
  return attempts && Math.max(0, attempts + (extension?.attempts ?? 0) - used);
}

/** A sitting has its own clock, and takes nothing after its end. */
export function isLate(
  { received_at: time, kind }: Pick<SubmissionRow, "received_at" | "kind">,
  deadline: number | undefined,
): boolean {
  return kind === "practice" || (kind === "plain" && deadline !== undefined && time > deadline);
}

/** In percent. */
export function creditOf(
  attempt: Pick<SubmissionRow, "received_at" | "kind">,
  series: SiteSeries,
  extension: Extension | undefined,
): number {
  if (!isLate(attempt, deadlineOf(series, extension))) return 100;
  return (
    (attempt.kind === "plain" &&
      lateStepsOf(series, extension).find(({ until }) => attempt.received_at <= until)?.credit) ||
    0
  );
}

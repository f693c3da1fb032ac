// The one rule that turns a student's attempts into a mark.
import { type Mark, markOf } from "../../gradebook/marks.ts";
import type { SetMarkRow, AttemptResult, ExerciseRow, ExtensionRow, SubmissionRow } from "../store/tables.ts";

/** What a series asks of each of its exercises. */
export interface SiteSeries {
  /** Its place in the course, from 1. */
  number: number;
  title: string;
  opens?: number;
  deadline?: number;
  attempts?: number;
}

export interface MarkRules {
  worth: number;
  series: SiteSeries;
}

export type Attempt = AttemptResult & Pick<SubmissionRow, "id" | "number" | "received_at" | "is_free">;
export type Extension = Pick<ExtensionRow, "deadline" | "attempts">;

/** All that bears on one student's mark for one exercise. */
export interface MarkBasis {
  /** Oldest first. */
  attempts: Attempt[];
  extension?: Extension;
  adjustment?: Pick<SetMarkRow, "points" | "possible" | "reason">;
}

export interface Standing extends MarkBasis {
  deadline?: number;
  /** The best one that came in time. */
  counted?: Attempt;
  mark: Mark;
  /** As `mark`, but also while an attempt without a verdict keeps that blank. */
  points: number;
  attemptsUsed: number;
  /** Undefined without a limit. */
  attemptsLeft?: number;
}

export function rulesOf({ points, counted_points: counted, series }: ExerciseRow): MarkRules {
  return { worth: points ?? counted, series: JSON.parse(series) };
}

/** A later deadline for one student never takes time away. */
export function deadlineOf({ deadline }: SiteSeries, extension: Extension | undefined): number | undefined {
  return deadline && Math.max(deadline, extension?.deadline ?? 0);
}

export function attemptsLeftOf(
  { attempts }: SiteSeries,
  extension: Extension | undefined,
  used: number,
): number | undefined {
  return attempts && Math.max(0, attempts + (extension?.attempts ?? 0) - used);
}

export function isLate(
  { received_at: time }: Pick<Attempt, "received_at">,
  deadline: number | undefined,
): boolean {
  return deadline !== undefined && time > deadline;
}

export function isSettled({ status }: AttemptResult): boolean {
  return status !== null && status !== "internal error";
}

/** By share, since attempts from before a change to the plan are out of another total. */
function rankOf({ status, earned, possible, is_free: isFree }: Attempt): number {
  return status === "correct" ? 2 : isFree ? -1 : possible > 0 ? earned / possible : 0;
}

/** Its share of what the exercise is worth. */
export function markFor({ status, earned, possible }: AttemptResult, worth: number): Mark {
  const report = {
    status: status ?? "internal error",
    score: { earned, possible },
    accepted: status === "correct",
  };
  return markOf(report, { id: "", possible: worth });
}

export function standingOf(basis: MarkBasis, { worth, series }: MarkRules): Standing {
  const { attempts, extension, adjustment } = basis;
  const deadline = deadlineOf(series, extension);
  const inTime = attempts.filter((attempt) => !isLate(attempt, deadline));
  let counted: Attempt | undefined;
  for (const attempt of inTime)
    if (isSettled(attempt) && (!counted || rankOf(attempt) >= rankOf(counted))) counted = attempt;
  const decisive = adjustment
    ? { status: "wrong" as const, earned: adjustment.points, possible: adjustment.possible }
    : counted;
  const points = decisive ? markFor(decisive, worth).earned! : 0;
  // An attempt without a verdict may turn out to be the best, so until then there is no mark.
  const open = counted?.status === "correct" ? [] : inTime.filter((attempt) => !isSettled(attempt));
  const status =
    open.length === 0
      ? (counted?.status ?? "not submitted")
      : open.some((own) => own.status)
        ? "internal error"
        : "waiting";
  const earned = open.length > 0 && !adjustment ? undefined : points;
  // A fault of the judge costs no attempt.
  const attemptsUsed = attempts.filter((own) => own.status !== "internal error" && !own.is_free).length;
  return {
    ...basis,
    deadline,
    counted,
    mark: { status, earned, possible: worth, isAdjusted: adjustment !== undefined },
    points,
    attemptsUsed,
    attemptsLeft: attemptsLeftOf(series, extension, attemptsUsed),
  };
}

// The one rule that turns a student's attempts into a mark.
import type { Series } from "../../course/course.ts";
import { type Mark, type Task, markOf } from "../../gradebook/marks.ts";
import type { AttemptResult, SubmissionRow } from "../store/tables.ts";

export type Attempt = AttemptResult & Pick<SubmissionRow, "number" | "received_at">;

/** All that bears on one student's mark for one exercise. */
export interface History<A extends Attempt = Attempt> {
  /** Oldest first. */
  attempts: A[];
  extension?: number;
  adjustment?: { points: number; reason: string };
}

export interface Standing<A extends Attempt = Attempt> extends History<A> {
  deadline?: number;
  /** The best one that came in time. */
  counted?: A;
  mark: Mark;
  /** Undefined without a limit. */
  attemptsLeft?: number;
}

/** A later deadline for one student never takes time away. */
function deadlineOf({ deadline }: Series, extension: number | undefined): number | undefined {
  return deadline && Math.max(deadline.getTime(), extension ?? 0);
}

export function isLate({ received_at: time }: Attempt, deadline: number | undefined): boolean {
  return deadline !== undefined && time > deadline;
}

export function isSettled({ status }: AttemptResult): boolean {
  return status !== null && status !== "internal error";
}

/** A fault of the judge costs no attempt. */
export function attemptsLeft({ attempts: most }: Series, attempts: AttemptResult[]): number | undefined {
  return most === undefined
    ? undefined
    : Math.max(0, most - attempts.filter(({ status }) => status !== "internal error").length);
}

/** By share, since attempts from before a change to the plan are out of another total. */
function rankOf({ status, earned, possible }: AttemptResult): number {
  return status === "correct" ? 2 : possible > 0 ? earned / possible : 0;
}

export function markFor({ status, earned, possible }: AttemptResult, task: Task): Mark {
  return markOf(
    { status: status ?? "internal error", score: { earned, possible }, accepted: status === "correct" },
    task,
  );
}

export function standingOf<A extends Attempt>(
  history: History<A>,
  entry: Task & { series: Series },
): Standing<A> {
  const { attempts, extension, adjustment } = history;
  const deadline = deadlineOf(entry.series, extension);
  const inTime = attempts.filter((attempt) => !isLate(attempt, deadline));
  let counted: A | undefined;
  for (const attempt of inTime)
    if (isSettled(attempt) && (!counted || rankOf(attempt) >= rankOf(counted))) counted = attempt;
  const judged = counted ? markFor(counted, entry) : markOf(undefined, entry);
  // An attempt without a verdict may turn out to be the best, so until then there is no mark.
  const open = counted?.status === "correct" ? [] : inTime.filter((attempt) => !isSettled(attempt));
  const status = open.some((own) => own.status !== null) ? "internal error" : judged.status;
  const earned = adjustment?.points ?? (open.length > 0 ? undefined : judged.earned);
  const mark = { status, earned, possible: entry.possible, isAdjusted: adjustment !== undefined };
  return { ...history, deadline, counted, mark, attemptsLeft: attemptsLeft(entry.series, attempts) };
}

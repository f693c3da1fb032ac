// What is kept from a student until a teacher releases the series.
import { studentView } from "../../report/report.ts";
import type { Report } from "../../report/schema.ts";
import type { CourseContext } from "../http/context.ts";
import type { GradedWork } from "../jobs/tasks.ts";
import type { SiteExercise } from "../models/exercises.ts";
import type { Standing } from "../models/standing.ts";
import type { CommentRow, MarkRow } from "../store/tables.ts";

export const isExamHeld = ({ series, isReleased }: SiteExercise): boolean =>
  series.exam !== undefined && !isReleased;

/** It has points that staff give, or it is an exam. */
export const needsRelease = ({ series, items }: SiteExercise): boolean =>
  series.exam !== undefined || items.length > 0;

export function isMarkHeld({ seesAll }: CourseContext, exercise: SiteExercise): boolean {
  return !seesAll && !exercise.isReleased && needsRelease(exercise);
}

/** Asked when a comment is written. One that a student could read stays readable, whatever the exercise becomes. */
export function holdsComments(exercise: SiteExercise): boolean {
  return !exercise.isReleased && (needsRelease(exercise) || exercise.next.items.length > 0);
}

export function readableComments<Note extends Pick<CommentRow, "is_held">>(
  { seesAll, sitting }: CourseContext,
  exercise: SiteExercise,
  comments: Note[],
): Note[] {
  return seesAll || !holdsComments(exercise) ? comments : comments.filter((own) => !own.is_held && !sitting);
}

/** Until the release, a student at an exam learns only what the visible cases of code say. */
export const isVerdictHeld = ({ seesAll }: CourseContext, exercise: SiteExercise): boolean =>
  !seesAll && isExamHeld(exercise);

export function reportFor(
  context: CourseContext,
  exercise: SiteExercise,
  { report, visible }: Partial<GradedWork>,
): Report | undefined {
  const fault =
    report?.status === "internal error"
      ? { ...report, score: { earned: 0, possible: 0 }, tabs: [] }
      : undefined;
  const own = isVerdictHeld(context, exercise) ? (visible ?? fault) : report;
  return own && (context.seesAll ? own : studentView(own));
}

/** Without what the reader may not know yet, so that no page can show it. */
export function standingFor(context: CourseContext, exercise: SiteExercise, standing: Standing): Standing {
  if (!isMarkHeld(context, exercise)) return standing;
  const { extension, deadline, attemptsUsed, attemptsLeft } = standing;
  const attempts = isVerdictHeld(context, exercise)
    ? standing.attempts
        .filter(({ received_at: time }) => time >= (context.sitting?.started_at ?? 0))
        .map((own) => ({ ...own, status: own.status && ("correct" as const), earned: 0, possible: 0 }))
    : standing.attempts;
  return {
    attempts,
    extension,
    deadline,
    attemptsUsed,
    attemptsLeft,
    needsMarker: false,
    points: 0,
    mark: { status: "waiting", earned: undefined, possible: exercise.worth },
  };
}

/** As `standingFor`. A held mark tells only how often they handed in. */
export function markRowFor(
  context: CourseContext,
  exercise: SiteExercise,
  row: MarkRow | undefined,
): MarkRow | undefined {
  if (!row || !isMarkHeld(context, exercise)) return row;
  return {
    ...row,
    points: null,
    status: "waiting",
    is_blank: 1,
    is_adjusted: 0,
    is_solved: 0,
    needs_marker: 0,
    has_later: 0,
    counted: null,
  };
}

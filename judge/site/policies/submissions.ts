// Who may see a submission, and how much of its report.
import { notFound } from "../http-error.ts";
import type { CourseContext, UserContext } from "../http/context.ts";
import { parameter, secondsToWait } from "../http/input.ts";
import { waitFor } from "../jobs/waiting.ts";
import type { SiteExercise } from "../models/exercises.ts";
import { areCausesPending } from "../models/gradings.ts";
import { findSubmission } from "../models/submissions.ts";
import type { CommentRow, SubmissionRow } from "../store/tables.ts";
import { exerciseWithKey } from "./exercises.ts";
import { isTeacher, memberBy } from "./people.ts";
import { isVerdictHeld } from "./release.ts";

export interface FoundSubmission {
  context: CourseContext;
  exercise: SiteExercise;
  submission: SubmissionRow;
}

/** Its id tells its course. */
export async function submissionBy(
  outside: UserContext,
  id: string = parameter(outside, "id"),
): Promise<FoundSubmission> {
  const submission = (await findSubmission(outside.site.database, id)) ?? notFound();
  const [context, exercise] = exerciseWithKey(outside, submission.exercise);
  if (submission.user_key !== context.user.key && !isTeacher(context))
    await memberBy(context, "key", submission.user_key);
  if (submission.received_at < (context.sitting?.started_at ?? 0)) notFound();
  return { context, exercise, submission };
}

export function mayRemoveComment(context: CourseContext, { author }: CommentRow): boolean {
  return isTeacher(context) || author === context.user.key;
}

/** Waits as long as the query allows: for the verdict, or with `until=causes` for those too. */
export async function awaitedSubmission(
  outside: UserContext,
): Promise<FoundSubmission & { causesPending: boolean }> {
  const { site } = outside;
  const wantsCauses = parameter(outside, "until") === "causes";
  const read = async (): Promise<FoundSubmission & { causesPending: boolean }> => {
    const found = await submissionBy(outside);
    const { state, status, id } = found.submission;
    return {
      ...found,
      causesPending:
        state === "done" &&
        status !== "correct" &&
        !isVerdictHeld(found.context, found.exercise) &&
        (await areCausesPending(site.database, id)),
    };
  };
  return waitFor(
    site,
    parameter(outside, "id"),
    secondsToWait(outside),
    read,
    ({ submission, causesPending }) => submission.state === "done" && !(wantsCauses && causesPending),
  );
}

// Finding what a request is about. What its user may not see does not exist.
import { type Entry, type OpenEntry, isUsable } from "../catalogue/catalogue.ts";
import { parameter, secondsToWait } from "../http/input.ts";
import type { CourseContext } from "../http/route.ts";
import { HttpError, notFound } from "../http-error.ts";
import type { SubmissionRow } from "../store/tables.ts";
import { areCausesPending, findSubmission } from "../models/submissions.ts";
import { waitFor } from "../jobs/waiting.ts";

export function visibleEntries({ site: { catalogue }, seesAll }: CourseContext): Entry[] {
  return seesAll ? catalogue.entries : catalogue.opened.filter(({ edition }) => edition);
}

/** By default, the one at the end of the path, or else in the query. */
export function entryOf(
  visit: CourseContext,
  id: string = parameter(visit, "*") || parameter(visit, "exercise"),
): Entry {
  const wanted = id.normalize();
  return visibleEntries(visit).find((entry) => entry.id === wanted) ?? notFound();
}

export function usableEntryOf(visit: CourseContext, id?: string): OpenEntry {
  const entry = entryOf(visit, id);
  if (!isUsable(entry)) throw new HttpError(503, (words) => words.brokenExercise);
  return entry;
}

export async function submissionOf(visit: CourseContext, id: string = parameter(visit, "id")): Promise<SubmissionRow> {
  const { site, user, seesAll } = visit;
  const submission = (await findSubmission(site.database, id)) ?? notFound();
  if (!seesAll && submission.user_key !== user.key) notFound();
  if (!seesAll) entryOf(visit, submission.exercise);
  return submission;
}

interface Progress {
  submission: SubmissionRow;
  causesPending: boolean;
}

/** Waits as long as the query allows: for the verdict, or with `until=causes` for those too. */
export function awaitedSubmissionOf(visit: CourseContext): Promise<Progress> {
  const wantsCauses = parameter(visit, "until") === "causes";
  const read = async (): Promise<Progress> => {
    const submission = await submissionOf(visit);
    const { state, id } = submission;
    return {
      submission,
      causesPending: state === "done" && (await areCausesPending(visit.site.database, id)),
    };
  };
  const isFinished = ({ submission, causesPending }: Progress): boolean =>
    submission.state === "done" && !(wantsCauses && causesPending);
  return waitFor(visit.site, parameter(visit, "id"), secondsToWait(visit), read, isFinished);
}

// One student's work on one exercise.
import { isAmbiguous, readNumber } from "../../../gradebook/sheets/numbers.ts";
import { deadlineIn } from "../../api/marks.ts";
import { HttpError, notFound } from "../../http-error.ts";
import { workAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { field, lineIn, parameter } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { markingQuery } from "../../layout/marking.ts";
import { adjustMark } from "../../models/adjustments.ts";
import {
  addComment,
  commentsFor,
  commentsOn,
  deleteComment,
  earlierComments,
  findComment,
} from "../../models/comments.ts";
import { seriesOf } from "../../models/courses.ts";
import type { SiteExercise } from "../../models/exercises.ts";
import { extend } from "../../models/extensions.ts";
import { gradingsOf } from "../../models/gradings.ts";
import { answersIn, submittedWorkOf } from "../../models/handed-in.ts";
import { readStanding } from "../../models/mark-basis.ts";
import { entriesOf } from "../../models/mark-entries.ts";
import { findMarkQuestion } from "../../models/mark-questions.ts";
import { claimsByOthers, markingProgressOf } from "../../models/marking-queue.ts";
import { settleMarks } from "../../models/marks.ts";
import { giveRubricPoints } from "../../models/rubric-marks.ts";
import type { Extension } from "../../models/series-rules.ts";
import { studentContentOf } from "../../models/student-content.ts";
import { findSubmission } from "../../models/submissions.ts";
import { exerciseBy } from "../../policies/exercises.ts";
import { classOf, personOf } from "../../policies/people.ts";
import { holdsComments } from "../../policies/release.ts";
import { type FoundSubmission, mayRemoveComment, submissionBy } from "../../policies/submissions.ts";
import { workPage } from "./page.ts";

async function showWork(context: CourseContext): Promise<HttpAnswer> {
  const { database } = context.site;
  const [person, exercise] = [await personOf(context), exerciseBy(context)];
  await settleMarks(database, exercise.key);
  // The history comes first, so that the form never claims to have seen more than the page shows.
  const entries = await entriesOf(database, { user_key: person.key, exercise: exercise.key });
  const standing = await readStanding(database, person.key, exercise);
  const attempt =
    standing.attempts.find(({ id }) => id === parameter(context, "attempt")) ??
    standing.counted ??
    standing.attempts.at(-1);
  const submission = attempt && (await findSubmission(database, attempt.id));
  const shown = submission && {
    exercise,
    submission,
    work: await submittedWorkOf(database, submission),
    comments: await commentsOn(database, submission.id),
  };
  const gradings = submission ? await gradingsOf(database, submission.id) : [];
  const { user, membership } = context;
  const hasItems = exercise.items.length > 0;
  const marking = {
    answers:
      shown && hasItems
        ? answersIn(shown.work, (await studentContentOf(database, exercise.key))?.questions ?? [])
        : {},
    reused: await earlierComments(
      database,
      exercise.key,
      membership.role === "assistant" && membership.groups.length > 0 ? user.key : undefined,
    ),
    progress: hasItems
      ? await markingProgressOf(database, exercise.key, (await classOf(context)).students)
      : undefined,
    otherMarker: hasItems
      ? (await claimsByOthers(database, exercise.key, user.key)).get(person.key)
      : undefined,
    question: await findMarkQuestion(database, { user_key: person.key, exercise: exercise.key }),
  };
  return {
    page: workPage(context, {
      person,
      exercise,
      standing,
      entries,
      shown,
      gradings,
      comments: await commentsFor(database, person.key),
      ...marking,
    }),
  };
}

async function attemptToCommentOn(outside: CourseContext, id: string): Promise<FoundSubmission> {
  const { course } = outside;
  const attempt = await submissionBy(outside, id);
  return attempt.context.course.key === course.key ? attempt : notFound();
}

function backTo({ context, exercise, submission }: FoundSubmission, anchor: string): HttpAnswer {
  return {
    redirect: `${workAt(context, submission.user_key, exercise, { ...markingQuery(context), attempt: submission.id })}#${anchor}`,
  };
}

async function comment(context: CourseContext): Promise<HttpAnswer> {
  const { database } = context.site;
  const attempt = await attemptToCommentOn(context, parameter(context, "id"));
  const place = lineIn(context, await submittedWorkOf(database, attempt.submission));
  const own = {
    ...place,
    submission: attempt.submission.id,
    author: context.user.key,
    text: field(context, "text"),
  };
  const id = await addComment(
    database,
    { ...own, is_held: holdsComments(attempt.exercise) ? 1 : 0 },
    field(context, "key"),
  );
  return backTo(attempt, `comment-${id}`);
}

async function removeComment(context: CourseContext): Promise<HttpAnswer> {
  const { database } = context.site;
  const own = (await findComment(database, parameter(context, "id"))) ?? notFound();
  const attempt = await attemptToCommentOn(context, own.submission);
  if (!mayRemoveComment(context, own)) throw new HttpError(403, (words) => words.teachersOnly);
  await deleteComment(database, own.id);
  return backTo(attempt, "new-comment");
}

async function setMark(context: CourseContext): Promise<HttpAnswer> {
  const [{ key }, exercise] = [await personOf(context), exerciseBy(context)];
  const written = field(context, "points").trim();
  const mark = {
    points: isAmbiguous(written) ? undefined : readNumber(written),
    reason: field(context, "reason"),
  };
  await adjustMark(context.site.database, {
    owner: { user_key: key, exercise: exercise.key },
    author: context.user,
    seen: Number(field(context, "seen")) || 0,
    mark: field(context, "undo") ? undefined : mark,
  });
  return { redirect: workAt(context, key, exercise, { ...markingQuery(context), done: "saved" }) };
}

async function setRubric(context: CourseContext): Promise<HttpAnswer> {
  const [{ key }, exercise] = [await personOf(context), exerciseBy(context)];
  const numberIn = (text: string): number | null =>
    text === "" ? null : ((isAmbiguous(text) ? undefined : readNumber(text)) ?? NaN);
  const points = Object.fromEntries(
    exercise.items.map(({ id }) => [id, numberIn(field(context, `item ${id}`).trim())]),
  );
  const submission = field(context, "submission");
  await giveRubricPoints(context.site.database, {
    owner: { user_key: key, exercise: exercise.key },
    author: context.user,
    seen: Number(field(context, "seen")) || 0,
    points,
    submission,
    lastSeen: Number(field(context, "last-attempt")) || undefined,
  });
  return {
    redirect: workAt(context, key, exercise, {
      ...markingQuery(context),
      attempt: submission,
      done: "saved",
    }),
  };
}

function extensionIn(context: CourseContext, { series }: SiteExercise): Partial<Extension> {
  if (field(context, "undo")) return { deadline: 0, attempts: 0, minutes: 0 };
  const written = field(context, "deadline");
  const deadline = written ? deadlineIn(context, written) : 0;
  // The field starts at the class's deadline, which it shows in whole minutes.
  const isUnchanged = Math.floor(deadline / 60_000) === Math.floor((series.deadline ?? 0) / 60_000);
  return { deadline: isUnchanged ? 0 : deadline, attempts: Number(field(context, "attempts")) };
}

async function setExtension(context: CourseContext): Promise<HttpAnswer> {
  const [{ key }, exercise] = [await personOf(context), exerciseBy(context)];
  const whole = seriesOf(context.course.exercises).find((own) => own.exercises.includes(exercise))?.exercises;
  const exercises = (field(context, "series") && whole) || [exercise];
  await extend(context.site.database, {
    user: key,
    exercises,
    author: context.user,
    extension: extensionIn(context, exercise),
  });
  return { redirect: workAt(context, key, exercise, { ...markingQuery(context), done: "saved" }) };
}

export const WORK_ROUTES: Route[] = [
  route("GET /staff/people/:key/work/*", "staff", showWork),
  route("POST /staff/people/:key/adjustment", "staff", setMark),
  route("POST /staff/people/:key/rubric", "staff", setRubric),
  route("POST /staff/people/:key/extension", "staff", setExtension),
  route("POST /staff/attempts/:id/comments", "staff", comment),
  route("POST /staff/comments/:id/remove", "staff", removeComment),
];

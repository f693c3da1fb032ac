// One student's work on one exercise.
import { readMoment } from "../../../course/dates.ts";
import { isAmbiguous, readNumber } from "../../../gradebook/sheets/numbers.ts";
import { workAt } from "../../http/addresses.ts";
import { badField, field, parameter } from "../../http/input.ts";
import type { HttpAnswer, Route, CourseContext } from "../../http/route.ts";
import { workPage } from "./page.ts";
import { HttpError, notFound } from "../../http-error.ts";
import type { SubmissionRow } from "../../store/tables.ts";
import { fullStanding } from "../../models/histories.ts";
import { addComment, adjust, commentsFor, commentsOn, extend } from "../../models/comments.ts";
import { workOf } from "../../models/submissions.ts";
import { entryOf, submissionOf } from "../../policies/submissions.ts";
import { personOf } from "../people/routes.ts";

async function showWork(visit: CourseContext): Promise<HttpAnswer> {
  const { database } = visit.site;
  const [person, entry] = [await personOf(visit), entryOf(visit)];
  const standing = await fullStanding(database, person, entry);
  const submission =
    standing.attempts.find(({ id }) => id === parameter(visit, "attempt")) ??
    standing.counted ??
    standing.attempts.at(-1);
  const shown = submission && {
    submission,
    work: await workOf(database, submission),
    comments: await commentsOn(database, submission.id),
  };
  return {
    page: workPage(visit, {
      person,
      entry,
      standing,
      shown,
      comments: await commentsFor(database, person.key),
    }),
  };
}

function backTo({ user_key: user, exercise, id }: SubmissionRow, anchor: string): HttpAnswer {
  return { redirect: `${workAt(user, exercise, { attempt: id })}#${anchor}` };
}

async function comment(visit: CourseContext): Promise<HttpAnswer> {
  const { database } = visit.site;
  const submission = await submissionOf(visit);
  const [file, line] = [field(visit, "file"), Number(field(visit, "line"))];
  const text = (await workOf(database, submission)).files.find(({ name }) => name === file)?.text;
  if (line !== 0 && !(Number.isInteger(line) && line > 0 && line <= (text?.split("\n").length ?? 0)))
    throw badField(visit.words.work.line);
  const id = await addComment(database, {
    submission: submission.id,
    author: visit.user.key,
    file: line ? file : "",
    line,
    text: field(visit, "text"),
  });
  return backTo(submission, `comment-${id}`);
}

async function removeComment(visit: CourseContext): Promise<HttpAnswer> {
  const removed = await visit.site.database
    .deleteFrom("comments")
    .where("id", "=", parameter(visit, "id"))
    .returning("submission")
    .executeTakeFirst();
  return backTo(await submissionOf(visit, (removed ?? notFound()).submission), "new-comment");
}

async function adjustMark(visit: CourseContext): Promise<HttpAnswer> {
  const [{ key }, { id, possible }] = [await personOf(visit), entryOf(visit)];
  const written = field(visit, "points").trim();
  const points = isAmbiguous(written) ? undefined : readNumber(written);
  const isUndone = field(visit, "undo") !== "";
  if (!isUndone && (points === undefined || points < 0 || points > possible))
    throw new HttpError(400, (words) => words.unfitPoints(possible));
  await adjust(
    visit.site.database,
    { user_key: key, exercise: id },
    isUndone ? undefined : { points: points!, reason: field(visit, "reason") },
  );
  return { redirect: workAt(key, id, { done: "saved" }) };
}

async function extendDeadline(visit: CourseContext): Promise<HttpAnswer> {
  const { database, catalogue } = visit.site;
  const [{ key }, { id, series }] = [await personOf(visit), entryOf(visit)];
  const refuse = (cause: string): never => {
    throw new HttpError(400, () => cause);
  };
  const deadline = field(visit, "undo")
    ? undefined
    : readMoment(field(visit, "deadline"), catalogue.course.timezone, "end", refuse);
  if (deadline && !(series.deadline && deadline > series.deadline))
    throw new HttpError(400, (words) => words.notLater);
  await extend(
    database,
    key,
    field(visit, "series") ? series.exercises.map((own) => own.id) : [id],
    deadline?.getTime(),
  );
  return { redirect: workAt(key, id, { done: "saved" }) };
}

export const WORK_ROUTES: Route[] = [
  { method: "GET", url: "/staff/people/:key/work/*", access: "staff", answer: showWork },
  { method: "POST", url: "/staff/people/:key/adjustment", access: "staff", answer: adjustMark },
  { method: "POST", url: "/staff/people/:key/extension", access: "staff", answer: extendDeadline },
  { method: "POST", url: "/staff/attempts/:id/comments", access: "staff", answer: comment },
  { method: "POST", url: "/staff/comments/:id/remove", access: "staff", answer: removeComment },
];

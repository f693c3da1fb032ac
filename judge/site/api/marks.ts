import * as z from "zod/mini";
import { readMoment } from "../../course/dates.ts";
import { HttpError } from "../http-error.ts";
import type { CourseContext } from "../http/context.ts";
import { badField, bodyOf, parameter } from "../http/input.ts";
import { type HttpAnswer, type Route, csvFile, route } from "../http/route.ts";
import { reasonText } from "../layout/history.ts";
import { adjustMark } from "../models/adjustments.ts";
import { findMark, markIn } from "../models/class-marks.ts";
import type { SiteExercise } from "../models/exercises.ts";
import { gradesCsv } from "../models/exports.ts";
import { extend } from "../models/extensions.ts";
import { readStanding } from "../models/mark-basis.ts";
import { entriesOf } from "../models/mark-entries.ts";
import { settleMarks } from "../models/marks.ts";
import { exerciseBy } from "../policies/exercises.ts";
import { classOf, memberBy } from "../policies/people.ts";

const MARK = z.object({
  student: z.string(),
  exercise: z.string(),
  /** Null gives the mark back to the judge. */
  points: z.nullable(z.number()),
  reason: z.optional(z.string()),
  seen: z.optional(z.int().check(z.nonnegative())),
});
const EXTENSION = z.object({
  student: z.string(),
  exercise: z.string(),
  deadline: z.optional(z.nullable(z.string())),
  attempts: z.optional(z.nullable(z.number())),
});

async function markAnswer(context: CourseContext, user: string, exercise: SiteExercise): Promise<HttpAnswer> {
  const { database } = context.site;
  await settleMarks(database, exercise.key);
  // In this order, a client never claims to have seen more than the mark that it got.
  const entries = await entriesOf(database, { user_key: user, exercise: exercise.key });
  const row = await findMark(database, user, exercise.key);
  const { earned = null, possible } = markIn(row, exercise);
  const history = entries.map(({ at: time, by, points, possible: worth, reason }) => ({
    at: new Date(time).toISOString(),
    by,
    points,
    possible: worth,
    reason: reasonText(context, reason),
  }));
  return { json: { points: earned, possible, history: context.seesAll ? history : undefined } };
}

async function showMark(context: CourseContext): Promise<HttpAnswer> {
  const student = parameter(context, "student");
  if (!parameter(context, "exercise")) throw badField("exercise");
  return markAnswer(
    context,
    student ? (await memberBy(context, "login", student)).key : context.user.key,
    exerciseBy(context),
  );
}

async function setMark(context: CourseContext): Promise<HttpAnswer> {
  const { student, exercise: id, points, reason = "", seen = 0 } = bodyOf(context, MARK);
  const [{ key }, exercise] = [await memberBy(context, "login", student), exerciseBy(context, id)];
  await adjustMark(context.site.database, {
    owner: { user_key: key, exercise: exercise.key },
    author: context.user,
    seen,
    mark: points === null ? undefined : { points, reason },
  });
  return markAnswer(context, key, exercise);
}

export function deadlineIn({ course }: CourseContext, written: string): number {
  return readMoment(written, course.timezone, "end", (cause) => {
    throw new HttpError(400, () => cause);
  }).getTime();
}

async function setExtension(context: CourseContext): Promise<HttpAnswer> {
  const { student, exercise: id, deadline, attempts } = bodyOf(context, EXTENSION);
  const [{ key }, exercise] = [await memberBy(context, "login", student), exerciseBy(context, id)];
  if (deadline === undefined && attempts === undefined) throw badField("deadline");
  const extension = {
    deadline:
      typeof deadline === "string" ? deadlineIn(context, deadline) : deadline === null ? 0 : undefined,
    attempts: attempts === null ? 0 : attempts,
  };
  await extend(context.site.database, { user: key, exercises: [exercise], author: context.user, extension });
  const standing = await readStanding(context.site.database, key, exercise);
  return {
    json: {
      deadline: standing.deadline ? new Date(standing.deadline).toISOString() : null,
      attemptsLeft: standing.attemptsLeft ?? null,
    },
  };
}

export async function downloadGrades(context: CourseContext): Promise<HttpAnswer> {
  const { students } = await classOf(context);
  return csvFile(
    "grades.csv",
    await gradesCsv(context.site.database, { students, exercises: context.course.exercises }),
  );
}

export const MARK_API: Route[] = [
  route("GET /api/marks", "member", showMark),
  route("POST /api/marks", "staff", setMark),
  route("POST /api/extensions", "staff", setExtension),
  route("GET /api/grades.csv", "staff", downloadGrades),
];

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
import { giveRubricPoints } from "../models/rubric-marks.ts";
import { itemPoints } from "../models/standing.ts";
import { exerciseBy } from "../policies/exercises.ts";
import { classOf, memberBy } from "../policies/people.ts";
import { isMarkHeld } from "../policies/release.ts";
import { seriesTitled } from "../policies/series.ts";
import { giveMinutes } from "./exams.ts";

const MARK = z.object({
  student: z.string(),
  exercise: z.string(),
  /** Null gives the mark back to the judge. */
  points: z.optional(z.nullable(z.number())),
  rubric: z.optional(z.record(z.string(), z.nullable(z.number()))),
  /** The attempt that `rubric` is for. */
  submission: z.optional(z.string()),
  reason: z.optional(z.string()),
  seen: z.optional(z.int().check(z.nonnegative())),
});
const EXTENSION = z.object({
  student: z.string(),
  exercise: z.optional(z.string()),
  series: z.optional(z.string()),
  minutes: z.optional(z.number()),
  deadline: z.optional(z.nullable(z.string())),
  attempts: z.optional(z.nullable(z.number())),
});

async function markAnswer(context: CourseContext, user: string, exercise: SiteExercise): Promise<HttpAnswer> {
  const { database } = context.site;
  if (isMarkHeld(context, exercise)) return { json: { points: null, possible: exercise.worth } };
  await settleMarks(database, exercise.key);
  // In this order, a client never claims to have seen more than the mark that it got.
  const entries = await entriesOf(database, { user_key: user, exercise: exercise.key });
  const row = await findMark(database, user, exercise.key);
  const { earned = null, possible } = markIn(row, exercise);
  const history = entries.map(({ at: time, by, points = null, possible: worth, reason }) => ({
    at: new Date(time).toISOString(),
    by,
    points,
    possible: worth,
    reason: reasonText(context, reason),
  }));
  const { rubric, counted } = exercise.items.length > 0 ? await readStanding(database, user, exercise) : {};
  const given = exercise.items.map((item) => [
    item.id,
    (rubric?.submission === counted?.id ? itemPoints(rubric, item) : undefined) ?? null,
  ]);
  return {
    json: {
      points: earned,
      possible,
      rubric: given.length > 0 ? Object.fromEntries(given) : undefined,
      history: context.seesAll ? history : undefined,
    },
  };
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
  const { student, exercise: id, points, rubric, submission, reason = "", seen = 0 } = bodyOf(context, MARK);
  const [{ key }, exercise] = [await memberBy(context, "login", student), exerciseBy(context, id)];
  const change = { owner: { user_key: key, exercise: exercise.key }, author: context.user, seen };
  if ((points === undefined) === (rubric === undefined)) throw badField("points");
  if (rubric) await giveRubricPoints(context.site.database, { ...change, points: rubric, submission });
  else
    await adjustMark(context.site.database, {
      ...change,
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
  const { student, exercise: id, series, minutes, deadline, attempts } = bodyOf(context, EXTENSION);
  const { key } = await memberBy(context, "login", student);
  if ((id === undefined) === (series === undefined)) throw badField("exercise");
  if (minutes !== undefined && series === undefined) throw badField("series");
  if (deadline === undefined && attempts === undefined && minutes === undefined)
    throw badField(series === undefined ? "deadline" : "minutes");
  const part = series === undefined ? undefined : seriesTitled(context, series);
  const exercises = part?.exercises ?? [exerciseBy(context, id)];
  const exercise = exercises[0]!;
  const extension = {
    deadline:
      typeof deadline === "string" ? deadlineIn(context, deadline) : deadline === null ? 0 : undefined,
    attempts: attempts === null ? 0 : attempts,
  };
  await extend(context.site.database, { user: key, exercises, author: context.user, extension });
  if (minutes !== undefined) await giveMinutes(context, part!, key, minutes);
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

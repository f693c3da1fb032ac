import * as z from "zod/mini";
import { countTry, refuseIfSpent } from "../auth/rate-limit.ts";
import { HttpError } from "../http-error.ts";
import type { CourseContext } from "../http/context.ts";
import { bodyOf } from "../http/input.ts";
import { type HttpAnswer, type Route, route } from "../http/route.ts";
import { extend } from "../models/extensions.ts";
import { endSitting, fitMinutes, releaseSeries, reopenSittings } from "../models/sitting-ends.ts";
import { type SiteExam, findSittings, startSitting } from "../models/sittings.ts";
import { loginOf } from "../models/users.ts";
import { isTeacher, memberBy } from "../policies/people.ts";
import { needExam, seriesTitled } from "../policies/series.ts";

const SITTING = z.object({
  series: z.string(),
  code: z.optional(z.union([z.string(), z.number()])),
  end: z.optional(z.boolean()),
  student: z.optional(z.string()),
});
/** One student may guess so often. */
const MOST_WRONG_CODES = 20;

async function checkCode(
  { site: { database }, user }: CourseContext,
  { series }: SiteExam,
  typed: string,
): Promise<void> {
  const allowance = { of: `exam code ${user.key}`, most: MOST_WRONG_CODES };
  if (series.exam!.code === undefined) return;
  if (loginOf(typed) === loginOf(series.exam!.code)) return refuseIfSpent(database, allowance);
  await countTry(database, [allowance]);
  throw new HttpError(403, (words) => words.wrongCode);
}

/** Resolves to its end. */
export async function sitDown(
  context: CourseContext,
  exam: SiteExam,
  code: string,
): Promise<number | undefined> {
  const { site, user, course, membership, credential } = context;
  if (membership.role !== "student") throw new HttpError(403, (words) => words.staffSitNoExam);
  await checkCode(context, exam, code);
  return startSitting(site.database, site.catalogue.courses, { user, course, exam, holder: credential! });
}

export async function endSittingOf(
  { site, course, user }: CourseContext,
  exam: SiteExam,
  student: string,
): Promise<number> {
  const [sitting] = await findSittings(site.database, [course], { user: student, exam });
  if (!sitting) throw new HttpError(403, (words) => words.noSitting);
  await endSitting(site, sitting, student === user.key ? "student" : "staff");
  return Math.min(sitting.ends ?? Infinity, Date.now());
}

export async function giveMinutes(
  context: CourseContext,
  part: SiteExam,
  student: string,
  minutes: number,
): Promise<void> {
  const {
    site: { database },
    course,
    user,
  } = context;
  await extend(database, {
    user: student,
    exercises: part.exercises,
    author: user,
    extension: { minutes: fitMinutes(minutes) },
  });
  await reopenSittings(database, course, { exam: part, user: student }, ["clock"]);
}

export async function release({ site, course }: CourseContext, part: SiteExam): Promise<void> {
  await releaseSeries(site, course, part);
  await site.catalogue.reload();
}

async function takeSitting(context: CourseContext): Promise<HttpAnswer> {
  const { series, code = "", end, student } = bodyOf(context, SITTING);
  const exam = needExam(seriesTitled(context, series));
  if (student !== undefined && !(end && isTeacher(context)))
    throw new HttpError(403, (words) => words.teachersOnly);
  if (end && context.isAwaitedElsewhere) throw new HttpError(403, (words) => words.sittingMoved);
  const ends = end
    ? await endSittingOf(
        context,
        exam,
        student === undefined ? context.user.key : (await memberBy(context, "login", student)).key,
      )
    : await sitDown(context, exam, String(code));
  return { json: { ends: ends === undefined ? null : new Date(ends).toISOString() } };
}

export const EXAM_API: Route[] = [
  route("POST /api/sittings", "member", takeSitting, { takesMovedSitting: true }),
  route("POST /api/releases", "teacher", async (context) => {
    const part = seriesTitled(context, bodyOf(context, z.object({ series: z.string() })).series);
    await release(context, part);
    return { json: { exercises: part.exercises.map(({ id }) => id) } };
  }),
];

import * as z from "zod/mini";
import { LANGUAGES, type Language } from "../../messages/language.ts";
import { notFound } from "../http-error.ts";
import { type CourseContext, type UserContext, coursesOf, enter } from "../http/context.ts";
import { bodyOf, parameter } from "../http/input.ts";
import { type HttpAnswer, type Route, route } from "../http/route.ts";
import type { SiteExercise } from "../models/exercises.ts";
import { gradedWorkOf } from "../models/gradings.ts";
import { zipOf } from "../models/handed-in.ts";
import { readStanding } from "../models/mark-basis.ts";
import { isLate } from "../models/standing.ts";
import { addSubmission, uploadIn } from "../models/submissions.ts";
import { UPLOAD_BODY_BYTES, uploadOf } from "../models/upload.ts";
import { exerciseBy, needGradable, visibleExercises } from "../policies/exercises.ts";
import { awaitedSubmission, reportFor, submissionBy } from "../policies/submissions.ts";

export const FILES = z.record(z.string(), z.union([z.string(), z.object({ base64: z.string() })]));
export const SUBMISSION = z.object({
  exercise: z.string(),
  files: FILES,
  lang: z.optional(z.enum(LANGUAGES)),
  key: z.optional(z.string()),
});

export async function submit(
  context: CourseContext,
  exercise: SiteExercise,
  language: Language,
): Promise<HttpAnswer> {
  const { files, lang = language, key } = bodyOf(context, SUBMISSION);
  const { site, user, membership, receivedAt } = context;
  needGradable(context, exercise);
  const id = await addSubmission(site, {
    user,
    membership,
    exercise: exercise.key,
    upload: uploadOf(files),
    language: lang,
    receivedAt,
    key,
  });
  return { status: 202, json: { id } };
}

/** Without `?course=`, it goes to the one course of theirs that has the exercise. */
function takeSubmission(outside: UserContext): Promise<HttpAnswer> | HttpAnswer {
  const id = bodyOf(outside, SUBMISSION).exercise.normalize();
  const all = parameter(outside, "course") ? [outside.course!] : coursesOf(outside);
  const having = all.filter((course) =>
    visibleExercises(enter(outside, course)).some((own) => own.id === id && own.state === "listed"),
  );
  const current = having.filter(({ isArchived }) => !isArchived);
  const courses = current.map((own) => own.id);
  if (courses.length > 1)
    return { status: 400, json: { error: outside.words.errors.whichCourse(courses.join(", ")), courses } };
  const context = enter(outside, current[0] ?? having[0] ?? notFound());
  return submit(context, exerciseBy(context, id), "en");
}

async function showSubmission(outside: UserContext): Promise<HttpAnswer> {
  const { context, exercise, submission, causesPending } = await awaitedSubmission(outside);
  const { database } = context.site;
  const { id, state } = submission;
  const report = (await gradedWorkOf(database, submission))?.report;
  const { deadline, attemptsLeft = null } = await readStanding(database, submission.user_key, exercise);
  return {
    json: {
      id,
      state,
      late: isLate(submission, deadline),
      attemptsLeft,
      files: Object.keys(await uploadIn(database, id)),
      causesPending: report && causesPending,
      report: report && reportFor(context, report),
    },
  };
}

export async function downloadFiles(outside: UserContext): Promise<HttpAnswer> {
  const {
    exercise,
    submission: { id, number },
  } = await submissionBy(outside);
  return {
    file: await zipOf(await uploadIn(outside.site.database, id)),
    type: "application/zip",
    name: `${exercise.id.replaceAll("/", "-")}-${number}.zip`,
  };
}

export const SUBMISSION_API: Route[] = [
  route("POST /api/submissions", "user", takeSubmission, { bodyLimit: UPLOAD_BODY_BYTES, isHandIn: true }),
  route("GET /api/submissions/:id", "user", showSubmission),
  route("GET /api/submissions/:id/files.zip", "user", downloadFiles),
];

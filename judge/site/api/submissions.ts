import path from "node:path";
import * as z from "zod/mini";
import { answersFile, unreadableAnswers } from "../../engine/questions/answers.ts";
import { decodeText } from "../../files/text.ts";
import { isNamedAnswers } from "../../hand-in/enclosures.ts";
import { LANGUAGES, type Language } from "../../messages/language.ts";
import { ANSWERS_FILE, type QuestionForm } from "../../plan/questions.ts";
import { HttpError, notFound } from "../http-error.ts";
import { type CourseContext, type UserContext, coursesOf, enter } from "../http/context.ts";
import { bodyOf, parameter } from "../http/input.ts";
import { type HttpAnswer, type Route, route } from "../http/route.ts";
import type { Upload } from "../jobs/tasks.ts";
import { TYPED_ANSWERS } from "../models/drafts.ts";
import type { SiteExercise } from "../models/exercises.ts";

import { contentOf, zipOf } from "../models/handed-in.ts";
import { readStanding } from "../models/mark-basis.ts";
import { creditOf, isLate } from "../models/series-rules.ts";
import { takenBy } from "../models/student-content.ts";
import { addSubmission, uploadAndWorkOf, uploadIn } from "../models/submissions.ts";
import { HAND_IN_BODY_BYTES, uploadOf } from "../models/upload.ts";
import { exerciseBy, needGradable, visibleExercises } from "../policies/exercises.ts";
import { reportFor } from "../policies/release.ts";
import { awaitedSubmission, submissionBy } from "../policies/submissions.ts";

export const FILES = z.record(z.string(), z.union([z.string(), z.object({ base64: z.string() })]));
export const SUBMISSION = z.object({
  exercise: z.string(),
  files: z.optional(FILES),
  answers: z.optional(TYPED_ANSWERS),
  lang: z.optional(z.enum(LANGUAGES)),
  key: z.optional(z.string()),
});

/** An answer that cannot be read costs no attempt. */
function refuseUnreadable(
  { words }: CourseContext,
  questions: QuestionForm[],
  upload: Upload,
  language: Language,
): void {
  const content = Object.entries(upload).find(([name]) => isNamedAnswers(name))?.[1];
  if (content === undefined || questions.length === 0) return;
  const faults = unreadableAnswers(
    questions,
    decodeText(Buffer.from(content, "base64")) ?? "\0",
    language,
  ).map(({ id, text }) => {
    const index = questions.findIndex((own) => own.id === id);
    return index < 0 ? text : `${words.questions.at(index + 1)}: ${text}`;
  });
  if (faults.length > 0) throw new HttpError(400, (own) => own.unreadableAnswers(faults.join(" ")));
}

export async function submit(
  context: CourseContext,
  exercise: SiteExercise,
  language: Language,
): Promise<HttpAnswer> {
  const { files = {}, answers, lang = language, key } = bodyOf(context, SUBMISSION);
  const { site, user, membership, receivedAt } = context;
  needGradable(context, exercise);
  const { takes, questions } = await takenBy(site.database, exercise);
  // A file of answers that they chose goes before the form.
  const hasFile = Object.keys(files).some((name) => isNamedAnswers(name));
  const isTyped =
    takes.answers &&
    !hasFile &&
    Object.values(answers ?? {})
      .flat()
      .some((text) => text.trim());
  const upload = uploadOf(
    { ...files, ...(isTyped && { [ANSWERS_FILE]: answersFile(questions, answers!) }) },
    takes,
  );
  refuseUnreadable(context, questions, upload, lang);
  const kind = context.sitting
    ? "sitting"
    : exercise.series.exam && membership.role === "student"
      ? "practice"
      : "plain";
  const id = await addSubmission(site, {
    user,
    membership,
    exercise: exercise.key,
    upload,
    language: lang,
    receivedAt,
    kind,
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
  const { upload, work = {} } = await uploadAndWorkOf(database, submission);
  const report = reportFor(context, exercise, work);
  // An extension only adds to a limit that the series has.
  const hasLimit = exercise.series.deadline !== undefined || exercise.series.attempts !== undefined;
  const standing = hasLimit ? await readStanding(database, submission.user_key, exercise) : undefined;
  return {
    json: {
      id,
      state,
      late: isLate(submission, standing?.deadline),
      credit: creditOf(submission, exercise.series, standing?.extension),
      attemptsLeft: standing?.attemptsLeft ?? null,
      files: Object.keys(upload),
      causesPending: report && causesPending,
      report,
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

/** A browser shows these, and can run nothing in them. */
const IMAGES: Record<string, string> = {
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  gif: "image/gif",
  webp: "image/webp",
};

export async function downloadFile(outside: UserContext): Promise<HttpAnswer> {
  const { submission } = await submissionBy(outside);
  const name = parameter(outside, "name");
  const file = (await contentOf(await uploadIn(outside.site.database, submission.id), name)) ?? notFound();
  const extension = path.extname(name).slice(1).toLowerCase();
  return Object.hasOwn(IMAGES, extension)
    ? { file, type: IMAGES[extension]! }
    : { file, type: "application/octet-stream", name: path.basename(name) };
}

export const SUBMISSION_API: Route[] = [
  route("POST /api/submissions", "user", takeSubmission, { bodyLimit: HAND_IN_BODY_BYTES, isHandIn: true }),
  route("GET /api/submissions/:id", "user", showSubmission),
  route("GET /api/submissions/:id/files.zip", "user", downloadFiles),
];

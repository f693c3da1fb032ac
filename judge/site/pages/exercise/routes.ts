// The course, an exercise, and what the editor asks for.
import path from "node:path";
import * as z from "zod/mini";
import { MAX_CALL_LENGTH } from "../../../engine/try-out.ts";
import { MEGABYTE } from "../../../files/text.ts";
import { htmlOf } from "../../../report/html/markup.ts";
import { bodyOf, parameter, secondsToWait } from "../../http/input.ts";
import type { HttpAnswer, Route, CourseContext } from "../../http/route.ts";
import { coursePage } from "../course/page.ts";
import { attemptParts, exercisePage, historyPart } from "./page.ts";
import { trialPart } from "./try-out.ts";
import type { AttemptAnswer, DraftBody, TrialAnswer } from "../../protocol.ts";
import { notFound } from "../../http-error.ts";
import { draftsOf, saveDraft } from "../../models/drafts.ts";
import { fullStanding, standingsOfOne } from "../../models/histories.ts";
import { commentsFor, commentsOn, markSeen } from "../../models/comments.ts";
import { workOf } from "../../models/submissions.ts";
import { resultOfTryOut, startTryOut } from "../../models/try-outs.ts";
import { UPLOAD_BODY_BYTES, UPLOAD_LIMITS, tooLarge, uploadOf } from "../../models/upload.ts";
import { FILES, submit } from "../../api/api.ts";
import { awaitedSubmissionOf, entryOf, usableEntryOf, visibleEntries } from "../../policies/submissions.ts";

const MAX_STDIN_LENGTH = 100_000;
const TRIAL = z.object({
  exercise: z.string(),
  files: FILES,
  call: z.string().check(z.maxLength(MAX_CALL_LENGTH)),
  stdin: z.string().check(z.maxLength(MAX_STDIN_LENGTH)),
});
const DRAFT = z.object({
  exercise: z.string(),
  id: z.string().check(z.regex(/^[\da-f]{1,32}$/)),
  edit: z.int32(),
  age: z.number(),
  language: z.enum(["typescript", "javascript"]),
  text: z.string(),
}) satisfies z.ZodMiniType<DraftBody>;

async function showCourse(visit: CourseContext): Promise<HttpAnswer> {
  const { site, user } = visit;
  const entries = visibleEntries(visit);
  return {
    page: coursePage(
      visit,
      entries,
      await standingsOfOne(site.database, user, entries),
      await commentsFor(site.database, user.key),
    ),
  };
}

async function showExercise(visit: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    user,
  } = visit;
  const entry = usableEntryOf(visit);
  const standing = await fullStanding(database, user, entry);
  const comments = await commentsFor(database, user.key);
  const drafts = await draftsOf(database, { user_key: user.key, exercise: entry.id });
  const { attempts } = standing;
  const shown =
    attempts.find(({ id }) => id === parameter(visit, "attempt")) ??
    attempts.findLast(({ id }) => comments.some((own) => own.submission === id && !own.seen)) ??
    attempts.at(-1);
  const last = attempts.at(-1);
  const lastWork = last && { ...(await workOf(database, last)), at: last.received_at };
  return {
    page: exercisePage(visit, {
      entry,
      entries: visibleEntries(visit),
      standing,
      comments,
      drafts,
      shown,
      lastWork,
    }),
  };
}

async function showAttempt(visit: CourseContext): Promise<HttpAnswer> {
  const {
    site: { database },
    user,
  } = visit;
  const { submission, causesPending } = await awaitedSubmissionOf(visit);
  if (submission.user_key !== user.key) notFound();
  const entry = entryOf(visit, submission.exercise);
  const comments = await commentsOn(database, submission.id);
  await markSeen(database, comments);
  const standing = await fullStanding(database, user, entry);
  const drafts = await draftsOf(database, { user_key: user.key, exercise: entry.id });
  const parts = attemptParts(visit, {
    entry,
    entries: visibleEntries(visit),
    standing,
    submission,
    work: await workOf(database, submission),
    comments,
  });
  const history = htmlOf(
    historyPart(visit, { entry, standing, drafts, comments: await commentsFor(database, user.key) }),
  );
  return {
    json: { ...parts, history, causesPending, isDone: submission.state === "done" } satisfies AttemptAnswer,
  };
}

async function keepDraft(visit: CourseContext): Promise<HttpAnswer> {
  const { exercise, age, ...draft } = bodyOf(visit, DRAFT);
  if (Buffer.byteLength(draft.text) > UPLOAD_LIMITS.megabytes * MEGABYTE) throw tooLarge();
  // The browser sends an age and not a time, since its clock may be wrong.
  const typedAt = Math.round(Math.max(0, Date.now() - Math.max(0, age)));
  await saveDraft(
    visit.site.database,
    { user_key: visit.user.key, exercise: entryOf(visit, exercise).id },
    { ...draft, typed_at: typedAt },
  );
  return { json: {} };
}

async function showDraft(visit: CourseContext): Promise<HttpAnswer> {
  const drafts = await draftsOf(visit.site.database, {
    user_key: visit.user.key,
    exercise: entryOf(visit).id,
  });
  const { text, language } = drafts.find(({ id }) => id === parameter(visit, "id")) ?? notFound();
  return { json: { text, language } };
}

async function tryOut(visit: CourseContext): Promise<HttpAnswer> {
  const { exercise, files, call, stdin } = bodyOf(visit, TRIAL);
  const request = { upload: uploadOf(files), trial: { call, stdin, language: visit.language } };
  return {
    status: 202,
    json: { id: await startTryOut(visit.site, visit.user, usableEntryOf(visit, exercise).id, request) },
  };
}

async function showTryOut(visit: CourseContext): Promise<HttpAnswer> {
  const result = await resultOfTryOut(visit.site, visit.user, parameter(visit, "id"), secondsToWait(visit));
  return {
    json: {
      isDone: result !== undefined,
      html: result ? htmlOf(trialPart(visit, result)) : "",
      marks: result?.annotations ?? [],
    } satisfies TrialAnswer,
  };
}

async function showMedia(visit: CourseContext): Promise<HttpAnswer> {
  const name = parameter(visit, "name");
  const { type, bytes } = usableEntryOf(visit).edition.face.media.get(name) ?? notFound();
  return { file: bytes, type, name: type.startsWith("image/") ? undefined : path.basename(name) };
}

export const STUDENT_ROUTES: Route[] = [
  { method: "GET", url: "/", access: "user", answer: showCourse },
  { method: "GET", url: "/exercises/*", access: "user", answer: showExercise },
  { method: "GET", url: "/media", access: "user", answer: showMedia },
  {
    method: "POST",
    url: "/attempts",
    access: "user",
    bodyLimit: UPLOAD_BODY_BYTES,
    answer: (visit) => submit(visit, visit.language),
  },
  { method: "GET", url: "/attempts/:id", access: "user", answer: showAttempt },
  { method: "POST", url: "/drafts", access: "user", bodyLimit: UPLOAD_BODY_BYTES, answer: keepDraft },
  { method: "GET", url: "/drafts/:id", access: "user", answer: showDraft },
  { method: "POST", url: "/try-outs", access: "user", bodyLimit: UPLOAD_BODY_BYTES, answer: tryOut },
  { method: "GET", url: "/try-outs/:id", access: "user", answer: showTryOut },
];

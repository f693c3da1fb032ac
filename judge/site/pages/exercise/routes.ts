// An exercise, and what its editor asks for. The editor names the exercise by its key, so it works on after a move.
import path from "node:path";
import * as z from "zod/mini";
import { MAX_CALL_LENGTH } from "../../../engine/try-out.ts";
import { htmlOf } from "../../../report/html/markup.ts";
import { FILES, SUBMISSION, downloadFile, downloadFiles, submit } from "../../api/submissions.ts";
import { notFound } from "../../http-error.ts";
import { type CourseContext, type UserContext } from "../../http/context.ts";
import { bodyOf, parameter, secondsToWait } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { commentsFor, commentsOn, markSeen } from "../../models/comments.ts";
import type { SiteExercise } from "../../models/exercises.ts";
import { submittedWorkOf } from "../../models/handed-in.ts";
import { readStanding } from "../../models/mark-basis.ts";
import { findMarkQuestion } from "../../models/mark-questions.ts";
import { noteActivity } from "../../models/memberships.ts";
import { findMedia, studentContentOf } from "../../models/student-content.ts";
import { findSubmission } from "../../models/submissions.ts";
import { exerciseOfTryOut, resultOfTryOut, startTryOut } from "../../models/try-outs.ts";
import { CODE_ONLY, HAND_IN_BODY_BYTES, UPLOAD_BODY_BYTES, uploadOf } from "../../models/upload.ts";
import {
  exerciseBy,
  exerciseWithKey,
  keyNamed,
  needGradable,
  needStatement,
} from "../../policies/exercises.ts";
import { readableComments, standingFor } from "../../policies/release.ts";
import { awaitedSubmission } from "../../policies/submissions.ts";
import type { AttemptAnswer, TrialAnswer } from "../../protocol.ts";
import { bufferOf } from "../../store/packing.ts";
import { ASSIST_ROUTES } from "./assist.ts";
import { DRAFT_ROUTES, ownDrafts } from "./drafts.ts";
import { type OwnWork, attemptParts, standingParts } from "./own-work.ts";
import { exercisePage } from "./page.ts";
import { resultPart } from "./result.ts";
import { trialPart } from "./try-out.ts";

const MAX_STDIN_LENGTH = 100_000;
export const TRIAL = z.object({
  exercise: z.string(),
  files: FILES,
  call: z.string().check(z.maxLength(MAX_CALL_LENGTH)),
  stdin: z.string().check(z.maxLength(MAX_STDIN_LENGTH)),
});

async function ownWorkOn(context: CourseContext, exercise: SiteExercise): Promise<OwnWork> {
  const {
    site: { database },
    user,
  } = context;
  return {
    exercise,
    standing: standingFor(context, exercise, await readStanding(database, user.key, exercise)),
    comments: readableComments(context, exercise, await commentsFor(database, user.key)),
    drafts: await ownDrafts(context, exercise.key),
  };
}

async function showExercise(context: CourseContext): Promise<HttpAnswer> {
  const { database } = context.site;
  const exercise = needStatement(exerciseBy(context));
  const own = await ownWorkOn(context, exercise);
  const { attempts } = own.standing;
  const shown =
    attempts.find(({ id }) => id === parameter(context, "attempt")) ??
    attempts.findLast(({ id }) => own.comments.some(({ submission, seen }) => submission === id && !seen)) ??
    (exercise.isReleased ? own.standing.counted : undefined) ??
    attempts.at(-1);
  const last = attempts.length > 0 ? await findSubmission(database, attempts.at(-1)!.id) : undefined;
  const lastWork = last && { ...(await submittedWorkOf(database, last)), at: last.received_at };
  const counted =
    exercise.isReleased && own.standing.counted
      ? await findSubmission(database, own.standing.counted.id)
      : undefined;
  const { files = [], others = [] } = counted ? await submittedWorkOf(database, counted) : {};
  const question = exercise.isReleased
    ? await findMarkQuestion(database, { user_key: context.user.key, exercise: exercise.key })
    : undefined;
  const result = resultPart(
    context,
    exercise,
    own.standing,
    question,
    [...files, ...others].flatMap(({ name, text }) => (text === undefined ? [] : name)),
  );
  return {
    page: exercisePage(context, {
      ...own,
      result,
      content: (await studentContentOf(database, exercise.key))!,
      shown,
      lastWork,
    }),
  };
}

async function showAttempt(outside: UserContext): Promise<HttpAnswer> {
  const { context, exercise, submission, causesPending } = await awaitedSubmission(outside);
  const { database } = context.site;
  if (submission.user_key !== context.user.key) notFound();
  const comments = readableComments(context, exercise, await commentsOn(database, submission.id));
  await markSeen(database, comments);
  const own = await ownWorkOn(context, exercise);
  const parts = attemptParts(context, own, {
    exercise,
    submission,
    work: await submittedWorkOf(database, submission),
    comments,
  });
  return {
    json: {
      ...parts,
      ...standingParts(context, own),
      causesPending,
      isDone: submission.state === "done",
    } satisfies AttemptAnswer,
  };
}

async function showStanding(outside: UserContext): Promise<HttpAnswer> {
  const [context, exercise] = exerciseWithKey(outside, keyNamed(outside, parameter(outside, "exercise")));
  return { json: standingParts(context, await ownWorkOn(context, exercise)) };
}

async function startTrial(outside: UserContext): Promise<HttpAnswer> {
  const { exercise: name, files, call, stdin } = bodyOf(outside, TRIAL);
  const key = keyNamed(outside, name);
  const [context, exercise] = exerciseWithKey(outside, key);
  const { site, user, membership, language } = context;
  needGradable(context, exercise);
  const id = await startTryOut(site, user, key, {
    upload: uploadOf(files, CODE_ONLY),
    trial: { call, stdin, language },
  });
  await noteActivity(site.database, user.key, membership);
  return { status: 202, json: { id } };
}

async function showTrial(context: UserContext): Promise<HttpAnswer> {
  const id = parameter(context, "id");
  exerciseWithKey(context, await exerciseOfTryOut(context.site.database, id));
  const result = await resultOfTryOut(context.site, context.user, id, secondsToWait(context));
  return {
    json: {
      isDone: result !== undefined,
      html: result ? htmlOf(trialPart(context, result)) : "",
      marks: result?.annotations ?? [],
    } satisfies TrialAnswer,
  };
}

async function showMedia(context: UserContext): Promise<HttpAnswer> {
  const [, exercise] = exerciseWithKey(context, parameter(context, "exercise"));
  const { name, type, content } =
    (await findMedia(context.site.database, needStatement(exercise).key, parameter(context, "name"))) ??
    notFound();
  return { file: bufferOf(content), type, name: type.startsWith("image/") ? undefined : path.basename(name) };
}

export const EXERCISE_ROUTES: Route[] = [
  route("GET /exercises/*", "member", showExercise),
  route("GET /media", "user", showMedia),
  route("GET /standing", "user", showStanding),
  route(
    "POST /attempts",
    "user",
    (context) =>
      submit(
        ...exerciseWithKey(context, keyNamed(context, bodyOf(context, SUBMISSION).exercise)),
        context.language,
      ),
    { bodyLimit: HAND_IN_BODY_BYTES, isHandIn: true },
  ),
  route("GET /attempts/:id", "user", showAttempt),
  route("GET /attempts/:id/files.zip", "user", downloadFiles),
  route("GET /attempts/:id/file", "user", downloadFile),
  ...DRAFT_ROUTES,
  ...ASSIST_ROUTES,
  route("POST /try-outs", "user", startTrial, { bodyLimit: UPLOAD_BODY_BYTES }),
  route("GET /try-outs/:id", "user", showTrial),
];

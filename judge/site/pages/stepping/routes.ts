// Records a run for the stepper. A trace is a try-out, so it is no attempt, and a user has one at a time.
import * as z from "zod/mini";
import { STEPPING_WORDS } from "../../../messages/stepping.ts";
import { casesIn, isShown } from "../../../report/report.ts";
import { refusalText } from "../../../report/trace/sentences.ts";
import { notFound } from "../../http-error.ts";
import type { CourseContext, UserContext } from "../../http/context.ts";
import { bodyOf, parameter, secondsToWait } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import type { TryOutRequest } from "../../jobs/run.ts";
import type { SiteExercise } from "../../models/exercises.ts";
import { gradedWorkOf } from "../../models/gradings.ts";
import { noteActivity } from "../../models/memberships.ts";
import { exerciseOfTryOut, startTryOut, traceOfTryOut } from "../../models/try-outs.ts";
import { CODE_ONLY, UPLOAD_BODY_BYTES, uploadOf } from "../../models/upload.ts";
import { exerciseWithKey, keyNamed, needGradable } from "../../policies/exercises.ts";
import { isVerdictHeld, reportFor } from "../../policies/release.ts";
import { submissionBy } from "../../policies/submissions.ts";
import type { TraceAnswer } from "../../stepping-protocol.ts";
import { TRIAL } from "../exercise/routes.ts";

const CASE = z.object({ case: z.int32() });

async function start(
  context: CourseContext,
  { key }: SiteExercise,
  request: TryOutRequest,
): Promise<HttpAnswer> {
  const { site, user, membership } = context;
  const id = await startTryOut(site, user, key, request);
  await noteActivity(site.database, user.key, membership);
  return { status: 202, json: { id } };
}

async function traceCall(outside: UserContext): Promise<HttpAnswer> {
  const { exercise: name, files, call, stdin } = bodyOf(outside, TRIAL);
  const [context, exercise] = exerciseWithKey(outside, keyNamed(outside, name));
  return start(context, needGradable(context, exercise), {
    upload: uploadOf(files, CODE_ONLY),
    trial: { call, stdin, language: context.language },
    isTraced: true,
  });
}

/** Only a case that the user's own report shows them, with the files of that attempt. */
async function traceCase(outside: UserContext): Promise<HttpAnswer> {
  const { context, exercise, submission } = await submissionBy(outside);
  if (submission.user_key !== context.user.key) notFound();
  needGradable(context, exercise);
  const { case: number } = bodyOf(outside, CASE);
  const report = reportFor(context, exercise, (await gradedWorkOf(context.site.database, submission)) ?? {});
  const shown = casesIn(report?.tabs ?? [])[number - 1];
  if (!shown || !isShown(shown)) notFound();
  const input = submission.version === exercise.version ? undefined : shown.input;
  return start(context, exercise, {
    submission: submission.id,
    testCase: { case: number, language: context.language, isStaff: context.seesAll, input },
    isAtExam: isVerdictHeld(context, exercise),
  });
}

async function showTrace(context: UserContext): Promise<HttpAnswer> {
  const { site, user, language } = context;
  const id = parameter(context, "id");
  exerciseWithKey(context, await exerciseOfTryOut(site.database, id));
  const trace = await traceOfTryOut(site, user, id, secondsToWait(context));
  const answer: TraceAnswer =
    trace && "refusal" in trace ? { refusal: refusalText(trace, STEPPING_WORDS[language]) } : { trace };
  return { json: answer };
}

export const STEPPING_ROUTES: Route[] = [
  route("POST /traces", "user", traceCall, { bodyLimit: UPLOAD_BODY_BYTES }),
  route("POST /attempts/:id/traces", "user", traceCase),
  route("GET /traces/:id", "user", showTrace),
];

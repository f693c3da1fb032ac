// What the editor saves as the student types, and what it opens.
import * as z from "zod/mini";
import { FILES } from "../../api/submissions.ts";
import { MAX_EDITOR_BYTES, filesInDraft } from "../../editor-files.ts";
import { HttpError, notFound } from "../../http-error.ts";
import {
  type CourseContext,
  type UserContext,
  coursesOf,
  enter,
  refuseArchived,
} from "../../http/context.ts";
import { bodyOf, parameter } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { type DraftText, draftsOf, saveDraft } from "../../models/drafts.ts";
import { editorFilesOf } from "../../models/editable.ts";
import { handedInFiles } from "../../models/handed-in.ts";
import { noteActivity } from "../../models/memberships.ts";
import { LATE_DRAFT, handInLastDraft } from "../../models/sitting-ends.ts";
import { GRACE_MILLISECONDS, type Sitting, findSittings, isRunning } from "../../models/sittings.ts";
import { UPLOAD_BODY_BYTES, inBase64, refuseUnfitNames, tooLarge } from "../../models/upload.ts";
import { exerciseWithKey, keyNamed } from "../../policies/exercises.ts";
import { isExamHeld } from "../../policies/release.ts";
import type { DraftBody } from "../../protocol.ts";

const DRAFT = z.object({
  exercise: z.string(),
  id: z.string().check(z.regex(/^[\da-f]{1,32}$/)),
  edit: z.int32(),
  age: z.number(),
  language: z.enum(["typescript", "javascript", "files", "answers"]),
  text: z.string(),
}) satisfies z.ZodMiniType<DraftBody>;
const CHOSEN = z.object({ exercise: z.string(), files: FILES });

export async function ownDrafts(
  { site, user, sitting }: CourseContext,
  exercise: string,
): Promise<DraftText[]> {
  return (await draftsOf(site.database, { user_key: user.key, exercise })).filter(
    ({ typed_at: time }) => time >= (sitting?.started_at ?? 0),
  );
}

/** The end of an exam hands a draft in, so it must hold files that can be. */
function refuseUnfit(draft: Pick<DraftBody, "language" | "text">): void {
  if (Buffer.byteLength(draft.text) > MAX_EDITOR_BYTES) throw tooLarge();
  try {
    refuseUnfitNames(Object.keys(FILES.parse(filesInDraft(draft))));
  } catch (error) {
    throw error instanceof HttpError ? error : new HttpError(400, (words) => words.unreadable("text"));
  }
}

/** What a cut network kept from the site until after a sitting is stored too, and is not handed in. */
async function exerciseToKeep(
  outside: UserContext,
  key: string,
  now: number,
): Promise<{ context: CourseContext; ended?: Sitting }> {
  const sittings = await findSittings(outside.site.database, coursesOf(outside), { user: outside.user.key });
  const ended = sittings.find(
    (own) => !isRunning(own, now) && own.exam.exercises.some((one) => one.key === key && isExamHeld(one)),
  );
  return { context: ended ? enter(outside, ended.course) : exerciseWithKey(outside, key)[0], ended };
}

async function keepDraft(outside: UserContext): Promise<HttpAnswer> {
  const { exercise, age, ...draft } = bodyOf(outside, DRAFT);
  const key = keyNamed(outside, exercise);
  const receivedAt = Date.now();
  const { context, ended } = await exerciseToKeep(outside, key, receivedAt);
  const {
    site: { database },
    user,
    membership,
    sitting,
  } = context;
  refuseArchived(context);
  refuseUnfit(draft);
  // The browser sends an age and not a time, since its clock may be wrong. After an exam, it is not believed.
  const isTooLate =
    ended !== undefined &&
    (receivedAt > ended.ends! + GRACE_MILLISECONDS || ended.holder !== context.credential);
  const typedAt = isTooLate
    ? receivedAt
    : Math.round(Math.max((ended ?? sitting)?.started_at ?? 0, receivedAt - Math.max(0, age)));

  await saveDraft(
    database,
    { user_key: user.key, exercise: key },
    { ...draft, id: isTooLate ? LATE_DRAFT + draft.id : draft.id, typed_at: typedAt },
  );
  if (ended?.ended_at && !isTooLate) await handInLastDraft(context.site, ended, key);
  await noteActivity(database, user.key, membership);
  return { json: {} };
}

async function showDraft(outside: UserContext): Promise<HttpAnswer> {
  const [context, { key }] = exerciseWithKey(outside, keyNamed(outside, parameter(outside, "exercise")));
  const { text, language } =
    (await ownDrafts(context, key)).find(({ id }) => id === parameter(outside, "id")) ?? notFound();
  return { json: { text, language } };
}

/** The browser knows neither zips nor all of the judge's encodings. Nothing is stored. */
async function openFiles(context: UserContext): Promise<HttpAnswer> {
  const { exercise, files: chosen } = bodyOf(context, CHOSEN);
  refuseArchived(exerciseWithKey(context, keyNamed(context, exercise))[0]);
  refuseUnfitNames(Object.keys(chosen));
  const files = editorFilesOf(await handedInFiles(inBase64(chosen)));
  if (!files) throw tooLarge();
  return { json: { files } };
}

export const DRAFT_ROUTES: Route[] = [
  route("POST /drafts", "user", keepDraft, { bodyLimit: UPLOAD_BODY_BYTES }),
  route("GET /drafts/:id", "user", showDraft),
  route("POST /editor-files", "user", openFiles, { bodyLimit: UPLOAD_BODY_BYTES }),
];

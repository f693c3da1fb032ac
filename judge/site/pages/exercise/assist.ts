// Errors, completions and types for the editor.
import * as z from "zod/mini";
import { HttpError, notFound } from "../../http-error.ts";
import type { UserContext } from "../../http/context.ts";
import { bodyOf } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import { storedExerciseOf } from "../../jobs/job-context.ts";
import { CODE_ONLY, uploadOf } from "../../models/upload.ts";
import { exerciseWithKey, keyNamed, needGradable } from "../../policies/exercises.ts";
import { type AssistAnswer, type AssistBody, MAX_ASSISTED_LENGTH } from "../../protocol.ts";

const REQUEST = z.object({
  exercise: z.string(),
  files: z.record(z.string(), z.string()),
  lookUp: z.optional(
    z.object({
      kind: z.enum(["completions", "type", "signatures"]),
      file: z.string(),
      offset: z.int32().check(z.minimum(0)),
    }),
  ),
}) satisfies z.ZodMiniType<AssistBody>;

async function assist(outside: UserContext): Promise<HttpAnswer> {
  const { exercise: name, files, lookUp } = bodyOf(outside, REQUEST);
  const [context, exercise] = exerciseWithKey(outside, keyNamed(outside, name));
  const { site, user, language } = context;
  needGradable(context, exercise);
  if (exercise.series.assist === false || (lookUp && !Object.hasOwn(files, lookUp.file))) notFound();
  uploadOf(files, CODE_ONLY);
  const stored = (await storedExerciseOf(site.database, exercise.key)) ?? notFound();
  const answer: AssistAnswer | undefined = await site.assistant.answer(user.key, stored, {
    files,
    language,
    lookUp,
  });
  if (!answer) throw new HttpError(429, (words) => words.stillTrying);
  return { json: answer };
}

/** JSON can take six bytes for a character. */
export const ASSIST_ROUTE: Route = route("POST /assist", "user", assist, {
  bodyLimit: 7 * MAX_ASSISTED_LENGTH,
});

// What the editor asks while the student types: errors, completions, types and the preview of a page.
import * as z from "zod/mini";
import { SOURCE_FILE } from "../../../analysis/source-file.ts";
import { HttpError, notFound } from "../../http-error.ts";
import { type CourseContext, type UserContext, refuseArchived } from "../../http/context.ts";
import { bodyOf } from "../../http/input.ts";
import { type HttpAnswer, type Route, route } from "../../http/route.ts";
import type { AssistantTask } from "../../jobs/assistant.ts";
import { storedExerciseOf } from "../../jobs/job-context.ts";
import type { ArgumentsOf, ResultOf } from "../../jobs/tasks.ts";
import type { SiteExercise } from "../../models/exercises.ts";
import { takenBy } from "../../models/student-content.ts";
import { refuseUnfitNames } from "../../models/upload.ts";
import { exerciseWithKey, keyNamed, needGradable } from "../../policies/exercises.ts";
import {
  type AssistAnswer,
  type AssistBody,
  MAX_ASSISTED_LENGTH,
  MAX_PREVIEWED_LENGTH,
  type PreviewAnswer,
  type PreviewBody,
} from "../../protocol.ts";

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

const PREVIEW = z.object({
  exercise: z.string(),
  files: z.record(z.string(), z.string()),
  packages: z.optional(z.string()),
}) satisfies z.ZodMiniType<PreviewBody>;

async function answered<Task extends AssistantTask>(
  [context, exercise]: [CourseContext, SiteExercise],
  task: Task,
  ...given: ArgumentsOf<Task>
): Promise<ResultOf<Task>> {
  const { site, user } = context;
  needGradable(context, exercise);
  const stored = (await storedExerciseOf(site.database, exercise.key)) ?? notFound();
  const answer = await site.assistant.answer(user.key, task, stored, ...given);
  if (!answer) throw new HttpError(429, (words) => words.stillTrying);
  return answer;
}

async function assist(outside: UserContext): Promise<HttpAnswer> {
  const { exercise: name, files, lookUp } = bodyOf(outside, REQUEST);
  const found = exerciseWithKey(outside, keyNamed(outside, name));
  const [{ language }, { series }] = found;
  const isInCode = !lookUp || (Object.hasOwn(files, lookUp.file) && SOURCE_FILE.test(lookUp.file));
  if (series.assist === false || !isInCode) notFound();
  refuseUnfitNames(Object.keys(files));
  return { json: (await answered(found, "assist", { files, language, lookUp })) satisfies AssistAnswer };
}

async function preview(outside: UserContext): Promise<HttpAnswer> {
  const { exercise: name, files, packages } = bodyOf(outside, PREVIEW);
  const found = exerciseWithKey(outside, keyNamed(outside, name));
  refuseArchived(found[0]);
  if (!(await takenBy(outside.site.database, found[1])).takes.page)
    throw new HttpError(400, (words) => words.unreadable("the exercise has no page"));
  refuseUnfitNames(Object.keys(files));
  const { language } = found[0];
  return { json: (await answered(found, "preview", { files, language, packages })) satisfies PreviewAnswer };
}

/** A character can take six bytes. */
export const ASSIST_ROUTES: Route[] = [
  route("POST /assist", "user", assist, { bodyLimit: 7 * MAX_ASSISTED_LENGTH }),
  route("POST /preview", "user", preview, { bodyLimit: 4 * MAX_PREVIEWED_LENGTH }),
];

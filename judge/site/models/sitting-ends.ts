// Ending a sitting, giving it more time, and releasing an exam.
import { isDeepStrictEqual } from "node:util";
import { PAGE_FILE, SOURCE_FILE } from "../../analysis/source-file.ts";
import { answersFile } from "../../engine/questions/answers.ts";
import { ZIP_FILE } from "../../hand-in/item.ts";
import { ANSWERS_FILE } from "../../plan/questions.ts";
import { filesInDraft } from "../editor-files.ts";
import { HttpError } from "../http-error.ts";
import type { Queue, Stores } from "../jobs/queue.ts";
import type { Upload } from "../jobs/tasks.ts";
import { chunksOf } from "../store/chunks.ts";
import { lockExercises } from "../store/locks.ts";
import { newId, pack } from "../store/packing.ts";
import type { Database, ExerciseRow, MarkOwner, SittingRow } from "../store/tables.ts";

import { type SiteCourse, changeCourse } from "./courses.ts";
import { type DraftText, draftsOf, typedIn } from "./drafts.ts";
import { changeExercise } from "./exercises.ts";
import { extensionsIn } from "./extensions.ts";
import { basesOf } from "./mark-basis.ts";
import { lockMarks } from "./marks.ts";
import {
  GRACE_MILLISECONDS,
  type SiteExam,
  type Sitting,
  changeSitting,
  endOfSitting,
  examExtension,
  extraForAll,
  findSittings,
  isRunning,
  keysIn,
} from "./sittings.ts";
import { studentContentOf } from "./student-content.ts";
import { storeSubmission, uploadIn } from "./submissions.ts";
import { inBase64 } from "./upload.ts";

const MAX_MINUTES = 100_000;
/** Starts the id of a draft that came in after a sitting's end. It leaves what was typed in time as it is. */
export const LATE_DRAFT = "late-";

/** Where only staff give points, an emptied form would score as much as the answers that were submitted. */
function isEmpty(draft: DraftText): boolean {
  const parts = draft.language === "answers" ? typedIn(draft.text) : filesInDraft(draft);
  return Object.values(parts)
    .flat()
    .every((own) => typeof own === "string" && !own.trim());
}

/** All that they would have handed in, had they pressed Submit. Undefined if that is nothing new. */
async function typedWork(
  transaction: Database,
  owner: MarkOwner,
  { started_at: start }: Sitting,
  end: number,
): Promise<Upload | undefined> {
  const content = await studentContentOf(transaction, owner.exercise);
  const drafts = (await draftsOf(transaction, owner)).filter(
    ({ id, typed_at: time }) => time >= start && !(id.startsWith(LATE_DRAFT) && time > end),
  );
  const [code, answers] = [
    drafts.find(({ language }) => language !== "answers"),
    drafts.find(({ language }) => language === "answers"),
  ].map((draft) => (draft && !isEmpty(draft) ? draft : undefined));
  if (!content || !(code ?? answers)) return undefined;
  const basis = (await basesOf(transaction, owner.exercise, [owner.user_key])).get(owner.user_key)!;
  const attempts = basis.attempts.filter(({ received_at: time }) => time >= start);
  const [last, submitted] = [attempts.at(-1), attempts.findLast(({ kind }) => kind !== "draft")];
  const earlier = last ? await uploadIn(transaction, last.id) : {};
  const [newCode, newAnswers] = [code, answers].map((draft) =>
    draft && draft.typed_at > (submitted?.received_at ?? 0) ? draft : undefined,
  );
  // Code that they uploaded stays, unless they typed other code since.
  const isCode = (name: string): boolean =>
    SOURCE_FILE.test(name) || ZIP_FILE.test(name) || (PAGE_FILE.test(name) && code?.language === "files");
  const typedCode = newCode ?? (Object.keys(earlier).some(isCode) ? undefined : code);
  const kept = Object.entries(earlier).filter(([name]) => !typedCode || !isCode(name));
  const typedAnswers = newAnswers ?? (ANSWERS_FILE in earlier ? undefined : answers);
  const upload = {
    ...Object.fromEntries(kept),
    ...(typedCode && inBase64(filesInDraft(typedCode, content.takes.jsx))),
    ...(typedAnswers && {
      [ANSWERS_FILE]: Buffer.from(answersFile(content.questions, typedIn(typedAnswers.text))).toString(
        "base64",
      ),
    }),
  };
  return isDeepStrictEqual(upload, earlier) ? undefined : upload;
}

async function handInTyped(
  transaction: Database,
  queue: Queue,
  exercise: ExerciseRow,
  sitting: Sitting,
  end: number,
): Promise<void> {
  const user = sitting.user_key;
  const upload = await typedWork(transaction, { user_key: user, exercise: exercise.key }, sitting, end);
  if (upload)
    await storeSubmission(transaction, queue, exercise, {
      id: newId(),
      user,
      upload,
      content: pack(upload),
      language: "en",
      receivedAt: end,
      kind: "draft",
    });
}

/** What is typed and not submitted is handed in. By the clock, it ends only if it has got no more time since. */
export function endSitting(
  { database, queue }: Stores,
  given: Sitting,
  by: NonNullable<SittingRow["ended_by"]>,
): Promise<void> {
  const { user_key: user, course, exam } = given;
  return database.transaction().execute(async (transaction) => {
    const rows = await lockMarks(transaction, user, keysIn(exam));
    const [sitting] = await findSittings(transaction, [course], { user, exam });
    const extra = Math.max(...rows.map((row) => row.extra_minutes));
    if (
      sitting?.ended_at !== null ||
      (by === "clock" && (isRunning(sitting, Date.now()) || extra !== extraForAll(exam)))
    )
      return;
    const end = Math.min(Date.now(), sitting.ends ?? Infinity);
    await changeSitting(transaction, sitting, { ended_at: end, ended_by: by });
    for (const row of rows) await handInTyped(transaction, queue, row, sitting, end);
  });
}

/** For a draft that was still on its way when the sitting ended. */
export function handInLastDraft(
  { database, queue }: Stores,
  { user_key: user, course, exam }: Sitting,
  exercise: string,
): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    const [row] = await lockMarks(transaction, user, [exercise]);
    const [sitting] = await findSittings(transaction, [course], { user, exam });
    if (row && sitting?.ended_at) await handInTyped(transaction, queue, row, sitting, sitting.ended_at);
  });
}

export async function endDueSittings(stores: Stores, courses: SiteCourse[]): Promise<void> {
  const open = await findSittings(stores.database, courses, { openSince: Number.MAX_SAFE_INTEGER });
  for await (const [sitting] of chunksOf(
    open.filter((own) => !isRunning(own, Date.now() - GRACE_MILLISECONDS)),
    1,
  ))
    await endSitting(stores, sitting!, "clock");
}

export function fitMinutes(minutes: number): number {
  if (minutes >= 0 && minutes <= MAX_MINUTES) return minutes;
  throw new HttpError(400, (words) => words.unfitMinutes(MAX_MINUTES));
}

/** A sitting goes on if its clock has not run out by what holds now. `enders` says which ones may. */
export async function reopenSittings(
  database: Database,
  course: SiteCourse,
  filter: { exam: SiteExam; user?: string },
  enders: SittingRow["ended_by"][],
): Promise<number> {
  const { exam } = filter;
  let count = 0;
  for (const sitting of (await findSittings(database, [course], filter)).filter(
    ({ ended_by: by }) => by && enders.includes(by),
  ))
    await database.transaction().execute(async (transaction) => {
      const rows = await lockMarks(transaction, sitting.user_key, keysIn(exam));
      const extensions = (await extensionsIn(transaction, course.key, [sitting.user_key])).filter(
        ({ exercise }) => keysIn(exam).includes(exercise),
      );
      const ends = endOfSitting(exam, examExtension(extensions), sitting.started_at) ?? Infinity;
      if (ends <= Date.now() || rows.some((row) => row.released_at !== null)) return;
      await changeSitting(transaction, sitting, { ended_at: null, ended_by: null });
      count++;
    });
  return count;
}

export function setExtraForAll(
  database: Database,
  course: string,
  exam: SiteExam,
  minutes: number,
): Promise<void> {
  return changeCourse(database, course, async (transaction) => {
    for (const { key } of await lockExercises(transaction, keysIn(exam), "alone"))
      await changeExercise(transaction, key, { extra_minutes: fitMinutes(minutes) });
  });
}

/** From now on, students see these exercises' marks and comments. */
export async function releaseSeries(stores: Stores, course: SiteCourse, series: SiteExam): Promise<void> {
  for (const sitting of await findSittings(stores.database, [course], { exam: series }))
    if (sitting.ended_at === null && !isRunning(sitting, Date.now()))
      await endSitting(stores, sitting, "clock");
  await changeCourse(stores.database, course.key, async (transaction) => {
    // An exercise that has left it still has marks that count.
    const left = course.exercises.filter(
      (own) => own.state === "left" && own.series.title === series.series.title,
    );
    const rows = await lockExercises(
      transaction,
      [...keysIn(series), ...left.map(({ key }) => key)],
      "alone",
    );
    const running = (await findSittings(transaction, [course], { exam: series })).filter(
      (own) => own.ended_at === null,
    );
    if (running.length > 0) throw new HttpError(409, (words) => words.sittingsRun(running.length));
    for (const row of rows)
      if (row.released_at === null) await changeExercise(transaction, row.key, { released_at: Date.now() });
  });
}

import pLimit from "p-limit";
import type { SourceFile } from "../../analysis/source-file.ts";
import { MEGABYTE } from "../../files/text.ts";
import type { Language } from "../../messages/catalogue.ts";
import type { Report } from "../../report/schema.ts";
import { hashOf } from "../auth/credentials.ts";
import { changeUser } from "./users.ts";
import type { Entry } from "../catalogue/catalogue.ts";
import type { GradedWork, Upload } from "../jobs/tasks.ts";
import { HttpError } from "../http-error.ts";
import type { Site } from "../site.ts";
import { newId, pack, unpack } from "../store/packing.ts";
import type { Database, SubmissionRow, User } from "../store/tables.ts";
import { attemptsLeft } from "./standing.ts";
import { sizeOf, sourcesIn } from "./upload.ts";

const MAX_WAITING = 3;
/** For one user in 24 hours, so that nobody fills the disk. */
const DAILY = { submissions: 2000, megabytes: 50 };

/** In a rush, hand-ins wait here and not for a connection to the database, where every page would wait behind them. */
const inTurn = pLimit(4);

export interface HandingIn {
  user: User;
  entry: Entry;
  upload: Upload;
  language: Language;
  /** Made up by the sender. Sending it again, after an answer was lost, gives the first submission. */
  key?: string;
}

async function refuseExcess(transaction: Database, { user, entry }: HandingIn, now: number): Promise<number> {
  const own = await transaction
    .selectFrom("submissions")
    .select(["exercise", "status", "earned", "possible", "size", "received_at"])
    .where("user_key", "=", user.key)
    .where((row) =>
      row.or([
        row("exercise", "=", entry.id),
        row("status", "is", null),
        row("received_at", ">", now - 86_400_000),
      ]),
    )
    .execute();
  const earlier = own.filter(({ exercise }) => exercise === entry.id);
  if (!user.staff && attemptsLeft(entry.series, earlier) === 0)
    throw new HttpError(403, (words) => words.noAttemptsLeft(entry.series.attempts!));
  if (own.filter(({ status }) => status === null).length >= MAX_WAITING)
    throw new HttpError(429, (words) => words.tooManyWaiting(MAX_WAITING));
  const today = own.filter(({ received_at: time }) => time > now - 86_400_000);
  if (
    today.length >= DAILY.submissions ||
    today.reduce((sum, { size }) => sum + size, 0) >= DAILY.megabytes * MEGABYTE
  )
    throw new HttpError(429, (words) => words.tooMuchToday);
  return earlier.length;
}

/** Resolves to the submission's id, once that is on the disk. */
export function handIn({ database, queue }: Site, handingIn: HandingIn): Promise<string> {
  const { user, entry, upload, language, key } = handingIn;
  const now = Date.now();
  const id =
    key === undefined ? newId() : hashOf(JSON.stringify([user.key, entry.id, key, upload])).slice(0, 20);
  const store = async (transaction: Database): Promise<string> => {
    // Writing their row first makes one user's submissions take turns.
    await changeUser(transaction, user, { seen_at: now });
    if (key !== undefined && (await findSubmission(transaction, id))) return id;
    const earlier = await refuseExcess(transaction, handingIn, now);
    const submission: SubmissionRow = {
      id,
      user_key: user.key,
      exercise: entry.id,
      number: earlier + 1,
      received_at: now,
      size: sizeOf(upload),
      language,
      state: "queued",
      status: null,
      earned: 0,
      possible: 0,
      version: null,
    };
    await transaction.insertInto("submissions").values(submission).execute();
    await transaction
      .insertInto("sources")
      .values({ submission: id, content: pack(upload) })
      .execute();
    await queue.add(transaction, [{ kind: "submission", id, user: user.key }]);
    return id;
  };
  return inTurn(() => database.transaction().execute(store));
}

export function findSubmission(database: Database, id: string): Promise<SubmissionRow | undefined> {
  return database.selectFrom("submissions").selectAll().where("id", "=", id).executeTakeFirst();
}

export async function areCausesPending(database: Database, id: string): Promise<boolean> {
  const row = await database
    .selectFrom("searches")
    .select("id")
    .where("submission", "=", id)
    .executeTakeFirst();
  return row !== undefined;
}

export async function gradedOf(database: Database, id: string): Promise<GradedWork | undefined> {
  const row = await database
    .selectFrom("reports")
    .select("content")
    .where("submission", "=", id)
    .executeTakeFirst();
  return row && unpack<GradedWork>(row.content);
}

/** Its report once there is one, and its code in any case. */
export async function workOf(
  database: Database,
  { id, state }: Pick<SubmissionRow, "id" | "state">,
): Promise<{ report?: Report; files: SourceFile[] }> {
  const graded = state === "done" ? await gradedOf(database, id) : undefined;
  if (graded?.files.length) return graded;
  const { content } = await database
    .selectFrom("sources")
    .select("content")
    .where("submission", "=", id)
    .executeTakeFirstOrThrow();
  return { report: graded?.report, files: sourcesIn(unpack<Upload>(content)) };
}

export function numbered(
  database: Database,
  user: string,
  exercise: string,
  number: number,
): Promise<SubmissionRow | undefined> {
  return database
    .selectFrom("submissions")
    .selectAll()
    .where("user_key", "=", user)
    .where("exercise", "=", exercise)
    .where("number", "=", number)
    .executeTakeFirst();
}

/** Puts every submission on which the judge failed back in the queue. */
export function retryFaults({ database, queue }: Site): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    const rows = await transaction
      .updateTable("submissions")
      .set({ state: "queued", status: null })
      .where("status", "=", "internal error")
      .returning(["id", "user_key"])
      .execute();
    await queue.add(
      transaction,
      rows.map(({ id, user_key: user }) => ({ kind: "submission", id, user })),
    );
  });
}

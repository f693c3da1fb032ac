import { sql } from "kysely";
import pLimit from "p-limit";
import { MEGABYTE } from "../../files/text.ts";
import type { Language } from "../../messages/language.ts";
import { hashOf } from "../auth/credentials.ts";
import { HttpError, notFound } from "../http-error.ts";
import type { Queue, Stores } from "../jobs/queue.ts";
import type { GradedWork, Upload } from "../jobs/tasks.ts";
import { chunksOf } from "../store/chunks.ts";
import { newId, pack, packLarge, unpack, unpackLarge } from "../store/packing.ts";
import { precompiled } from "../store/precompiled.ts";
import type { Database, ExerciseRow, MarkOwner, SubmissionRow, Tables, User } from "../store/tables.ts";
import { readStanding } from "./mark-basis.ts";
import { lockMarks, recordMarks } from "./marks.ts";
import { type Membership, noteActivity } from "./memberships.ts";
import { rulesOf } from "./standing.ts";
import { sizeOf } from "./upload.ts";

const MAX_WAITING = 3;
/** At the end of an exam, everyone hands in everything at once. */
const MAX_WAITING_IN_SITTING = 20;
/** For one user in 24 hours, so that nobody fills the disk. */
const DAILY = { submissions: 2000, megabytes: 200 };
/** In a rush, hand-ins wait here and not for a connection to the database, where every page would wait behind them. */
const inTurn = pLimit(4);

interface NewSubmission {
  user: User;
  membership: Membership;
  exercise: string;
  upload: Upload;
  language: Language;
  receivedAt: number;
  kind: SubmissionRow["kind"];
  /** Made up by the sender. Sending it again, after an answer was lost, gives the first submission. */
  key?: string;
}

const readRecent = precompiled((database, { user, since }: { user: string; since: number }) =>
  database
    .selectFrom("submissions")
    .select(["status", "size", "received_at"])
    .where("user_key", "=", user)
    .where((row) => row.or([row("status", "is", null), row("received_at", ">", since)])),
);

async function refuseExcess(transaction: Database, user: string, mostWaiting: number): Promise<void> {
  const since = Date.now() - 86_400_000;
  const recent = await readRecent(transaction, { user, since });
  if (recent.filter(({ status }) => status === null).length >= mostWaiting)
    throw new HttpError(429, (words) => words.tooManyWaiting(mostWaiting));
  const today = recent.filter(({ received_at: time }) => time > since);
  if (
    today.length >= DAILY.submissions ||
    today.reduce((sum, { size }) => sum + size, 0) >= DAILY.megabytes * MEGABYTE
  )
    throw new HttpError(429, (words) => words.tooMuchToday);
}

/** A sitting may have been ended while the request came in. */
async function refuseAfterSitting(
  transaction: Database,
  { user, exercise, receivedAt }: NewSubmission,
): Promise<void> {
  const ended = await transaction
    .selectFrom("sittings")
    .select("ended_at")
    .where("user_key", "=", user.key)
    .where("exercise", "=", exercise)
    .where("ended_at", "<", receivedAt)
    .executeTakeFirst();
  if (ended) throw new HttpError(403, (words) => words.sittingEnded);
}

type StoredSubmission = Pick<NewSubmission, "upload" | "language" | "receivedAt" | "kind"> & {
  id: string;
  user: string;
  content: Buffer;
};

const UNGRADED = {
  state: "queued",
  status: null,
  earned: 0,
  possible: 0,
  version: null,
  grading: null,
  is_free: 0,
} as const;

const insertSubmission = precompiled(
  (database, row: Omit<SubmissionRow, keyof typeof UNGRADED | "number">) => {
    const number = sql<number>`(select count(*) + 1 from submissions where user_key = ${row.user_key} and exercise = ${row.exercise})`;
    return database
      .insertInto("submissions")
      .values({ ...row, ...UNGRADED, number })
      .returning("number");
  },
);

const insertSource = precompiled((database, row: Tables["sources"]) =>
  database.insertInto("sources").values(row),
);

/** Call it after `lockMarks`. `content` is the packed upload. */
export async function storeSubmission(
  transaction: Database,
  queue: Queue,
  exercise: ExerciseRow,
  given: StoredSubmission,
): Promise<void> {
  const { id, user, upload, content, language, receivedAt, kind } = given;
  const [added] = await insertSubmission(transaction, {
    id,
    user_key: user,
    exercise: exercise.key,
    received_at: receivedAt,
    size: sizeOf(upload),
    language,
    kind,
  });
  await insertSource(transaction, { submission: id, content });
  await recordMarks(transaction, exercise, [user], { reason: { kind: "attempt", number: added!.number } });
  await queue.add(transaction, [{ kind: "submission", id, user }]);
}

/** Resolves to the submission's id, once that is on the disk. */
export function addSubmission({ database, queue }: Stores, given: NewSubmission): Promise<string> {
  const {
    user: { key: user },
    membership,
    exercise,
    upload,
    kind,
    key,
  } = given;
  const id = key === undefined ? newId() : hashOf(JSON.stringify([user, exercise, key, upload])).slice(0, 20);
  const store = async (transaction: Database, content: Buffer): Promise<string> => {
    const [row = notFound()] = await lockMarks(transaction, user, [exercise]);
    if (key !== undefined && (await findSubmission(transaction, id))) return id;
    if (row.state !== "listed" && row.state !== "left") notFound();
    if (kind === "sitting") await refuseAfterSitting(transaction, given);
    const rules = rulesOf(row);
    if (membership.role === "student" && kind !== "practice" && rules.series.attempts !== undefined) {
      const { attemptsLeft, attemptsUsed } = await readStanding(transaction, user, {
        ...rules,
        key: exercise,
      });
      if (attemptsLeft === 0) throw new HttpError(403, (words) => words.noAttemptsLeft(attemptsUsed));
    }
    await refuseExcess(transaction, user, kind === "sitting" ? MAX_WAITING_IN_SITTING : MAX_WAITING);
    await noteActivity(transaction, user, membership);
    await storeSubmission(transaction, queue, row, { ...given, id, user, content });
    return id;
  };
  return inTurn(async () => {
    const content = sizeOf(upload) > 100_000 ? await packLarge(upload) : pack(upload);
    return database.transaction().execute((transaction) => store(transaction, content));
  });
}

const readSubmission = precompiled((database, id: string) =>
  database.selectFrom("submissions").selectAll().where("id", "=", id),
);

export async function findSubmission(database: Database, id: string): Promise<SubmissionRow | undefined> {
  return (await readSubmission(database, id))[0];
}

/** A submission's packed upload, for a query that reads its row anyway. */
export const SOURCE = sql<Uint8Array>`(select content from sources where submission = submissions.id)`.as(
  "content",
);

export async function uploadIn(database: Database, submission: string): Promise<Upload> {
  return unpackLarge(
    (
      await database
        .selectFrom("sources")
        .select("content")
        .where("submission", "=", submission)
        .executeTakeFirstOrThrow()
    ).content,
  );
}

const readUploadAndWork = precompiled((database, { id, grading }: Pick<SubmissionRow, "id" | "grading">) =>
  database
    .selectFrom("submissions")
    .leftJoin("gradings", (join) => join.on("gradings.id", "=", grading))
    .select([SOURCE, "gradings.content as work"])
    .where("submissions.id", "=", id),
);

/** Its upload and, unless it waits for one, its grading. It is one query, since every hand-in is followed by it. */
export async function uploadAndWorkOf(
  database: Database,
  { id, state, grading }: SubmissionRow,
): Promise<{ upload: Upload; work?: GradedWork }> {
  const [row = notFound()] = await readUploadAndWork(database, {
    id,
    grading: state === "done" ? grading : null,
  });
  return { upload: await unpackLarge(row.content), work: row.work ? unpack(row.work) : undefined };
}

/** Changes a submission and its mark together. `change` gets its row as it is by then, and says whether it did. */
export function changeSubmission(
  database: Database,
  known: MarkOwner & { id: string },
  change: (transaction: Database, row: SubmissionRow) => Promise<boolean>,
): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    // It may go to another exercise or account while this waits for the lock.
    for (let owner: MarkOwner = known; ;) {
      const [exercise] = await lockMarks(transaction, owner.user_key, [owner.exercise]);
      const row = await findSubmission(transaction, known.id);
      if (!row) return;
      if (row.user_key === owner.user_key && row.exercise === owner.exercise) {
        if ((await change(transaction, row)) && exercise)
          await recordMarks(transaction, exercise, [row.user_key], {
            reason: { kind: "attempt", number: row.number },
          });
        return;
      }
      owner = row;
    }
  });
}

/** Puts the submissions on which the judge failed back in the queue. */
export async function retryFaults(
  { database, queue }: Stores,
  faults: (MarkOwner & { id: string })[],
): Promise<void> {
  for await (const chunk of chunksOf(faults, 10))
    for (const fault of chunk)
      await changeSubmission(database, fault, async (transaction, { id, status, user_key: user }) => {
        if (status !== "internal error") return false;
        await transaction
          .updateTable("submissions")
          .set({ state: "queued", status: null })
          .where("id", "=", id)
          .execute();
        await queue.add(transaction, [{ kind: "submission", id, user }]);
        return true;
      });
}

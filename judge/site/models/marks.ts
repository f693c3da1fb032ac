// Every change to a mark goes through here, in the transaction that changes what the mark rests on.
import { setImmediate as nextTurn } from "node:timers/promises";

import { sql } from "kysely";
import { lockExercises, lockExercisesAndUser } from "../store/locks.ts";
import { newId } from "../store/packing.ts";
import { precompiled } from "../store/precompiled.ts";
import type { Database, ExerciseRow, MarkOwner, MarkRow } from "../store/tables.ts";
import { countRegrade } from "./gradings.ts";
import { type StoredMark, basesOf } from "./mark-basis.ts";
import { type MarkCause, type MarkReason, addEntries } from "./mark-entries.ts";
import { type Standing, rulesOf, standingOf } from "./standing.ts";

/** So many marks follow a change to their exercise in one transaction. */
const CHUNK = 100;
/** Staff did these on purpose, so they are an entry also where the points stay. */
const DELIBERATE: MarkReason["kind"][] = ["set", "unset", "extension", "rubric"];

function rowFor(
  owner: MarkOwner,
  { mark, points, attempts, attemptsUsed, counted, needsMarker, later }: Standing,
): MarkRow {
  return {
    ...owner,
    points,
    possible: mark.possible,
    status: mark.status,
    is_blank: mark.earned === undefined ? 1 : 0,
    is_adjusted: mark.isAdjusted ? 1 : 0,
    needs_marker: needsMarker ? 1 : 0,
    has_later: later ? 1 : 0,
    is_solved: attempts.some(({ status }) => status === "correct") ? 1 : 0,
    attempts: attempts.length,
    attempts_used: attemptsUsed,
    counted: counted?.id ?? null,
  };
}

function needsEntry(before: StoredMark | undefined, after: MarkRow, { kind }: MarkReason): boolean {
  if (DELIBERATE.includes(kind)) return true;
  const isFirstVerdict = !before?.counted && after.counted !== null;
  return (
    isFirstVerdict ||
    (before
      ? before.points !== after.points ||
        before.needs_marker !== after.needs_marker ||
        before.possible !== after.possible
      : after.points !== 0)
  );
}

const storeMarks = precompiled((database, rows: MarkRow[]) => {
  const columns = Object.keys(rows[0]!).slice(2);
  const newValues = Object.fromEntries(columns.map((name) => [name, sql.ref(`excluded.${name}`)]));
  return database
    .insertInto("marks")
    .values(rows)
    .onConflict((old) => old.columns(["exercise", "user_key"]).doUpdateSet(newValues));
});

/** Works these users' marks out again, and adds an entry to each that moves. */
export async function recordMarks(
  transaction: Database,
  exercise: ExerciseRow,
  users: string[],
  cause: MarkCause,
): Promise<void> {
  if (users.length === 0) return;
  const [{ key }, rules, { reason }] = [exercise, rulesOf(exercise), cause];
  if (cause.regrade) await countRegrade(transaction, cause.regrade, key, users);
  const [rows, entries]: [MarkRow[], Parameters<typeof addEntries>[2]] = [[], []];
  for (const [user, basis] of await basesOf(transaction, key, users)) {
    const after = rowFor({ user_key: user, exercise: key }, standingOf(basis, rules));
    rows.push(after);
    if (needsEntry(basis.stored, after, reason))
      entries.push({
        user_key: user,
        points: after.points!,
        possible: after.possible,
        reason: {
          ...reason,
          ...(reason.kind === "upgrade" && { text: basis.adjustment?.reason }),
          ...(after.needs_marker === 1 && { isBlank: true }),
        },
      });
  }
  await addEntries(transaction, key, entries, cause);
  await storeMarks(transaction, rows);
}

/** Call it before a change to one student's work, and `recordMarks` after it. */
export async function lockMarks(
  transaction: Database,
  user: string,
  exercises: string[],
): Promise<ExerciseRow[]> {
  const rows = await lockExercisesAndUser(transaction, exercises, user);
  // A change to the whole exercise that is under way gets an entry of its own.
  for (const row of rows)
    if (row.pending_cause) await recordMarks(transaction, row, [user], JSON.parse(row.pending_cause));
  return rows;
}

/** Resolves to the last user that it reached, or to undefined when that was the last of all. */
async function settleChunk(
  transaction: Database,
  exercise: ExerciseRow,
  after: string,
): Promise<string | undefined> {
  const rows = await transaction
    .selectFrom("marks")
    .select("user_key")
    .where("exercise", "=", exercise.key)
    .where("user_key", ">", after)
    .orderBy("user_key")
    .limit(CHUNK)
    .execute();
  const users = rows.map((row) => row.user_key);
  await recordMarks(transaction, exercise, users, JSON.parse(exercise.pending_cause!));
  if (users.length === CHUNK) return users.at(-1);
  await transaction
    .updateTable("exercises")
    .set({ pending_cause: null })
    .where("key", "=", exercise.key)
    .execute();
  return undefined;
}

/** Call it before a change that may reach every mark of these exercises. Give that change `pendingCause`. */
export async function lockAllMarks(transaction: Database, exercises: string[]): Promise<ExerciseRow[]> {
  const rows = await lockExercises(transaction, exercises, "alone");
  for (const row of rows)
    for (let after = row.pending_cause ? "" : undefined; after !== undefined;)
      after = await settleChunk(transaction, row, after);
  return rows;
}

/** Stored with the change, so that `settleMarks` can go on after a crash. */
export function pendingCause(cause: MarkCause): Pick<ExerciseRow, "pending_cause"> {
  const author = cause.author && { key: cause.author.key, id: cause.author.id };
  // The id tells it from an equal cause that follows it.
  return { pending_cause: JSON.stringify({ ...cause, author, id: newId() }) };
}

/** By pending cause. Whoever needs those marks meanwhile waits for the same run. */
const settling = new Map<string, Promise<void>>();

async function settleExercise(database: Database, key: string, cause: string): Promise<void> {
  for (let after: string | undefined = ""; after !== undefined; await nextTurn()) {
    const from: string = after;
    after = await database.transaction().execute(async (transaction) => {
      const [row] = await lockExercises(transaction, [key], "alone");
      return row?.pending_cause === cause ? settleChunk(transaction, row, from) : undefined;
    });
  }
}

/** Lets the marks follow the changes to their exercises, a few at a time: those of one exercise, or of all. */
export async function settleMarks(database: Database, only?: string): Promise<void> {
  const pending = await database
    .selectFrom("exercises")
    .select(["key", "pending_cause"])
    .where("pending_cause", "is not", null)
    .$if(only !== undefined, (query) => query.where("key", "=", only!))
    .execute();
  for (const row of pending) {
    const cause = row.pending_cause!;
    if (!settling.has(cause))
      settling.set(
        cause,
        settleExercise(database, row.key, cause).finally(() => settling.delete(cause)),
      );
    await settling.get(cause);
  }
}

// On PostgreSQL, transactions lock a course, then exercises, then a user. On SQLite they take turns anyway.
import { PostgresAdapter, sql } from "kysely";
import type { CourseRow, Database, ExerciseRow } from "./tables.ts";

const hasRowLocks = (database: Database): boolean =>
  database.getExecutor().adapter instanceof PostgresAdapter;

export function lockCourse(transaction: Database, key: string): Promise<CourseRow> {
  return transaction
    .selectFrom("courses")
    .selectAll()
    .where("key", "=", key)
    .$if(hasRowLocks(transaction), (query) => query.forNoKeyUpdate())
    .executeTakeFirstOrThrow();
}

/** `shared` is for a change to one student's mark, and `alone` for one that may reach them all. */
export function lockExercises(
  transaction: Database,
  keys: string[],
  mode: "shared" | "alone",
): Promise<ExerciseRow[]> {
  if (keys.length === 0) return Promise.resolve([]);
  return transaction
    .selectFrom("exercises")
    .selectAll()
    .where("key", "in", keys)
    .orderBy("key")
    .$if(hasRowLocks(transaction), (query) => (mode === "shared" ? query.forKeyShare() : query.forUpdate()))
    .execute();
}

export async function lockUser(transaction: Database, key: string): Promise<void> {
  if (hasRowLocks(transaction))
    await transaction.selectFrom("users").select("key").where("key", "=", key).forNoKeyUpdate().execute();
}

/** As `lockExercises` and then `lockUser`. For one exercise, as at every hand-in, that takes one query. */
export async function lockExercisesAndUser(
  transaction: Database,
  keys: string[],
  user: string,
): Promise<ExerciseRow[]> {
  if (keys.length === 1 && hasRowLocks(transaction))
    return (
      await sql<ExerciseRow>`select exercises.* from exercises, users where exercises.key = ${keys[0]} and users.key = ${user}
      for key share of exercises for no key update of users`.execute(transaction)
    ).rows;
  const rows = await lockExercises(transaction, keys, "shared");
  await lockUser(transaction, user);
  return rows;
}

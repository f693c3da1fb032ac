// Limits on guessing. The counts are in the database, so a restart does not reset them.
import { HttpError } from "../http-error.ts";
import type { Database } from "../store/tables.ts";
import { hashOf } from "./credentials.ts";

const MINUTES = 15;

interface Allowance {
  /** What is counted, such as one address. */
  of: string;
  most: number;
}

/** Counts the try before it is judged, so that many at once cannot slip past. Gives a way to take it back. */
export async function countTry(database: Database, allowances: Allowance[]): Promise<() => Promise<void>> {
  const now = Date.now();
  await database.deleteFrom("tries").where("expires_at", "<", now).execute();
  await database.transaction().execute(async (transaction) => {
    for (const { of, most } of allowances) {
      const { count } = await transaction
        .insertInto("tries")
        .values({ key: hashOf(of), count: 1, expires_at: now + MINUTES * 60_000 })
        .onConflict((old) => old.column("key").doUpdateSet((row) => ({ count: row("tries.count", "+", 1) })))
        .returning("count")
        .executeTakeFirstOrThrow();
      if (count > most) throw new HttpError(429, (words) => words.tooManyTries(MINUTES));
    }
  });
  return async () => {
    // One at a time, since locking two rows could deadlock with another try.
    for (const { of } of allowances)
      await database
        .updateTable("tries")
        .set((row) => ({ count: row("count", "-", 1) }))
        .where("key", "=", hashOf(of))
        .execute();
  };
}

/** For a try that is right, and so is not counted. */
export async function refuseIfSpent(database: Database, { of, most }: Allowance): Promise<void> {
  const row = await database
    .selectFrom("tries")
    .select("count")
    .where("key", "=", hashOf(of))
    .where("expires_at", ">", Date.now())
    .executeTakeFirst();
  if (row && row.count >= most) throw new HttpError(429, (words) => words.tooManyTries(MINUTES));
}

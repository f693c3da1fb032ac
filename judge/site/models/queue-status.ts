import { sql } from "kysely";
import type { Site } from "../site.ts";
import type { Database, SubmissionRow } from "../store/tables.ts";

/** So many submissions wait in a rush. */
const RUSH = 10;

/** A course's submissions that have no verdict. */
interface QueueStatus {
  waiting: number;
  /** When the one that has waited longest came in. */
  oldest?: number;
  workers: number;
  /** Those on which the judge failed, oldest first. */
  faults: Pick<SubmissionRow, "id" | "user_key" | "exercise">[];
}

export async function queueStatusOf({ database, queue }: Site, course: string): Promise<QueueStatus> {
  // The `|| ''` makes SQLite start from the few that have this status, and not from the exercises.
  const all = database
    .selectFrom("submissions")
    .where(
      sql`exercise || ''`,
      "in",
      database.selectFrom("exercises").select("key").where("course", "=", course),
    );
  const waiting = await all
    .where("status", "is", null)
    .select(({ fn }) => [fn.countAll<number>().as("count"), fn.min("received_at").as("oldest")])
    .executeTakeFirstOrThrow();
  const faults = await all
    .where("status", "=", "internal error")
    .select(["id", "user_key", "exercise"])
    .orderBy("received_at")
    .execute();
  return {
    waiting: waiting.count,
    oldest: waiting.oldest ?? undefined,
    workers: await queue.countWorkers(),
    faults,
  };
}

export async function isRush(database: Database): Promise<boolean> {
  const waiting = database.selectFrom("submissions").select("id").where("status", "is", null);
  return (await waiting.limit(RUSH).execute()).length === RUSH;
}

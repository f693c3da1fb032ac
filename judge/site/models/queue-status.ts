import type { Site } from "../site.ts";
import type { SubmissionRow } from "../store/tables.ts";

const MAX_LISTED = 20;

/** The submissions that have no verdict. */
export interface Trouble {
  waiting: number;
  /** When the one that has waited longest came in. */
  oldest?: number;
  workers: number;
  faults: number;
  /** The first of those on which the judge failed. */
  listed: (Pick<SubmissionRow, "id" | "user_key" | "exercise"> & { name: string })[];
}

export async function troubleOf({ database, queue }: Site): Promise<Trouble> {
  const all = database.selectFrom("submissions");
  const waiting = await all
    .where("status", "is", null)
    .select(({ fn }) => [fn.countAll().as("count"), fn.min("received_at").as("oldest")])
    .executeTakeFirstOrThrow();
  const faults = all.where("status", "=", "internal error");
  const { count } = await faults.select(({ fn }) => fn.countAll().as("count")).executeTakeFirstOrThrow();
  const listed = await faults
    .innerJoin("users", "users.key", "user_key")
    .select(["submissions.id", "user_key", "exercise", "name"])
    .orderBy("received_at")
    .limit(MAX_LISTED)
    .execute();
  return {
    waiting: Number(waiting.count),
    oldest: waiting.oldest ?? undefined,
    workers: await queue.countWorkers(),
    faults: Number(count),
    listed,
  };
}

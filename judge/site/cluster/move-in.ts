import { unfinishedJobs } from "../jobs/run.ts";
import { copyTables } from "../store/move.ts";
import { nameOf, openPostgres } from "../store/postgres.ts";
import type { Database } from "../store/tables.ts";
import { addJobs } from "./shared-queue.ts";

/** Copies all of an embedded database to an empty PostgreSQL, or nothing. What was waiting goes in the queue there. */
export async function moveIn(embedded: Database, url: string): ReturnType<typeof copyTables> {
  const { database } = await openPostgres(url);
  try {
    return await embedded.transaction().execute((from) =>
      database.transaction().execute(async (to) => {
        const counts = await copyTables(from, to, nameOf(url));
        await addJobs(to, await unfinishedJobs(to));
        return counts;
      }),
    );
  } finally {
    await database.destroy();
  }
}

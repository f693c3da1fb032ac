import type { Backend, BackendOptions } from "./backend.ts";
import { LocalQueue } from "./jobs/local-queue.ts";
import { runJob, unfinishedJobs } from "./jobs/run.ts";
import { emptyLog, lockData, openSqlite } from "./store/sqlite.ts";

/** SQLite in a folder. One process uses it, and does all the grading. */
export async function openEmbedded(folder: string, { grading, jobs, log }: BackendOptions): Promise<Backend> {
  const unlock = lockData(folder, "another judge serve uses this data. Stop it, or give another --data");
  const database = await openSqlite(folder).catch((error: unknown) => (unlock(), Promise.reject(error)));
  const queue: LocalQueue = new LocalQueue(
    jobs,
    (job) => runJob(job, { database, grading, queue, log }),
    log.warn,
  );
  const unfinished = await unfinishedJobs(database);
  return {
    database,
    queue,
    scrub: () => emptyLog(database),
    start: () => queue.add(database, unfinished),
    drain: () => queue.drain(),
    async stop() {
      queue.stop();
      await grading.close();
      await queue.drain();
    },
    close: () =>
      emptyLog(database)
        .finally(() => database.destroy())
        .finally(unlock),
  };
}

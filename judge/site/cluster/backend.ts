import { setTimeout as sleep } from "node:timers/promises";
import type { Backend, BackendOptions } from "../backend.ts";
import { openPostgres } from "../store/postgres.ts";
import type { Database } from "../store/tables.ts";
import { countWorkers } from "./heartbeat.ts";
import { Results } from "./results.ts";
import { addJobs } from "./shared-queue.ts";
import { Worker } from "./worker.ts";

const DRAIN_POLL_MILLISECONDS = 200;

/** What other sites take in from now on is not waited for, or a busy school would never let this one stop. */
async function untilGraded(database: Database): Promise<void> {
  const waiting = database
    .selectFrom("submissions")
    .select("id")
    .where("status", "is", null)
    .where("received_at", "<=", Date.now())
    .limit(1);
  while (await waiting.executeTakeFirst().catch(() => undefined)) await sleep(DRAIN_POLL_MILLISECONDS);
}

/** PostgreSQL, which any number of sites and workers share. With `jobs`, this process is one of the workers. */
export async function openCluster(url: string, { grading, jobs, log }: BackendOptions): Promise<Backend> {
  const postgres = await openPostgres(url);
  const { database, pool } = postgres;
  const results = new Results();
  const closing = new AbortController();
  const following = results.follow(pool, closing.signal);
  let worker: Worker | undefined;
  return {
    database,
    queue: {
      add: addJobs,
      whenRun: (id, signal) => results.whenRun(id, signal),
      countWorkers: () => countWorkers(database),
    },
    // PostgreSQL cannot be told to overwrite them.
    scrub: async () => {},
    start: async () => void (worker = jobs > 0 ? new Worker(postgres, grading, jobs, log) : undefined),
    drain: async () => worker && untilGraded(database),
    stop: async () => void (await Promise.all([worker?.stop(), grading.close()])),
    async close() {
      closing.abort();
      await following;
      await database.destroy();
    },
  };
}

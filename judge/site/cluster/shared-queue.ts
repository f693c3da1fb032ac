// The queue of a site on PostgreSQL. graphile-worker keeps the jobs, and hands each to one worker.
import { sql } from "kysely";
import { BACKGROUND, type Job, type Queue, isBackground } from "../jobs/queue.ts";
import type { Database } from "../store/tables.ts";

export const TASK = "grade";
/** A worker names the flags of the jobs that it has no slot for. */
export const FLAGS = { any: "any", background: "background", of: (user: string): string => `user ${user}` };

export const addJobs: Queue["add"] = async (transaction: Database, jobs: Job[]) => {
  const specs = jobs.map((job) => ({
    identifier: TASK,
    payload: job,
    priority: BACKGROUND.indexOf(job.kind) + 1,
    flags: [FLAGS.any, isBackground(job) ? FLAGS.background : FLAGS.of(job.user)],
  }));
  await sql`
    select count(*) from graphile_worker.add_jobs(
      array(select json_populate_recordset(null::graphile_worker.job_spec, ${JSON.stringify(specs)}::json))
    )`.execute(transaction);
};

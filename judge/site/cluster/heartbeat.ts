// Who is alive. By itself, graphile-worker leaves a dead worker's jobs locked for four hours.
import { sql } from "kysely";
import { NOW } from "../store/postgres.ts";
import type { Database } from "../store/tables.ts";

export const BEAT_MILLISECONDS = 2000;
/** A worker that has not reported for this long counts as dead. */
export const SILENCE_MILLISECONDS = 12_000;

const LAST_LIVING = sql<number>`${NOW} - ${SILENCE_MILLISECONDS}`;

export async function reportAlive(database: Database, id: string): Promise<void> {
  await database
    .insertInto("workers")
    .values({ id, seen_at: NOW })
    .onConflict((old) => old.column("id").doUpdateSet({ seen_at: NOW }))
    .execute();
}

export async function countWorkers(database: Database): Promise<number> {
  return (await database.selectFrom("workers").select("id").where("seen_at", ">", LAST_LIVING).execute())
    .length;
}

/** Strikes these workers off, and gives their jobs back to the queue. */
export async function dismiss(database: Database, ids: string[]): Promise<void> {
  await sql`select graphile_worker.force_unlock_workers(${ids}::text[])`.execute(database);
  await database.deleteFrom("workers").where("id", "in", ids).execute();
}

/** The second half finds a worker that took a job and died before its first report, or after it was struck off. */
export async function findDead(database: Database): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    select id from workers where seen_at <= ${LAST_LIVING}
    union
    select locked_by from graphile_worker.jobs
    where extract(epoch from locked_at) * 1000 <= ${LAST_LIVING} and locked_by not in (select id from workers)
  `.execute(database);
  return rows.map(({ id }) => id);
}

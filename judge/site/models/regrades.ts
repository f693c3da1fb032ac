// Grading an exercise's attempts again. The new verdicts count only once the regrade is applied.
import type { RawBuilder } from "kysely";
import { sql } from "kysely";
import { notFound } from "../http-error.ts";
import type { JobContext } from "../jobs/job-context.ts";
import type { Job, Queue } from "../jobs/queue.ts";
import { lockExercises } from "../store/locks.ts";
import { newId } from "../store/packing.ts";
import type { Database, RegradeRow } from "../store/tables.ts";
import { IS_STUDENT_WORK } from "./class-marks.ts";
import { type SiteCourse, changeCourse } from "./courses.ts";
import { type SiteExercise, changeExercise, countingPlanOf } from "./exercises.ts";
import type { Author } from "./mark-entries.ts";
import { lockAllMarks, pendingCause } from "./marks.ts";

/** The exercises on which a regrade could move a mark. */
export async function needingRegrade(database: Database, course: SiteCourse): Promise<SiteExercise[]> {
  // Two ranges, since "another version" would read every attempt.
  const graded = (side: "<" | ">"): RawBuilder<boolean> => sql`exists (
    select 1 from submissions as work where work.exercise = exercises.key and work.version ${sql.raw(side)} exercises.version
    and work.status != 'internal error' and ${IS_STUDENT_WORK}
  )`;
  const rows = await database
    .selectFrom("exercises")
    .select("key")
    .where("course", "=", course.key)
    .where((row) => row.or([graded("<"), graded(">")]))
    .execute();
  const outdated = new Set(rows.map(({ key }) => key));
  return course.exercises.filter(
    ({ key, state, isGradable, planPoints, items, next }) =>
      state === "listed" &&
      isGradable &&
      (outdated.has(key) ||
        planPoints !== next.planPoints ||
        JSON.stringify(items) !== JSON.stringify(next.items)),
  );
}

export function findRegrade(database: Database, id: string): Promise<RegradeRow | undefined> {
  return database.selectFrom("regrades").selectAll().where("id", "=", id).executeTakeFirst();
}

export function lastRegradeOf(database: Database, exercise: string): Promise<RegradeRow | undefined> {
  return database
    .selectFrom("regrades")
    .selectAll()
    .where("exercise", "=", exercise)
    .where("state", "!=", "discarded")
    .orderBy("started_at", "desc")
    .limit(1)
    .executeTakeFirst();
}

export interface RegradeProgress {
  total: number;
  done: number;
  failed: number;
}

export async function progressOf(database: Database, regrade: string): Promise<RegradeProgress> {
  const rows = await database
    .selectFrom("regrade_items")
    .select(({ fn }) => ["state", fn.countAll<number>().as("count")])
    .where("regrade", "=", regrade)
    .groupBy("state")
    .execute();
  const [queued = 0, done = 0, failed = 0] = ["queued", "done", "failed"].map(
    (state) => rows.find((row) => row.state === state)?.count,
  );
  return { total: queued + done + failed, done: done + failed, failed };
}

export async function discardRegrade(database: Database, id: string): Promise<void> {
  await database
    .updateTable("regrades")
    .set({ state: "discarded" })
    .where("id", "=", id)
    .where("state", "=", "open")
    .execute();
}

/** The attempts that another version of the plan graded. */
const outdatedIn = (exercise: string, version: string): RawBuilder<unknown> =>
  sql`submissions where exercise = ${exercise} and version != ${version} and status != 'internal error'`;

/** It does not if attempts came in under another plan, which was then undone. */
async function coversAll(database: Database, { id, exercise, version }: RegradeRow): Promise<boolean> {
  const { rows } = await sql`select 1 from ${outdatedIn(exercise, version)}
    and not exists (select 1 from regrade_items as item where item.id = ${id} || submissions.id) limit 1`.execute(
    database,
  );
  return rows.length === 0;
}

/** Resolves to the regrade's id. One that is under way for this version of the plan goes on. */
export function startRegrade(
  { database, queue }: Pick<JobContext, "database" | "queue">,
  exercise: string,
  author: Author,
  isAutomatic: boolean,
): Promise<string> {
  return database.transaction().execute(async (transaction) => {
    const [{ version } = notFound()] = await lockExercises(transaction, [exercise], "alone");
    const last = await lastRegradeOf(transaction, exercise);
    if (
      last?.state === "open" &&
      last.version === version &&
      (await progressOf(transaction, last.id)).failed === 0 &&
      (await coversAll(transaction, last))
    ) {
      if (isAutomatic)
        await transaction
          .updateTable("regrades")
          .set({ is_automatic: 1, author: author.key })
          .where("id", "=", last.id)
          .execute();
      return last.id;
    }
    if (last) await discardRegrade(transaction, last.id);
    const id = newId();
    await transaction
      .insertInto("regrades")
      .values({
        id,
        exercise,
        started_at: Date.now(),
        author: author.key,
        version,
        state: "open",
        is_automatic: isAutomatic ? 1 : 0,
      })
      .execute();
    await sql`insert into regrade_items (id, regrade, submission, state, old_status, old_earned, old_possible, new_earned, new_possible)
      select ${id} || id, ${id}, id, 'queued', status, earned, possible, 0, 0
      from ${outdatedIn(exercise, version)} order by submissions.id`.execute(transaction);
    await queue.add(transaction, await regradeJobs(transaction, id));
    return id;
  });
}

/** Those that are still to run, of one regrade or of all. */
export async function regradeJobs(database: Database, regrade?: string): Promise<Job[]> {
  const rows = await database
    .selectFrom("regrades")
    .innerJoin("regrade_items as item", "item.regrade", "regrades.id")
    .innerJoin("submissions", "submissions.id", "item.submission")
    .select(["item.id", "user_key as user"])
    .where("regrades.state", "=", "open")
    .where("item.state", "=", "queued")
    .$if(regrade !== undefined, (query) => query.where("regrades.id", "=", regrade!))
    .orderBy("received_at", "desc")
    .execute();
  return rows.map((row) => ({ ...row, kind: "regrade" }));
}

async function queueNewDiagnoses(
  transaction: Database,
  regrade: string,
  queue: Pick<Queue, "add">,
): Promise<void> {
  const gradings = transaction.selectFrom("gradings").where("regrade", "=", regrade);
  await transaction
    .deleteFrom("diagnosis_jobs")
    .where("submission", "in", gradings.select("submission"))
    .execute();
  const rejected = gradings.where("may_have_causes", "=", 1);
  await transaction
    .insertInto("diagnosis_jobs")
    .columns(["submission", "id"])
    .expression(rejected.select(["submission", "id"]))
    .execute();
  const jobs = await rejected
    .innerJoin("submissions", "submissions.id", "submission")
    .select(["submissions.id", "user_key as user"])
    .execute();
  await queue.add(
    transaction,
    jobs.map((job) => ({ ...job, kind: "late-search" })),
  );
}

/** Resolves to whether it counts now. It does not if the plan has changed again. */
export async function applyRegrade(
  { database, queue }: Pick<JobContext, "database" | "queue">,
  { id, exercise }: RegradeRow,
  author: Author | undefined,
): Promise<boolean> {
  const { course } = await database
    .selectFrom("exercises")
    .select("course")
    .where("key", "=", exercise)
    .executeTakeFirstOrThrow();
  return changeCourse(database, course, async (transaction) => {
    const [row] = await lockAllMarks(transaction, [exercise]);
    const { state, version } = (await findRegrade(transaction, id))!;
    const { done, total } = await progressOf(transaction, id);
    if (state !== "open" || done < total) return state === "applied";
    if (version !== row!.version) return (await discardRegrade(transaction, id), false);
    await queueNewDiagnoses(transaction, id, queue);
    await transaction.updateTable("regrades").set({ state: "applied" }).where("id", "=", id).execute();
    await changeExercise(transaction, exercise, {
      ...countingPlanOf(row!),
      ...pendingCause({ reason: { kind: "regrade" }, author, regrade: id }),
    });
    return true;
  });
}

export async function applyAutomaticRegrades(site: Pick<JobContext, "database" | "queue">): Promise<void> {
  const { database } = site;
  const done = await database
    .selectFrom("regrades")
    .selectAll()
    .where("state", "=", "open")
    .where("is_automatic", "=", 1)
    .where(
      sql<boolean>`not exists (select 1 from regrade_items as item where item.regrade = regrades.id and item.state = 'queued')`,
    )
    .execute();
  for (const regrade of done)
    await applyRegrade(
      site,
      regrade,
      await database
        .selectFrom("users")
        .select(["key", "id"])
        .where("key", "=", regrade.author)
        .executeTakeFirst(),
    );
}

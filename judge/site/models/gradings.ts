// Each time that the judge graded a submission.
import { sql } from "kysely";
import type { GradedVerdict, GradedWork } from "../jobs/tasks.ts";
import { pack, unpackAll } from "../store/packing.ts";
import { precompiled } from "../store/precompiled.ts";
import type { Database, GradingRow, SubmissionRow } from "../store/tables.ts";

export type GradingResult = GradedVerdict & { version: string | null };

const insertGrading = precompiled((database, row: GradingRow) => database.insertInto("gradings").values(row));

export async function addGrading(
  transaction: Database,
  place: Pick<GradingRow, "id" | "submission" | "regrade">,
  { version, mayHaveCauses, ...work }: GradingResult,
): Promise<void> {
  const { status, score } = work.report;
  await insertGrading(transaction, {
    ...place,
    ...score,
    status,
    version,
    graded_at: Date.now(),
    may_have_causes: mayHaveCauses ? 1 : 0,
    content: pack(work),
  });
}

/** Makes a regrade's verdicts the ones that count for these users. Doing that twice changes nothing. */
export async function countRegrade(
  transaction: Database,
  regrade: string,
  exercise: string,
  users: string[],
): Promise<void> {
  // The `|| ''` makes SQLite start from these users, and not from the whole regrade.
  await sql`update submissions
    set grading = gradings.id, version = gradings.version, status = gradings.status, earned = gradings.earned, possible = gradings.possible
    from gradings where gradings.submission = submissions.id and gradings.regrade || '' = ${regrade}
    and user_key in (${sql.join(users)}) and exercise = ${exercise}`.execute(transaction);
}

/** By the ids of the gradings. */
export async function gradedWorks(database: Database, ids: string[]): Promise<Map<string, GradedWork>> {
  const rows = await database
    .selectFrom("gradings")
    .select(["id", "content"])
    .where("id", "in", ["", ...ids])
    .execute();
  const works = unpackAll<GradedWork>(rows.map(({ content }) => content));
  return new Map(rows.map(({ id }, index) => [id, works[index]!]));
}

/** The grading that counts. Undefined while the submission waits for one. */
export async function gradedWorkOf(
  database: Database,
  { state, grading }: SubmissionRow,
): Promise<GradedWork | undefined> {
  return state === "done" && grading ? (await gradedWorks(database, [grading])).get(grading) : undefined;
}

/** Those of one submission, oldest first. A regrade that was not applied has none here. */
export function gradingsOf(
  database: Database,
  submission: string,
): Promise<Pick<GradingRow, "graded_at" | "status" | "earned" | "possible">[]> {
  return database
    .selectFrom("gradings")
    .leftJoin("regrades", "regrades.id", "regrade")
    .select(["graded_at", "status", "earned", "possible"])
    .where("submission", "=", submission)
    .where((row) => row.or([row("regrade", "is", null), row("state", "=", "applied")]))
    .orderBy("graded_at")
    .execute();
}

export async function areCausesPending(database: Database, submission: string): Promise<boolean> {
  return (
    (await database.selectFrom("diagnosis_jobs").select("id").where("submission", "=", submission).execute())
      .length > 0
  );
}

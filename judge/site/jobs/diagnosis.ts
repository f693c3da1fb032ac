// The search for a rejected attempt's causes, which follows its verdict.
import { withCauses } from "../../report/report.ts";
import type { Cause } from "../../report/schema.ts";
import { newId, pack, unpack } from "../store/packing.ts";
import type { Database } from "../store/tables.ts";
import type { Job } from "./queue.ts";
import type { GradedWork, Upload } from "./tasks.ts";
import { type JobContext, exerciseOf, unlessTemporary } from "./job-context.ts";

/** Call it in the transaction that stores a report. A search for the report before it no longer counts. */
export async function replaceDiagnosisJob(
  transaction: Database,
  submission: string,
  isWanted: boolean,
): Promise<void> {
  await transaction.deleteFrom("searches").where("submission", "=", submission).execute();
  if (isWanted) await transaction.insertInto("searches").values({ submission, id: newId() }).execute();
}

export async function runDiagnosis(submission: string, { database, grading }: JobContext): Promise<void> {
  const row = await database
    .selectFrom("searches")
    .innerJoin("submissions", "submissions.id", "searches.submission")
    .innerJoin("sources", "sources.submission", "searches.submission")
    .innerJoin("reports", "reports.submission", "searches.submission")
    .select(["searches.id", "exercise", "version", "language"])
    .select(["sources.content as upload", "reports.content as graded"])
    .where("searches.submission", "=", submission)
    .executeTakeFirst();
  if (!row) return;
  const { report, files } = unpack<GradedWork>(row.graded);
  const exercise = await exerciseOf(database, row.exercise);
  let causes: Cause[] = [];
  // Another version of the exercise cannot explain this report.
  if (exercise?.version === row.version)
    await grading
      .call("diagnose", exercise, unpack<Upload>(row.upload), report, row.language)
      .then((found) => (causes = found), unlessTemporary);
  await database.transaction().execute(async (transaction) => {
    const { numDeletedRows } = await transaction
      .deleteFrom("searches")
      .where("submission", "=", submission)
      .where("id", "=", row.id)
      .executeTakeFirst();
    if (numDeletedRows > 0 && causes.length > 0)
      await transaction
        .updateTable("reports")
        .set({ content: pack({ report: withCauses(report, causes), files } satisfies GradedWork) })
        .where("submission", "=", submission)
        .execute();
  });
}

export async function unfinishedDiagnoses(database: Database): Promise<Job[]> {
  const rows = await database
    .selectFrom("searches")
    .innerJoin("submissions", "submissions.id", "submission")
    .select(["submissions.id", "user_key as user"])
    .orderBy("received_at", "desc")
    .execute();
  return rows.map((row) => ({ ...row, kind: "late-search" }));
}

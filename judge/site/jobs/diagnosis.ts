// The search for a rejected attempt's causes, which follows its verdict.
import { type Advice, hasAdvice, withCauses } from "../../report/report.ts";
import { pack, unpack } from "../store/packing.ts";
import type { Database } from "../store/tables.ts";
import { type JobContext, storedExerciseOf, unlessTemporary } from "./job-context.ts";
import type { Job } from "./queue.ts";
import type { GradedWork, Upload } from "./tasks.ts";

export async function runDiagnosis(submission: string, { database, grading }: JobContext): Promise<void> {
  const row = await database
    .selectFrom("diagnosis_jobs as job")
    .innerJoin("submissions", "submissions.id", "job.submission")
    .innerJoin("gradings", "gradings.id", "job.id")
    .innerJoin("sources", "sources.submission", "job.submission")
    .select([
      "job.id",
      "exercise",
      "gradings.version",
      "language",
      "sources.content as upload",
      "gradings.content as graded",
    ])
    .where("job.submission", "=", submission)
    .executeTakeFirst();
  if (!row) return;
  const { report, ...rest } = unpack<GradedWork>(row.graded);
  const exercise = await storedExerciseOf(database, row.exercise);
  let advice: Advice = {};
  // Another version of the exercise cannot explain this report.
  if (exercise?.version === row.version)
    await grading
      .call("diagnose", exercise, unpack<Upload>(row.upload), report, row.language)
      .then((found) => (advice = found), unlessTemporary);
  await database.transaction().execute(async (transaction) => {
    const { numDeletedRows } = await transaction
      .deleteFrom("diagnosis_jobs")
      .where("submission", "=", submission)
      .where("id", "=", row.id)
      .executeTakeFirst();
    if (numDeletedRows > 0 && hasAdvice(advice))
      await transaction
        .updateTable("gradings")
        .set({ content: pack({ report: withCauses(report, advice), ...rest } satisfies GradedWork) })
        .where("id", "=", row.id)
        .execute();
  });
}

export async function unfinishedDiagnoses(database: Database): Promise<Job[]> {
  const rows = await database
    .selectFrom("diagnosis_jobs")
    .innerJoin("submissions", "submissions.id", "submission")
    .select(["submissions.id", "user_key as user"])
    .orderBy("received_at", "desc")
    .execute();
  return rows.map((row) => ({ ...row, kind: "late-search" }));
}

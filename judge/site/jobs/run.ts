// From a job's row to its stored result.
import { internalErrorReport } from "../../engine/report/assemble.ts";
import type { TryOut } from "../../engine/try-out.ts";
import { MESSAGES } from "../../messages/catalogue.ts";
import { pack, unpack } from "../store/packing.ts";
import type { Database, AttemptResult, SubmissionRow } from "../store/tables.ts";
import type { Job } from "./queue.ts";
import { replaceDiagnosisJob, runDiagnosis, unfinishedDiagnoses } from "./diagnosis.ts";
import type { GradedWork, Upload, GradedVerdict } from "./tasks.ts";
import { type JobContext, exerciseOf, unlessTemporary } from "./job-context.ts";

export interface TryOutRequest {
  upload: Upload;
  trial: TryOut;
}

type Result = GradedVerdict & { version: string | null };

async function grade(
  { id, exercise: exerciseId, language }: SubmissionRow,
  { database, grading }: JobContext,
): Promise<Result> {
  const exercise = await exerciseOf(database, exerciseId);
  const source = await database
    .selectFrom("sources")
    .select("content")
    .where("submission", "=", id)
    .executeTakeFirstOrThrow();
  try {
    if (!exercise) throw new Error(`${exerciseId} has not been read by this version of the judge`);
    return {
      ...(await grading.call("grade", exercise, unpack<Upload>(source.content), language)),
      version: exercise.version,
    };
  } catch (error) {
    unlessTemporary(error);
    return {
      report: internalErrorReport(error, undefined, "node", MESSAGES[language]),
      files: [],
      mayHaveCauses: false,
      version: null,
    };
  }
}

function outcomeOf({ report: { status, score } }: GradedWork): AttemptResult {
  return { status, ...score };
}

/** `search` is the job that follows if the report may have causes. */
async function store(
  transaction: Database,
  { version, mayHaveCauses, ...graded }: Result,
  search: Job,
  { queue }: JobContext,
): Promise<void> {
  const { id } = search;
  const content = pack(graded);
  // A search that ends now locks its own row before the report's, so this must too.
  await replaceDiagnosisJob(transaction, id, mayHaveCauses);
  await transaction
    .updateTable("submissions")
    .set({ state: "done", version, ...outcomeOf(graded) })
    .where("id", "=", id)
    .execute();
  await transaction
    .insertInto("reports")
    .values({ submission: id, content })
    .onConflict((old) => old.column("submission").doUpdateSet({ content }))
    .execute();
  if (mayHaveCauses) await queue.add(transaction, [search]);
}

async function runSubmission(id: string, workplace: JobContext): Promise<void> {
  const { database } = workplace;
  const claim = (on: Database, state: SubmissionRow["state"]): Promise<SubmissionRow | undefined> =>
    on
      .updateTable("submissions")
      .set({ state })
      .where("id", "=", id)
      .where("state", "!=", "done")
      .returningAll()
      .executeTakeFirst();
  const submission = await claim(database, "running");
  if (!submission) return;
  const result = await grade(submission, workplace);
  await database.transaction().execute(async (transaction) => {
    // Only the first result counts, and none does for a student who was removed in the meantime.
    if (await claim(transaction, "done"))
      await store(transaction, result, { kind: "search", id, user: submission.user_key }, workplace);
  });
}

async function runRegrade(id: string, workplace: JobContext): Promise<void> {
  const { database } = workplace;
  const submission = await database
    .selectFrom("regrade_items as item")
    .innerJoin("submissions", "submissions.id", "item.submission")
    .selectAll("submissions")
    .where("item.id", "=", id)
    .where("item.state", "=", "queued")
    .executeTakeFirst();
  if (!submission) return;
  const result = await grade(submission, workplace);
  const { status, earned, possible } = outcomeOf(result);
  // A fault must not take away the mark that the student had.
  const changes =
    status === "internal error"
      ? ({ state: "failed" } as const)
      : ({ state: "done", new_status: status, new_earned: earned, new_possible: possible } as const);
  await database.transaction().execute(async (transaction) => {
    const { numUpdatedRows } = await transaction
      .updateTable("regrade_items")
      .set(changes)
      .where("id", "=", id)
      .where("state", "=", "queued")
      .executeTakeFirst();
    const search: Job = { kind: "late-search", id: submission.id, user: submission.user_key };
    if (numUpdatedRows > 0 && changes.state === "done") await store(transaction, result, search, workplace);
  });
}

async function runTryOut(id: string, { database, grading }: JobContext): Promise<void> {
  const row = await database
    .selectFrom("try_outs")
    .selectAll()
    .where("id", "=", id)
    .where("result", "is", null)
    .executeTakeFirst();
  if (!row) return;
  const { upload, trial } = unpack<TryOutRequest>(row.request);
  const exercise = await exerciseOf(database, row.exercise);
  const result = exercise && (await grading.call("tryOut", exercise, upload, trial).catch(unlessTemporary));
  await database
    .updateTable("try_outs")
    .set({ result: pack(result ?? null) })
    .where("id", "=", id)
    .execute();
}

const RUNNERS = {
  submission: runSubmission,
  regrade: runRegrade,
  "try-out": runTryOut,
  search: runDiagnosis,
  "late-search": runDiagnosis,
};

export async function runJob({ kind, id }: Job, workplace: JobContext): Promise<void> {
  const start = performance.now();
  await RUNNERS[kind](id, workplace);
  workplace.log.record("job", { kind, id, milliseconds: Math.round(performance.now() - start) });
}

/** What an earlier run of the site left undone. */
export async function unfinishedJobs(database: Database): Promise<Job[]> {
  const submissions = await database
    .selectFrom("submissions")
    .select(["id", "user_key as user"])
    .where("status", "is", null)
    .orderBy("received_at")
    .execute();
  const tryOuts = await database
    .selectFrom("try_outs")
    .select(["id", "user_key as user"])
    .where("result", "is", null)
    .execute();
  const regrades = await database
    .selectFrom("regrade_items as item")
    .innerJoin("submissions", "submissions.id", "item.submission")
    .select(["item.id", "user_key as user"])
    .where("item.state", "=", "queued")
    .execute();
  const as = (kind: Job["kind"], rows: Omit<Job, "kind">[]): Job[] => rows.map((row) => ({ ...row, kind }));
  return [
    ...as("submission", submissions),
    ...as("try-out", tryOuts),
    ...as("regrade", regrades),
    ...(await unfinishedDiagnoses(database)),
  ];
}

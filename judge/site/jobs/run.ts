// From a job's row to its stored result.
import { internalErrorReport } from "../../engine/report/assemble.ts";
import type { CaseToTrace, TraceResult } from "../../engine/trace/trace.ts";
import type { TryOut, TryOutResult } from "../../engine/try-out.ts";
import { MESSAGES } from "../../messages/catalogue.ts";
import { type GradingResult, addGrading } from "../models/gradings.ts";
import { regradeJobs } from "../models/regrades.ts";
import { SOURCE, changeSubmission, uploadIn } from "../models/submissions.ts";
import { newId, packLarge, unpack, unpackLarge } from "../store/packing.ts";
import { precompiled } from "../store/precompiled.ts";
import type { Database, SubmissionRow } from "../store/tables.ts";
import type { Versioned } from "./connection.ts";
import { runDiagnosis, unfinishedDiagnoses } from "./diagnosis.ts";
import { type JobContext, storedExerciseOf, unlessTemporary } from "./job-context.ts";
import type { Job } from "./queue.ts";
import type { Upload } from "./tasks.ts";

/** A trace runs as a try-out too: of the student's own call, or of a case of one of their attempts. */
export type TryOutRequest =
  | { upload: Upload; trial: TryOut; isTraced?: boolean }
  | { submission: string; testCase: CaseToTrace; isAtExam: boolean };

export type TryOutOutcome = TryOutResult | { trace: TraceResult };

async function grade(
  { exercise: key, language, kind, content }: SubmissionRow & { content: Uint8Array },
  { database, grading }: JobContext,
): Promise<GradingResult> {
  const [exercise, upload] = [await storedExerciseOf(database, key), await unpackLarge<Upload>(content)];
  try {
    if (!exercise) throw new Error("this exercise has not been read by this version of the judge");
    return {
      ...(await grading.call("grade", exercise, upload, language, kind === "sitting" || kind === "draft")),
      version: exercise.version,
    };
  } catch (error) {
    unlessTemporary(error);
    const report = internalErrorReport(error, undefined, await grading.level(), MESSAGES[language]);
    return { report, files: [], mayHaveCauses: false, version: null };
  }
}

const markRunning = precompiled((database, id: string) =>
  database
    .updateTable("submissions")
    .set({ state: "running" })
    .where("id", "=", id)
    .where("state", "!=", "done")
    .returningAll()
    .returning(SOURCE),
);

const markDone = precompiled((database, { id, ...result }: Partial<SubmissionRow> & { id: string }) =>
  database
    .updateTable("submissions")
    .set({ ...result, state: "done" })
    .where("id", "=", id),
);

async function runSubmission(id: string, context: JobContext): Promise<void> {
  const { database, queue } = context;
  const [submission] = await markRunning(database, id);
  if (!submission) return;
  const result = await grade(submission, context);
  const {
    report: { status, score },
    version,
    files,
  } = result;
  // Only the first result counts, and none does for a student who was removed in the meantime.
  await changeSubmission(database, submission, async (transaction, { state, user_key: user }) => {
    if (state === "done") return false;
    const grading = newId();
    // No file of it got as far as the compiler.
    const isFree =
      status === "compilation error" &&
      !result.report.manual &&
      files.every(({ text }) => text === undefined);
    await addGrading(transaction, { id: grading, submission: id, regrade: null }, result);
    await markDone(transaction, { id, grading, version, status, ...score, is_free: isFree ? 1 : 0 });
    if (result.mayHaveCauses) {
      await transaction.insertInto("diagnosis_jobs").values({ submission: id, id: grading }).execute();
      await queue.add(transaction, [{ kind: "search", id, user }]);
    }
    return true;
  });
}

async function runRegrade(id: string, context: JobContext): Promise<void> {
  const { database } = context;
  const found = await database
    .selectFrom("regrade_items as item")
    .innerJoin("submissions", "submissions.id", "item.submission")
    .innerJoin("regrades", "regrades.id", "item.regrade")
    .selectAll("submissions")
    .select(["item.regrade", "regrades.version as wanted", SOURCE])
    .where("item.id", "=", id)
    .where("item.state", "=", "queued")
    .where("regrades.state", "=", "open")
    .executeTakeFirst();
  if (!found) return;
  const result = await grade(found, context);
  const { status, score } = result.report;
  // A fault must not take away the mark that the student had.
  const changes =
    status === "internal error" || result.version !== found.wanted
      ? ({ state: "failed" } as const)
      : ({
          state: "done",
          new_status: status,
          new_earned: score.earned,
          new_possible: score.possible,
        } as const);
  await database.transaction().execute(async (transaction) => {
    const { numUpdatedRows } = await transaction
      .updateTable("regrade_items")
      .set(changes)
      .where("id", "=", id)
      .where("state", "=", "queued")
      .executeTakeFirst();
    if (numUpdatedRows > 0 && changes.state === "done")
      await addGrading(transaction, { id, submission: found.id, regrade: found.regrade }, result);
  });
}

async function outcomeOf(
  request: TryOutRequest,
  exercise: Versioned,
  { database, grading }: JobContext,
): Promise<TryOutOutcome> {
  if ("submission" in request) {
    const upload = await uploadIn(database, request.submission);
    return { trace: await grading.call("trace", exercise, upload, request.testCase, request.isAtExam) };
  }
  const { upload, trial, isTraced } = request;
  return isTraced
    ? { trace: await grading.call("trace", exercise, upload, trial, false) }
    : grading.call("tryOut", exercise, upload, trial);
}

async function runTryOut(id: string, context: JobContext): Promise<void> {
  const { database } = context;
  const row = await database
    .selectFrom("try_outs")
    .selectAll()
    .where("id", "=", id)
    .where("result", "is", null)
    .executeTakeFirst();
  if (!row) return;
  const request = unpack<TryOutRequest>(row.request);
  const exercise = await storedExerciseOf(database, row.exercise);
  const result = exercise && (await outcomeOf(request, exercise, context).catch(unlessTemporary));
  await database
    .updateTable("try_outs")
    .set({ result: await packLarge(result ?? null) })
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

export async function runJob({ kind, id }: Job, context: JobContext): Promise<void> {
  const start = performance.now();
  await RUNNERS[kind](id, context);
  context.log.record("job", { kind, id, milliseconds: Math.round(performance.now() - start) });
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
  const as = (kind: Job["kind"], rows: Omit<Job, "kind">[]): Job[] => rows.map((row) => ({ ...row, kind }));
  return [
    ...as("submission", submissions),
    ...as("try-out", tryOuts),
    ...(await regradeJobs(database)),
    ...(await unfinishedDiagnoses(database)),
  ];
}

import fs from "node:fs";
import path from "node:path";
import type { Exercise } from "../engine/exercise.ts";
import { gradePrepared, internalErrorReport } from "../engine/grade.ts";
import { inParallel } from "../engine/pool.ts";
import { poolTypeChecks } from "../engine/pooled-typecheck.ts";
import { type Prepared, prepare } from "../engine/prepare.ts";
import { type Language, MESSAGES } from "../messages/catalogue.ts";
import { renderHtml } from "../report/html/feedback.ts";
import { studentView } from "../report/report.ts";
import type { Report } from "../report/schema.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { type Submission, readSubmission } from "../submission/read.ts";
import { digestOf } from "./fingerprint.ts";
import type { Results } from "./results.ts";
import type { Student } from "./roster.ts";

/** How many submissions are read ahead, and share a run of the type checker. */
const READ_AHEAD = { students: 32, characters: 2_000_000 };

export interface Batch {
  exercise: Exercise;
  exerciseFingerprint: string;
  folder: string;
  results: Results;
  sandbox: Sandbox;
  language: Language;
  jobs: number;
  /** A result from the `node` level does not count as current. */
  requireSandbox: boolean;
  onDone: (student: Student, fault?: unknown) => void;
}

type Job = { student: Student } & ({ prepared: Prepared; fingerprint: string } | { fault: unknown });

function readStudent({ entry, rawEntry }: Student, { folder, sandbox }: Batch): Submission {
  const raw = rawEntry && Buffer.concat([Buffer.from(path.resolve(folder) + path.sep), rawEntry]);
  if (!raw) return readSubmission(path.join(folder, entry));
  if (fs.lstatSync(raw).isSymbolicLink()) return { code: "link", file: entry };
  // Node's paths are text, so such a name is reached through a link of our own.
  const link = path.join(sandbox.scratch.newFolder(), "link");
  fs.symlinkSync(raw, link);
  return readSubmission(link, entry, fs.statSync);
}

/** Reads the students who need grading, a few at a time, so that memory stays flat. */
async function* jobsFor(students: Student[], batch: Batch): AsyncGenerator<Job> {
  const { results, sandbox, exercise } = batch;
  let jobs: Job[] = [];
  let characters = 0;
  for (const student of students) {
    try {
      const submission = readStudent(student, batch);
      const content = JSON.stringify(submission);
      const fingerprint = digestOf(`${batch.exerciseFingerprint} ${batch.language} ${content}`);
      const stored = results.current(student, fingerprint);
      if (stored && (stored.sandbox === "bubblewrap" || !batch.requireSandbox)) batch.onDone(student);
      else {
        characters += content.length;
        jobs.push({ student, fingerprint, prepared: await prepare(submission, sandbox.scratch) });
      }
    } catch (fault) {
      jobs.push({ student, fault });
    }
    if (
      jobs.length < READ_AHEAD.students &&
      characters < READ_AHEAD.characters &&
      student !== students.at(-1)
    )
      continue;
    if (exercise.plan.config.typecheck !== "skip")
      poolTypeChecks(
        jobs.flatMap((job) => ("prepared" in job ? [job.prepared] : [])),
        sandbox.scratch,
      );
    yield* jobs;
    [jobs, characters] = [[], 0];
  }
}

/** Grades each student who has no current result. A fault in one grading costs only that student's. */
export function gradeClass(students: Student[], batch: Batch): Promise<void> {
  const { exercise, sandbox, results, language } = batch;
  const words = MESSAGES[language];
  const pageOf = (report: Report, prepared?: Prepared): string =>
    renderHtml({ report: studentView(report), words, files: prepared?.sources.files ?? [] });
  const attempt = async (
    job: Job,
  ): Promise<{ report: Report; page: string; fingerprint?: string; fault?: unknown }> => {
    try {
      if ("fault" in job) throw job.fault;
      const report = await gradePrepared(exercise, job.prepared, sandbox, { language });
      return { report, page: pageOf(report, job.prepared), fingerprint: job.fingerprint };
    } catch (fault) {
      const report = internalErrorReport(fault, exercise, await sandbox.level(), words);
      return { report, page: pageOf(report), fault };
    }
  };
  return inParallel(jobsFor(students, batch), batch.jobs, async (job) => {
    const { report, page, fingerprint, fault } = await attempt(job);
    results.store(job.student, report, page, fingerprint);
    batch.onDone(job.student, fault);
  });
}

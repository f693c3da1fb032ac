import path from "node:path";
import { internalErrorReport } from "../engine/assemble.ts";
import type { Exercise } from "../engine/exercise.ts";
import { type Grader, levelAfterFault } from "../engine/grader.ts";
import { inParallel } from "../engine/pool.ts";
import { type Language, MESSAGES } from "../messages/catalogue.ts";
import { renderHtml } from "../report/html/feedback.ts";
import { studentView } from "../report/report.ts";
import type { Report } from "../report/schema.ts";
import type { SourceFile } from "../submission/program.ts";
import { type Submission, readSubmission } from "../submission/read.ts";
import { digestOf } from "./fingerprint.ts";
import type { Results } from "./results.ts";
import type { Student } from "./roster.ts";

export interface Batch {
  exercise: Exercise;
  exerciseFingerprint: string;
  folder: string;
  results: Results;
  grader: Grader;
  language: Language;
  jobs: number;
  /** A result from the `node` level does not count as current. */
  requireSandbox: boolean;
  onDone: (student: Student, fault?: unknown) => void;
}

interface Marking {
  report: Report;
  files: SourceFile[];
  /** Absent after a fault, so that the result is not kept. */
  fingerprint?: string;
  fault?: unknown;
}

function readStudent({ entry, rawEntry }: Student, folder: string): Submission {
  const location = rawEntry
    ? Buffer.concat([Buffer.from(folder + path.sep), rawEntry])
    : path.join(folder, entry);
  return readSubmission(location, entry);
}

/** Undefined when the stored result is current. */
async function mark(student: Student, batch: Batch): Promise<Marking | undefined> {
  const { exercise, grader, results, language } = batch;
  try {
    const submission = readStudent(student, batch.folder);
    const fingerprint = digestOf(`${batch.exerciseFingerprint} ${language} ${JSON.stringify(submission)}`);
    const stored = results.current(student, fingerprint);
    if (stored && (stored.sandbox === "bubblewrap" || !batch.requireSandbox)) return undefined;
    return { ...(await grader.grade(exercise, submission, { language })), fingerprint };
  } catch (fault) {
    return {
      report: internalErrorReport(fault, exercise, await levelAfterFault(grader), MESSAGES[language]),
      files: [],
      fault,
    };
  }
}

/** Grades each student who has no current result. A fault in one grading costs only that student's. */
export function gradeClass(students: Student[], batch: Batch): Promise<void> {
  return inParallel(students, batch.jobs, async (student) => {
    const marking = await mark(student, batch);
    if (marking) {
      const { report, files, fingerprint } = marking;
      const page = renderHtml({ report: studentView(report), words: MESSAGES[batch.language], files });
      batch.results.store(student, report, page, fingerprint);
    }
    batch.onDone(student, marking?.fault);
  });
}

import type { SourceFile } from "../analysis/source-file.ts";
import { digestOf } from "../engine/exercise/fingerprint.ts";
import { Grader, levelAfterFault } from "../engine/grader.ts";
import { internalErrorReport } from "../engine/report/assemble.ts";
import type { Mark } from "../gradebook/marks.ts";
import { type Submission, isRejection } from "../hand-in/read.ts";
import { MESSAGES } from "../messages/catalogue.ts";
import type { Language } from "../messages/language.ts";
import type { Report } from "../report/schema.ts";
import type { AssignedExercise, Assignment, Lateness } from "./assignment.ts";
import { markOfWork } from "./mark.ts";
import { ResultsFolder, keyOf } from "./results.ts";
import type { Recipient, Student } from "./student.ts";

interface Judgement {
  points?: number;
  comment?: string;
}

export interface BatchContext {
  assignment: Assignment;
  results: ResultsFolder;
  grader: Grader;
  language: Language;
  /** A result from the `node` level does not count as current. */
  requireSandbox: boolean;
  /** Without a part, the comment on the whole course. */
  adjustmentOf: (student: Recipient, part?: AssignedExercise) => Judgement | undefined;
}

/** A student's work on one exercise. Without a report, they handed in nothing for it. */
export interface GradedPart {
  part: AssignedExercise;
  report?: Report;
  /** Their code. */
  files: SourceFile[];
  isEmpty?: boolean;
  late?: Lateness;
  judgement?: Judgement;
  mark: Mark;
  /** Why the judge could give no mark. */
  fault?: unknown;
}

type Found = Submission | undefined;

async function sourcesOf(
  student: Student,
  { assignment: { parts, isCourse }, grader }: BatchContext,
): Promise<Found[]> {
  const handIn = await student.read();
  return isCourse ? grader.route(parts, handIn) : [await grader.pick(parts[0]!.exercise, handIn)];
}

async function reportOn(
  sources: Submission,
  key: string,
  { exercise, fingerprint: ofExercise }: AssignedExercise,
  batch: BatchContext,
): Promise<Report> {
  const { grader, results, language } = batch;
  const fingerprint = digestOf(`${ofExercise} ${language} ${JSON.stringify(sources)}`);
  const stored = results.current(key, fingerprint);
  if (stored && (stored.sandbox === "bubblewrap" || !batch.requireSandbox)) return stored;
  const { report } = await grader.grade(exercise, sources, { language });
  results.store(key, report, fingerprint);
  return report;
}

/** Grades what has no current result, and stores it. A fault costs only the exercise that it hits. */
export async function gradeStudent(student: Student, batch: BatchContext): Promise<GradedPart[]> {
  const { assignment, results, grader, language } = batch;
  const finding = sourcesOf(student, batch);
  if (assignment.isCourse) results.keepPlaceFor(student);
  const works: GradedPart[] = [];
  for (const [index, part] of assignment.parts.entries()) {
    const key = keyOf(student, part);
    const work: Omit<GradedPart, "mark"> = { part, files: [], judgement: batch.adjustmentOf(student, part) };
    try {
      const sources = (await finding)[index];
      if (sources) work.report = await reportOn(sources, key, part, batch);
      else results.forget(key);
      if (sources && !isRejection(sources)) work.files = sources.files;
      else work.isEmpty = sources?.code === "no-source" && !sources.enclosures?.files.length;
    } catch (fault) {
      work.fault = fault;
      work.report = internalErrorReport(
        fault,
        part.exercise,
        await levelAfterFault(grader),
        MESSAGES[language],
      );
      results.store(key, work.report, undefined);
    }
    const time = work.report && student.timeOf?.(work.report.entry);
    work.late = time === undefined ? undefined : assignment.latenessOf(part, time);
    works.push({ ...work, mark: markOfWork(work, work.judgement?.points) });
  }
  return works;
}

import path from "node:path";
import { readClassAdjustments } from "../classroom/adjustments.ts";
import { type Assignment, otherFilesFor, readAssignment } from "../classroom/assignment.ts";
import type { BatchContext } from "../classroom/batch.ts";
import { changedMarks } from "../classroom/changes.ts";
import { type ClassFiles, type Gradebook, classFiles, filledIn } from "../classroom/class-files.ts";
import { type Marked, markClass } from "../classroom/marked.ts";
import { type Class, openClass } from "../classroom/open-class.ts";
import { ResultsFolder } from "../classroom/results.ts";
import type { Student } from "../classroom/student.ts";
import { replaceSummaries } from "../classroom/summaries.ts";
import { nameOf } from "../engine/exercise/pick-sources.ts";
import type { Grader } from "../engine/grader.ts";
import { InputError } from "../files/input-error.ts";
import { readBytes } from "../files/text.ts";
import { readClassSheet } from "../gradebook/sheets/class-sheet.ts";
import type { Language } from "../messages/catalogue.ts";
import { defaultJobs } from "../processes/memory.ts";
import { EXIT } from "./exit.ts";
import { progressBar, say, tell, warn } from "./terminal.ts";

export interface BatchFlags {
  out: string;
  jobs?: number;
  shard?: { index: number; count: number };
  lang: Language;
  requireSandbox?: boolean;
  lms?: boolean;
  gradebook?: string;
  column?: string;
  outOf?: number;
  similarity?: boolean;
}

const WEAK_SANDBOX =
  "this class is graded at the node sandbox level, which does not stop a determined student";

/** One student's code could change the marks of all, so the weaker level must be asked for. */
async function usesWeakSandbox(grader: Grader): Promise<boolean> {
  const cause = await grader.whyWeakSandbox();
  if (cause === undefined || process.env.JUDGE_SANDBOX === "node") return cause !== undefined;
  throw new InputError(
    { file: "batch" },
    `${cause}. To grade without it, set JUDGE_SANDBOX=node. That does not stop a determined student`,
  );
}

function refuseClashes(
  handIns: string,
  { out, shard, gradebook, column, outOf, similarity }: BatchFlags,
): void {
  if (path.resolve(out) === path.resolve(handIns))
    throw new InputError({ file: out }, "--out must not be the class's own folder");
  if (gradebook === undefined && (column ?? outOf) !== undefined)
    throw new InputError(
      { file: column === undefined ? "--out-of" : "--column" },
      "this flag is for the sheet that --gradebook names",
    );
  // A namesake or a copy may be in another shard.
  if (shard && shard.count > 1 && (gradebook !== undefined || similarity))
    throw new InputError(
      { file: similarity ? "--similarity" : "--gradebook" },
      "this needs the whole class. Give it to the last run, without --shard",
    );
}

/** A sheet that will not do is refused before anyone is graded. */
function readGradebook(
  { gradebook: file, column, outOf }: BatchFlags,
  assignment: Assignment,
): Gradebook | undefined {
  if (file === undefined) return undefined;
  const gradebook = { sheet: { file, bytes: readBytes(file) }, column, outOf };
  filledIn(gradebook, [], assignment);
  return gradebook;
}

function gradeWithProgress(students: Student[], batch: BatchContext, flags: BatchFlags): Promise<Marked[]> {
  const progress = progressBar("students");
  let done = 0;
  const onDone = ({ name }: Student, faults: unknown[]): void => {
    for (const fault of faults)
      tell(`${name}: internal error: ${fault instanceof Error ? fault.message : fault}`);
    progress(++done, students.length);
  };
  const memoryLimits = batch.assignment.parts.map(({ exercise }) => exercise.plan.config.memoryLimit);
  return markClass(students, batch, {
    jobs: flags.jobs ?? defaultJobs(Math.max(...memoryLimits)),
    keepsFiles: flags.similarity === true,
    onDone,
  });
}

/** Writes the class's files, and says what that changed. */
function publish(
  { files, filled }: ClassFiles,
  everyone: Student[],
  { results, assignment }: BatchContext,
): void {
  const columns = assignment.isCourse ? assignment.parts.map(({ id }) => id) : [];
  const changes = changedMarks(results.read("grades.csv"), Buffer.from(files.get("grades.csv")!), columns);
  const copies = replaceSummaries(results, files);
  const gone = results.keepOnly(everyone, assignment.parts);
  filled?.warnings.forEach(warn);
  for (const { name, copy } of copies)
    warn(`${name} was not as the judge left it. Your version is kept as ${results.pathOf(copy)}`);
  if (gone.length > 0) say(`No longer in the class, so their results are removed: ${gone.join(", ")}`);
  if (changes.length > 0)
    say(`${changes.length} ${changes.length === 1 ? "mark" : "marks"} changed:\n  ${changes.join("\n  ")}`);
  if (filled)
    say(`${filled.filled} filled in under "${filled.column}" in ${results.pathOf("gradebook.csv")}`);
}

async function gradeClass(
  grader: Grader,
  assignment: Assignment,
  roster: Class,
  gradebook: Gradebook | undefined,
  flags: BatchFlags,
): Promise<number> {
  const { shard, lang: language } = flags;
  const isWeak = await usesWeakSandbox(grader);
  for (const { exercise } of assignment.parts) await grader.check(exercise);
  const results = new ResultsFolder(flags.out);
  const { adjustmentOf, warnings: doubts } = readClassAdjustments(results, roster.students, assignment);
  const warnings = [...(isWeak ? [WEAK_SANDBOX] : []), ...assignment.warnings, ...roster.warnings, ...doubts];
  warnings.forEach(warn);

  const batch = { assignment, results, grader, language, requireSandbox: !isWeak, adjustmentOf };
  const students = roster.students.filter((_, index) => !shard || index % shard.count === shard.index - 1);
  const marked = await gradeWithProgress(students, batch, flags);
  publish(
    await classFiles(marked, batch, { ...flags, gradebook, isDownload: roster.isDownload, warnings }),
    roster.students,
    batch,
  );

  const count = (test: (own: Marked) => boolean | undefined): number => marked.filter(test).length;
  const [faults, late] = [count(({ hasFault }) => hasFault), count(({ isLate }) => isLate)];
  const waiting = count(({ total, members }) =>
    (members ?? [{ total }]).some((own) => own.total.status === "waiting"),
  );
  if (waiting > 0)
    say(
      `${waiting} still to be marked by hand. Give each whole mark in ${results.pathOf("adjustments.csv")}, and run this again.`,
    );
  if (late > 0)
    say(
      `${late} handed in late, which grades.csv shows. A mark is lower only where course.yaml gives late credit and the download has the time.`,
    );
  say(
    `${marked.length - faults} graded, ${count(({ total }) => total.status === "correct")} accepted. Open ${results.pathOf("index.html")}`,
  );
  return faults > 0 ? EXIT.judgeFault : EXIT.ok;
}

export async function batchCommand(
  grader: Grader,
  location: string,
  handIns: string,
  flags: BatchFlags,
): Promise<number> {
  refuseClashes(handIns, flags);
  const assignment = await readAssignment(location, [flags.out, handIns], flags.lang, grader);
  const exercises = assignment.parts.map(({ exercise }) => exercise);
  const gradebook = readGradebook(flags, assignment);
  const roster = await openClass(handIns, {
    lms: flags.lms === true || flags.gradebook !== undefined,
    others: [flags.out, ...exercises.map(({ layout }) => layout.folder)],
    exerciseNames: [...exercises.map(nameOf), ...assignment.parts.map(({ title }) => title)],
    otherFiles: otherFilesFor(assignment),
    sheet: gradebook && readClassSheet(gradebook.sheet),
  });
  try {
    return await gradeClass(grader, assignment, roster, gradebook, flags);
  } finally {
    roster.close();
  }
}

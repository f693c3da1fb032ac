import path from "node:path";
import type { SourceFile } from "../analysis/source-file.ts";
import type { Exercise } from "../engine/exercise/exercise.ts";
import { readExercise } from "../engine/exercise/read.ts";
import { type Grader, levelAfterFault } from "../engine/grader.ts";
import { internalErrorReport } from "../engine/report/assemble.ts";
import { showPlace } from "../files/input-error.ts";
import { writeOutput } from "../files/tree.ts";
import { readSubmission } from "../hand-in/read.ts";
import { type Language, MESSAGES } from "../messages/catalogue.ts";
import { type Layout, findLayout } from "../plan/layout.ts";
import { studentView } from "../report/report.ts";
import type { Report } from "../report/schema.ts";
import { EXIT } from "./exit.ts";
import type { Format } from "./formats.ts";
import { render } from "./render.ts";
import { isTerminal, print, terminalOf, warn } from "./terminal.ts";

export interface GradeFlags {
  format?: Format;
  output?: string;
  lang: Language;
  staff?: boolean;
  watch?: boolean;
  requireSandbox?: boolean;
}

const lastPart = (location: string): string => path.basename(path.resolve(location));

/** The folder's name, unless the call names one of the plans that may stand in it. */
export function exerciseName(location: string, { folder, planFile }: Layout): string {
  const { name, dir } = path.parse(planFile);
  const isLoose = location === planFile && name !== "testplan" && lastPart(dir) !== "evaluation";
  return isLoose ? name : lastPart(folder);
}

export function formatOf({ format, output }: GradeFlags): Format {
  return format ?? (output === undefined && isTerminal() ? "text" : "json");
}

export async function emit(
  full: Report,
  files: SourceFile[],
  submission: string,
  flags: GradeFlags,
  exercise?: string,
): Promise<void> {
  const format = formatOf(flags);
  const view = {
    report: flags.staff ? full : studentView(full),
    words: MESSAGES[flags.lang],
    files,
    title: { student: lastPart(submission), exercise },
  };
  const text = await render(
    format,
    view,
    submission,
    format === "text" && !flags.output ? terminalOf(process.stdout) : undefined,
  );
  if (flags.output === undefined) print(text);
  else writeOutput(flags.output, text);
}

/** Without a results file, Gradescope shows the student only a generic failure. */
export async function emitFault(
  error: unknown,
  grader: Grader,
  submission: string,
  flags: GradeFlags,
): Promise<void> {
  if (flags.format !== "gradescope") return;
  const report = internalErrorReport(error, undefined, await levelAfterFault(grader), MESSAGES[flags.lang]);
  await emit(report, [], submission, flags);
}

export function openExercise(location: string, { staff }: GradeFlags): Exercise {
  const layout = findLayout(location);
  const exercise = readExercise(layout);
  for (const { place, text } of staff ? exercise.plan.warnings : []) warn(`${showPlace(place)}: ${text}`);
  return exercise;
}

export async function gradeOnce(
  grader: Grader,
  location: string,
  submission: string,
  flags: GradeFlags,
): Promise<number> {
  try {
    const handedIn = await readSubmission(submission);
    const exercise = openExercise(location, flags);
    const { report, files } = await grader.grade(exercise, handedIn, { language: flags.lang });
    await emit(report, files, submission, flags, exerciseName(location, exercise.layout));
    return report.accepted ? EXIT.ok : EXIT.rejected;
  } catch (error) {
    await emitFault(error, grader, submission, flags);
    throw error;
  }
}

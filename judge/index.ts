import { type Exercise as LoadedExercise, readExercise } from "./engine/exercise.ts";
import { gradePrepared, requireBubblewrap } from "./engine/grade.ts";
import { prepare } from "./engine/prepare.ts";
import { studentView } from "./report/report.ts";
import type { Report } from "./report/schema.ts";
import { withSandbox } from "./sandbox/sandbox.ts";
import { readSubmission } from "./submission/read.ts";

export { InputError } from "./files/input-error.ts";
export type { Report };

/** An exercise that has been read and checked. One serves any number of `grade` calls. */
export interface Exercise {
  /** The testplan's file. */
  readonly path: string;
}

export interface GradeOptions {
  /** The language of hints and messages. English by default. */
  lang?: "en" | "nl";
  /** Includes hidden cases, and the notes that are meant for staff. */
  staff?: boolean;
  /** Rejects with an `InputError` where bubblewrap does not work. */
  requireSandbox?: boolean;
}

const loaded = new WeakMap<Exercise, LoadedExercise>();

/** Reads an exercise folder, a Dodona folder or a YAML file. Rejects with an `InputError` when it is faulty. */
export async function loadExercise(location: string): Promise<Exercise> {
  const exercise = readExercise(location);
  const handle = Object.freeze({ path: exercise.layout.planFile });
  loaded.set(handle, exercise);
  return handle;
}

/** Grades the file or folder at `submission`. Nothing that a submission holds or does makes this reject. */
export async function grade(
  exercise: Exercise,
  submission: string,
  options: GradeOptions = {},
): Promise<Report> {
  const known = loaded.get(exercise);
  if (!known) throw new TypeError("grade takes the exercise that loadExercise resolves to");
  return withSandbox(async (sandbox) => {
    if (options.requireSandbox) await requireBubblewrap(sandbox);
    const prepared = await prepare(readSubmission(submission), sandbox.scratch);
    const report = await gradePrepared(known, prepared, sandbox, { language: options.lang });
    // The same plain data as the command prints, without keys that are undefined.
    return JSON.parse(JSON.stringify(options.staff ? report : studentView(report)));
  });
}

import type { Exercise as LoadedExercise } from "./engine/exercise/exercise.ts";
import { readExercise } from "./engine/exercise/read.ts";
import { Grader as Engine, withGrader } from "./engine/grader.ts";
import { InputError } from "./files/input-error.ts";
import { isPlainPath, readSubmission, submissionOf } from "./hand-in/read.ts";
import { studentView } from "./report/report.ts";
import type { Report } from "./report/schema.ts";

export { InputError };
export type { Report };

/** An exercise that has been read and checked. One serves any number of `grade` calls. */
export interface Exercise {
  /** The testplan's file. */
  readonly path: string;
}

/** The path of a file, a folder or a zip, or files from memory by their names, such as `{ "mine.ts": "…" }`. */
export type Submission = string | Record<string, string | Uint8Array>;

export interface GraderOptions {
  /** Rejects with an `InputError` where bubblewrap does not work. */
  requireSandbox?: boolean;
}

export interface ReportOptions {
  /** The language of hints and messages. English by default. */
  lang?: "en" | "nl";
  /** Includes hidden cases, and the notes that are meant for staff. */
  staff?: boolean;
  /** Ends the grading, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface GradeOptions extends GraderOptions, ReportOptions {}

const loaded = new WeakMap<Exercise, LoadedExercise>();

/** Reads an exercise folder, a Dodona folder or a YAML file. Rejects with an `InputError` when it is faulty. */
export async function loadExercise(location: string): Promise<Exercise> {
  const exercise = readExercise(location);
  const handle = Object.freeze({ path: exercise.layout.planFile });
  loaded.set(handle, exercise);
  return handle;
}

async function gradeOn(
  engine: Engine,
  exercise: Exercise,
  submission: Submission,
  { lang, staff, signal }: ReportOptions,
): Promise<Report> {
  const known = loaded.get(exercise);
  if (!known) throw new TypeError("grade takes the exercise that loadExercise resolves to");
  const stray =
    typeof submission === "string" ? undefined : Object.keys(submission).find((name) => !isPlainPath(name));
  if (stray !== undefined)
    throw new InputError(
      { file: stray },
      "a file's name must be a path inside the submission, with forward slashes",
    );
  const handedIn = await (typeof submission === "string"
    ? readSubmission(submission)
    : submissionOf(submission));
  const { report } = await engine.grade(known, handedIn, { language: lang, signal });
  // The same plain data as the command prints, without keys that are undefined.
  return JSON.parse(JSON.stringify(staff ? report : studentView(report)));
}

const warn = (text: string): void => process.emitWarning(text);

/** Grades any number of submissions, also at the same time. It keeps processes ready until it is closed. */
export class Grader {
  readonly #engine: Engine;

  constructor({ requireSandbox }: GraderOptions = {}) {
    this.#engine = new Engine({ requireSandbox, warn, spares: 1 });
  }

  /** Nothing that a submission holds or does makes this reject. */
  grade(exercise: Exercise, submission: Submission, options: ReportOptions = {}): Promise<Report> {
    return gradeOn(this.#engine, exercise, submission, options);
  }

  /** Ends the gradings that are under way, and removes its processes and files. */
  close(): Promise<void> {
    return this.#engine.close();
  }
}

/** Grades one submission on a `Grader` of its own. */
export function grade(
  exercise: Exercise,
  submission: Submission,
  options: GradeOptions = {},
): Promise<Report> {
  return withGrader({ requireSandbox: options.requireSandbox, warn }, (engine) =>
    gradeOn(engine, exercise, submission, options),
  );
}

import path from "node:path";
import { PAGE_FILE } from "../analysis/source-file.ts";
import type { Course } from "../course/course.ts";
import { readMoment } from "../course/dates.ts";
import { readCourse } from "../course/read-course.ts";
import type { Exercise } from "../engine/exercise/exercise.ts";
import { exerciseFingerprint } from "../engine/exercise/fingerprint.ts";
import { nameOf } from "../engine/exercise/pick-sources.ts";
import { readExercise } from "../engine/exercise/read.ts";
import type { Grader } from "../engine/grader.ts";
import { InputError, showPlace } from "../files/input-error.ts";
import { isFolder } from "../files/tree.ts";
import { type Task, taskOf } from "../gradebook/marks.ts";
import { YAML_FILE } from "../hand-in/enclosures.ts";
import type { Language } from "../messages/catalogue.ts";
import { isExerciseFolder } from "../plan/layout.ts";
import { questionsOf } from "../plan/questions.ts";
import { renderStatement } from "../statement/render.ts";

export interface AssignedExercise extends Task {
  title: string;
  exercise: Exercise;
  fingerprint: string;
}

export interface Lateness {
  /** In percent. Undefined if the series says nothing of late work, which then keeps its points. */
  credit?: number;
}

/** What a class is graded on: one exercise, or those of a course. */
export interface Assignment {
  title: string;
  isCourse: boolean;
  parts: AssignedExercise[];
  warnings: string[];
  /** For a time on the school's clock. */
  latenessOf: (part: AssignedExercise, time: string) => Lateness | undefined;
}

function latenessIn(course: Course, id: string, time: string): Lateness | undefined {
  const { deadline, late } =
    course.series.find(({ exercises }) => exercises.some((own) => own.id === id)) ?? {};
  const fail = (cause: string): never => {
    throw new InputError({ file: time }, cause);
  };
  try {
    const moment = readMoment(time, course.timezone, "start", fail);
    if (deadline === undefined || moment <= deadline) return undefined;
    return { credit: late && (late.find(({ until }) => moment <= until)?.credit ?? 0) };
  } catch {
    // A time that cannot be read makes nobody late.
    return undefined;
  }
}

/** An exercise that is graded alone needs no course, so a broken one around it only takes its deadline away. */
function courseAround(folder: string): Course | undefined {
  try {
    return readCourse(folder);
  } catch {
    return undefined;
  }
}

/** Marks do not hang on a statement, so one that cannot be read only takes its title away. */
function titleOf(folder: string, language: Language): string {
  try {
    return renderStatement(folder, language, { mediaUrl: () => "" }).title;
  } catch (error) {
    if (error instanceof InputError) return path.basename(folder);
    throw error;
  }
}

/** Matches the extensions of the files other than code that these exercises take. */
export function otherFilesFor({ parts }: Assignment): RegExp | undefined {
  const plans = parts.map(({ exercise }) => exercise.plan);
  if (plans.some(({ rubric }) => rubric)) return /(\.ya?ml)?\.\w+$/i;
  const patterns = [
    ...(plans.some((plan) => questionsOf(plan).length > 0) ? [YAML_FILE] : []),
    ...(plans.some(({ config }) => config.page !== undefined) ? [PAGE_FILE] : []),
  ];
  return patterns.length > 0 ? new RegExp(patterns.map(({ source }) => source).join("|"), "i") : undefined;
}

/** `others` are folders that may lie inside an exercise, and are no part of it. */
export async function readAssignment(
  location: string,
  others: string[],
  language: Language,
  grader: Grader,
): Promise<Assignment> {
  const partOf = async (id: string, at: string, points?: number): Promise<AssignedExercise> => {
    const exercise = await grader.list(readExercise(at));
    const foreign = others.filter((other) => path.resolve(other) !== path.resolve(at));
    return {
      ...taskOf(id, exercise.plan, points),
      title: isFolder(at) ? titleOf(at, language) : nameOf(exercise),
      exercise,
      fingerprint: exerciseFingerprint(exercise, isFolder(at) ? at : undefined, foreign),
    };
  };
  const isCourse = isFolder(location) && !isExerciseFolder(location);
  const course = isCourse ? readCourse(location) : courseAround(location);
  const parts: AssignedExercise[] = [];
  for (const { id, location: at, points } of isCourse
    ? course!.exercises
    : [{ id: "", location, points: undefined }])
    parts.push(await partOf(id, at, points));
  const notes = [
    ...(isCourse ? course!.warnings : []),
    ...parts.flatMap(({ exercise }) => exercise.plan.warnings),
  ];
  return {
    title: isCourse ? course!.title : parts[0]!.title,
    isCourse,
    parts,
    warnings: notes.map(({ place, text }) => `${showPlace(place)}: ${text}`),
    latenessOf: ({ id }, time) => course && latenessIn(course, isCourse ? id : course.exercises[0]!.id, time),
  };
}

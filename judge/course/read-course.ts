import fs from "node:fs";
import path from "node:path";
import { InputError } from "../files/input-error.ts";
import { isFolder, isInside } from "../files/tree.ts";
import { isExerciseFolder } from "../plan/layout.ts";
import type { Course } from "./course.ts";
import { readCourseFile } from "./course-file.ts";
import { NO_EXERCISE, courseFileFor, courseFilesBelow, exercisesById, idIn, nameOf } from "./find.ts";

function withoutCourseFile(folder: string): Course {
  const exercises = [...exercisesById(folder).values()];
  const title = nameOf(folder);
  return { folder, title, timezone: "UTC", series: [{ title, exercises }], exercises, warnings: [] };
}

/** What a course has in one of its folders, as a course of its own. */
function partOf(course: Course, folder: string): Course {
  const [root, part] = [fs.realpathSync(course.folder), fs.realpathSync(folder)];
  const real = (location: string): string => path.join(root, path.relative(course.folder, location));
  const series = course.series.flatMap((own) => {
    const exercises = own.exercises
      .filter(({ location }) => isInside(part, real(location)))
      .map((exercise) => {
        const location = path.join(folder, path.relative(part, real(exercise.location)));
        return { ...exercise, id: idIn(folder, location), location };
      });
    return exercises.length > 0 ? [{ ...own, exercises }] : [];
  });
  const warnings = course.warnings.filter(({ place }) => place.line || isInside(part, real(place.file)));
  return { ...course, folder, series, exercises: series.flatMap((own) => own.exercises), warnings };
}

/**
 * Reads a course, a folder of one, or one exercise as a course of its own. It does not read the plans.
 * The result has at least one exercise.
 */
export function readCourse(folder: string): Course {
  const plain = withoutCourseFile(folder);
  if (!isFolder(folder)) throw new InputError({ file: folder }, "a course is a folder, and this is a file");
  if (plain.exercises.length === 0) throw new InputError({ file: folder }, NO_EXERCISE);
  const file = courseFileFor(folder);
  if (!file) {
    // To pass over it would open its drafts, and the series that are still to come.
    const [below] = courseFilesBelow(folder);
    if (below)
      throw new InputError({ file: folder }, `the course is in ${path.dirname(below)}. Give that folder`);
    return plain;
  }
  const whole = readCourseFile(file);
  const course = path.relative(whole.folder, folder) === "" ? { ...whole, folder } : partOf(whole, folder);
  if (course.exercises.length > 0) return course;
  // A draft that is asked for by name is not shown by accident.
  if (isExerciseFolder(folder)) return plain;
  throw new InputError({ file }, `no series lists an exercise of ${folder}`);
}

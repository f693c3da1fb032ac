// Where a course keeps its exercises, and an exercise what students get.
import fs from "node:fs";
import path from "node:path";
import { InputError, onUserPath } from "../files/input-error.ts";
import { byText, isClutter, isFile } from "../files/tree.ts";
import { filesIn, isExerciseFolder } from "../plan/layout.ts";
import type { CourseExercise } from "./course.ts";

export const NO_EXERCISE =
  "there is no exercise here: no folder with a testplan.yaml or an evaluation/ folder";

function isExercise(location: string): boolean {
  return !onUserPath(location, () => fs.statSync(location)).isDirectory() || isExerciseFolder(location);
}

function foldersIn(folder: string): string[] {
  return onUserPath(folder, () => fs.readdirSync(folder, { withFileTypes: true }))
    .filter((entry) => entry.isDirectory() && !isClutter(entry.name))
    .map(({ name }) => name)
    .sort(byText)
    .map((name) => path.join(folder, name));
}

/** The exercise at `location`, or all below it. */
export function findExercises(location: string): string[] {
  return isExercise(location) ? [location] : foldersIn(location).flatMap(findExercises);
}

export function nameOf(location: string): string {
  return path.basename(path.resolve(location)).normalize("NFC");
}

/** An exercise that is the whole course goes by its own name. */
export function idIn(folder: string, location: string): string {
  return path.relative(folder, location).replaceAll(path.sep, "/").normalize("NFC") || nameOf(location);
}

export function exercisesById(folder: string): Map<string, CourseExercise> {
  const found = new Map<string, CourseExercise>();
  for (const location of findExercises(folder)) {
    const id = idIn(folder, location);
    if (found.has(id)) {
      const cause =
        "another folder has the same name, with its accents stored differently. Rename one of them";
      throw new InputError({ file: location }, cause);
    }
    found.set(id, { id, location });
  }
  return found;
}

function courseFileIn(folder: string): string | undefined {
  const [file, second] = filesIn(folder, /^course\.ya?ml$/i).filter(isFile);
  if (second) throw new InputError({ file: second }, `${file} is here too. Keep one of them`);
  return file;
}

/** The course file of this folder, or else of the nearest one above it in the same repository. */
export function courseFileFor(folder: string): string | undefined {
  const own = courseFileIn(folder);
  if (own) return own;
  let current = onUserPath(folder, () => fs.realpathSync(folder));
  while (current !== path.dirname(current) && !fs.existsSync(path.join(current, ".git"))) {
    current = path.dirname(current);
    // A folder above may be one that can be entered and not listed.
    const file = ["course.yaml", "course.yml"].map((name) => path.join(current, name)).find(isFile);
    if (file) return path.isAbsolute(folder) ? file : path.relative(".", file);
  }
  return undefined;
}

export function courseFilesBelow(folder: string): string[] {
  return (isExercise(folder) ? [] : foldersIn(folder)).flatMap((own) => [
    ...[courseFileIn(own) ?? []].flat(),
    ...courseFilesBelow(own),
  ]);
}

export function statementsIn(exerciseFolder: string): string[] {
  return [exerciseFolder, path.join(exerciseFolder, "description")].flatMap((own) =>
    filesIn(own, /^description(\.\w+)?\.(md|html?|txt|py|in)$/i),
  );
}

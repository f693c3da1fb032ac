import fs from "node:fs";
import path from "node:path";
import { onUserPath } from "../files/input-error.ts";
import { byText, isClutter, isFile, isFolder } from "../files/tree.ts";
import { filesIn, isExerciseFolder } from "../plan/layout.ts";
import { DECLARATION_FILE, SOURCE_FILE, type Sources } from "../submission/program.ts";
import { readTrusted } from "../submission/trusted.ts";

/** The exercise at `location`, or all below it. */
export function findExercises(location: string): string[] {
  if (!onUserPath(location, () => fs.statSync(location)).isDirectory() || isExerciseFolder(location))
    return [location];
  return onUserPath(location, () => fs.readdirSync(location, { withFileTypes: true }))
    .filter((entry) => entry.isDirectory() && !isClutter(entry.name))
    .map(({ name }) => name)
    .sort(byText)
    .flatMap((name) => findExercises(path.join(location, name)));
}

/** Dodona keeps its references in `solution/`, under any name. A file that another imports is a helper. */
export function referencesIn(folder: string): { file: string; sources: Sources }[] {
  const own = filesIn(folder, /^solution\.[cm]?[jt]s$/);
  const files =
    own.length > 0
      ? own
      : filesIn(path.join(folder, "solution"), SOURCE_FILE).filter(
          (file) => isFile(file) && !DECLARATION_FILE.test(file),
        );
  const all = files.map((file) => ({ file, sources: readTrusted(file) }));
  return all.filter(
    ({ sources: { entry } }) =>
      !all.some(({ sources }) => sources.entry !== entry && sources.files.some(({ name }) => name === entry)),
  );
}

/** The starter and the known mistakes. */
export function wrongSolutionsIn(folder: string): string[] {
  return [
    ...filesIn(folder, /^starter\.[cm]?[jt]s$/),
    ...filesIn(path.join(folder, "description", "boilerplate"), /^boilerplate/),
    ...filesIn(path.join(folder, "mistakes"), /./).filter((file) => SOURCE_FILE.test(file) || isFolder(file)),
  ];
}

export function statementsIn(folder: string): string[] {
  return [folder, path.join(folder, "description")].flatMap((own) =>
    filesIn(own, /^description(\.\w+)?\.(md|html?|txt|py|in)$/i),
  );
}

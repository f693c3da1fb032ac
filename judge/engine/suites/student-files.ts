// Which of a student's files each import of a suite means.
import { DATA_FILE } from "../../analysis/source-file.ts";
import type { Sources } from "../../compile/program.ts";
import { ownWorkAmong } from "../../hand-in/roles.ts";
import { suitesOf } from "../../plan/plan.ts";
import { closestPaths } from "../../value/closest-path.ts";
import type { Exercise } from "../exercise/exercise.ts";
import type { PreparedSuite, WantedFile } from "./prepared.ts";

export function preparedSuitesOf({ plan, suites }: Exercise): PreparedSuite[] {
  return suitesOf(plan).flatMap((suite) => suites?.get(suite) ?? []);
}

/** Several where the paths do not tell them apart. Compiled code and the student's own tests come last. */
export function matchesFor({ path }: Pick<WantedFile, "path">, names: string[]): string[] {
  const own = closestPaths(path, [...ownWorkAmong(names), ...names.filter((name) => DATA_FILE.test(name))]);
  return own.length > 0 ? own : closestPaths(path, names);
}

/** The student's file for each that the suites want. One import of each suite may fall back on the entry. */
export function studentFilesFor(exercise: Exercise, { entry, files }: Sources): Map<WantedFile, string> {
  const suites = preparedSuitesOf(exercise);
  const names = files.map(({ name }) => name);
  const found = new Map<WantedFile, string>();
  for (const wanted of suites.flatMap((suite) => suite.wanted)) {
    const matches = matchesFor(wanted, names);
    if (matches.length > 0) found.set(wanted, matches.includes(entry) ? entry : matches[0]!);
  }
  // An entry that is called after one import is no answer to another.
  if ([...found.values()].includes(entry)) return found;
  const words = new Set(files.find(({ name }) => name === entry)?.text?.match(/[\p{L}\d_$]+/gu));
  for (const {
    wanted,
    files: [test],
  } of suites) {
    const isNamesake = ({ path }: WantedFile): boolean =>
      test!.module.name.includes(path.replace(/^.*\/|\.\w+$/g, ""));
    const fit = (own: WantedFile): number =>
      2 * own.names.filter((name) => words.has(name)).length + Number(isNamesake(own));
    const [best] = wanted
      .filter((own) => !found.has(own) && !DATA_FILE.test(own.path))
      .sort((a, b) => fit(b) - fit(a));
    if (best) found.set(best, entry);
  }
  return found;
}

/** Every file that a suite loads is compiled, and so counts for rules and types. */
export function withSuiteRoots(exercise: Exercise, sources: Sources): Sources {
  const suites = preparedSuitesOf(exercise);
  if (suites.length === 0) return sources;
  const any = suites.some(({ importsAnyFile }) => importsAnyFile)
    ? ownWorkAmong(sources.files.map(({ name }) => name))
    : [];
  return { ...sources, roots: [...new Set([...studentFilesFor(exercise, sources).values(), ...any])] };
}

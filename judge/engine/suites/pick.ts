// The files of a hand-in that an exercise with test files grades.
import path from "node:path";
import { SOURCE_FILE, type SourceFile } from "../../analysis/source-file.ts";
import type { Rejection, Sources } from "../../compile/program.ts";
import type { Candidates } from "../../hand-in/candidates.ts";
import { type Wanted, chooseEntry } from "../../hand-in/entry.ts";
import { isRejection } from "../../hand-in/read.ts";
import { casesOf, generatorsOf, isTest } from "../../plan/plan.ts";
import { closestPaths } from "../../value/closest-path.ts";
import { camelCase } from "../../value/names.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { matchesFor, preparedSuitesOf } from "./student-files.ts";

function joined(all: Candidates, [entry, ...others]: string[]): Sources {
  const files = [entry!, ...others].flatMap((name) => all.sourcesFor(name).files);
  return { entry: entry!, files: [...new Set(files)] };
}

/** In a hand-in for a whole course, the files around the entry go before those of other exercises. */
function nearest(names: string[], entry: string | undefined, find: (among: string[]) => string[]): string[] {
  for (let folder = path.posix.dirname(entry ?? "."); folder !== "."; folder = path.posix.dirname(folder)) {
    const found = find(names.filter((name) => name.startsWith(`${folder}/`)));
    if (found.length > 0) return found;
  }
  return find(names);
}

/** `routed` is the entry that a course's routing found. Undefined if a course's hand-in has nothing for this exercise. */
export function pickForSuites(
  exercise: Exercise,
  handIn: { name: string; names: string[]; isForCourse: boolean },
  all: Candidates,
  wanted: Wanted,
  routed?: Sources | Rejection,
): Sources | Rejection | undefined {
  const { plan } = exercise;
  const suites = preparedSuitesOf(exercise);
  const near = routed && !isRejection(routed) ? routed.entry : undefined;
  const matches = suites
    .flatMap((suite) => suite.wanted)
    .map((own) => nearest(handIn.names, near, (among) => matchesFor(own, among)));
  const code = [...new Set(matches.flat())].filter((name) => SOURCE_FILE.test(name));
  // Many exercises of a course have an `index`.
  if (handIn.isForCourse && !routed && code.every((name) => /(^|\/)(index|main|app)\.\w+$/i.test(name)))
    return undefined;

  const hasCases =
    wanted.entry !== undefined ||
    generatorsOf(plan).length > 0 ||
    casesOf(plan).some(({ action }) => !isTest(action));
  const others = all.names.filter((name) => !code.includes(name));
  const offersMore = (name: string): boolean => all.offered(name, wanted.names).length > 0;
  const isLeftOpen = matches.some(({ length }) => length === 0) || suites.some(({ free }) => free.length > 0);
  const among = hasCases || code.length === 0 ? all.names : isLeftOpen ? others.filter(offersMore) : [];
  // What the suites import from a file that was found says nothing about the entry.
  const settled = suites
    .flatMap((suite) => suite.wanted)
    .flatMap(({ names }, index) => (matches[index]!.length > 0 ? names.map(camelCase) : []));
  const open = [...wanted.names].filter((name) => !settled.includes(name));
  const ofEntry = open.length > 0 ? { ...wanted, names: new Set(open) } : wanted;
  const chosen = handIn.isForCourse
    ? routed
    : among.length > 0
      ? chooseEntry(handIn.name, all, ofEntry, among)
      : undefined;
  if (chosen && isRejection(chosen) && (hasCases || code.length === 0)) return chosen;

  const entry = chosen && !isRejection(chosen) ? [chosen.entry] : [];
  const tie = matches.find((own) => own.length > 1 && !own.includes(entry[0]!));
  if (tie) return { code: "ambiguous-entry", detail: tie.slice(0, 8).join(", "), file: handIn.name };
  const matched = matches.flatMap((own) => (own.length > 1 ? [] : own));
  const any = !handIn.isForCourse && suites.some(({ importsAnyFile }) => importsAnyFile) ? all.names : [];
  return joined(all, [...entry, ...matched.filter((name) => code.includes(name)), ...matched, ...any]);
}

/** Where students write the tests, all of their test files count. */
export function pickTestFiles(
  all: Candidates,
  isWanted: (file: string) => boolean = () => true,
): Sources | undefined {
  const tests = all.code.filter((name) => all.isTest(name) && isWanted(name));
  return tests.length > 0 ? joined(all, tests) : undefined;
}

/** Whether this file imports a module for which the exercise asks tests. */
export function testsModuleOf({ plan }: Exercise, files: SourceFile[], file: string): boolean {
  const paths = files.find(({ name }) => name === file)?.text?.match(/(?<=["'])\.[^"'\n]*(?=["'])/g) ?? [];
  return plan.tabs.some(({ catches }) => catches && closestPaths(catches.module.name, paths).length > 0);
}

import fs from "node:fs";
import path from "node:path";
import { SOURCE_FILE } from "../../analysis/source-file.ts";
import type { Library } from "../../compile/library.ts";
import type { Sources } from "../../compile/program.ts";
import { type Snippet, readSnippet } from "../../compile/snippet.ts";
import { readTrusted } from "../../compile/trusted.ts";
import { InputError, onUserPath } from "../../files/input-error.ts";
import { MEGABYTE, readBytes, readText } from "../../files/text.ts";
import { isFile, isFolder, walk } from "../../files/tree.ts";
import { type Layout, findLayout, starterProjectIn, startersIn } from "../../plan/layout.ts";
import {
  type Case,
  type Plan,
  casesOf,
  checksIn,
  generatorsOf,
  suitesOf,
  worldsOf,
} from "../../plan/plan.ts";
import { readPlan } from "../../plan/read.ts";
import { DISK_LIMITS, type WorkFile } from "../../sandbox/workdir.ts";
import { partsOf } from "../../value/expression.ts";
import { spellings } from "../../value/names.ts";
import { isPython, readPython } from "../checks/python/sources.ts";
import { readLibrary } from "../library/read.ts";
import { refuseUnknownImports, withoutCopies } from "../library/use.ts";
import { settleBuiltIns } from "./built-ins/settle.ts";
import type { Exercise } from "./exercise.ts";
import { alternativesIn, referencesIn, unlessUnreadable } from "./references.ts";

const MAX_WORKDIR_MEGABYTES = 64;

function readWorkdir(folder: string): WorkFile[] {
  const files: WorkFile[] = [];
  let bytes = 0;
  for (const { name, entry } of isFolder(folder) ? onUserPath(folder, () => [...walk(folder)]) : []) {
    const file = path.join(folder, name);
    if (entry.isDirectory()) files.push({ path: name });
    else if (!isFile(file))
      throw new InputError({ file }, "workdir/ can hold only files, folders and links to files");
    else {
      bytes += fs.statSync(file).size;
      if (bytes > MAX_WORKDIR_MEGABYTES * MEGABYTE || files.length > DISK_LIMITS.entries) {
        throw new InputError(
          { file: folder },
          `it may hold ${DISK_LIMITS.entries} files and ${MAX_WORKDIR_MEGABYTES} MB at most`,
        );
      }
      files.push({ path: name, content: readBytes(file) });
    }
  }
  return files;
}

function compileSnippets(plan: Plan, library: Library): Exercise["snippets"] {
  const snippets: Exercise["snippets"] = new Map();
  const setups = worldsOf(plan).flatMap(({ setup }) =>
    setup ? { ...setup, isStatement: true, expected: undefined } : [],
  );
  for (const { action, isStatement, expected, place } of [...casesOf(plan), ...setups]) {
    if (action.kind !== "native") continue;
    const compile = (source: string): Snippet => {
      const snippet = readSnippet(source, {
        givesValue: !isStatement,
        mustThrow: expected?.exception !== undefined,
      });
      if (typeof snippet === "string") throw new InputError(place, snippet);
      refuseUnknownImports(snippet, library, place);
      return snippet;
    };
    const typescript = compile(action.code.typescript);
    const javascript =
      action.code.javascript === action.code.typescript ? typescript : compile(action.code.javascript);
    snippets.set(action, { typescript, javascript });
  }
  return snippets;
}

function readTeacherFiles(plan: Plan, library: Library): Exercise["teacherFiles"] {
  const read = (file: string, packages?: string[]): Sources =>
    withoutCopies(readTrusted(file, packages), library);
  const checks = casesOf(plan).flatMap(({ expected }) => checksIn(expected).map(({ file }) => file));
  const generators = generatorsOf(plan);
  const plain = new Set([...checks, ...generators.map(({ reference }) => reference)]);
  return new Map([
    ...[...plain].map((file) => [file, isPython(file) ? readPython(file) : read(file)] as const),
    ...generators.map(({ file }) => [file, read(file, ["fast-check"])] as const),
  ]);
}

/** Dodona names only the folder with the suite. */
function homesOf({ folder }: Layout): string[] {
  return path.basename(path.resolve(folder)) === "evaluation" ? [folder, path.join(folder, "..")] : [folder];
}

/** Grading can do without them, so one that cannot be read is as good as none. */
export function readReferences(layout: Layout, library: Library, plan: Plan): Sources[] {
  const [found = []] = unlessUnreadable(() =>
    homesOf(layout)
      .map((own) => referencesIn(own, plan))
      .filter(({ length }) => length > 0),
  );
  return found.map(({ sources }) => withoutCopies(sources, library));
}

/** What only the search for causes uses. No verdict depends on it. */
function readForCauses(
  layout: Layout,
  library: Library,
  plan: Plan,
): Pick<Exercise, "alternatives" | "starters"> {
  const homes = plan.config.diagnosis === "off" ? [] : homesOf(layout);
  const starters = homes.flatMap((home) =>
    unlessUnreadable(() => [
      ...startersIn(home),
      ...starterProjectIn(home).flatMap(({ file }) => (SOURCE_FILE.test(file) ? file : [])),
    ]),
  );
  return {
    alternatives: homes
      .flatMap((home) => alternativesIn(home, plan, true))
      .map(({ sources }) => withoutCopies(sources, library)),
    starters: starters.flatMap((file) =>
      unlessUnreadable(() => [{ name: path.basename(file), text: readText(file) }]),
    ),
  };
}

function namesIn({ action }: Case, snippets: Exercise["snippets"]): string[] {
  if (action.kind === "types") return action.passages.flatMap(({ uses, members }) => [...uses, ...members]);
  if (action.kind === "native")
    return Object.values(snippets.get(action)!).flatMap(({ reach }) => reach.words);
  return action.kind === "python"
    ? partsOf(action.statement.value).flatMap((part) => ("name" in part ? [part.name] : []))
    : [];
}

export function exerciseFrom(layout: Layout, plan: Plan): Exercise {
  const cases = casesOf(plan);
  const workdir = readWorkdir(layout.workdir);
  const library = readLibrary(layout, plan, workdir);
  const snippets = compileSnippets(plan, library);
  const needsReference = plan.config.diagnosis !== "off" || workdir.length > 0 || suitesOf(plan).length > 0;
  const references = needsReference ? readReferences(layout, library, plan) : undefined;
  settleBuiltIns(plan, snippets, () => references ?? readReferences(layout, library, plan));
  const names = new Set([
    ...cases.flatMap((testCase) => namesIn(testCase, snippets)),
    ...generatorsOf(plan).map((generator) => generator.function),
  ]);
  return {
    layout,
    plan,
    workdir,
    library,
    snippets,
    teacherFiles: readTeacherFiles(plan, library),
    reference: references?.[0],
    ...readForCauses(layout, library, plan),
    names: new Set([...names].flatMap(spellings)),
  };
}

export function readExercise(location: string | Layout): Exercise {
  const layout = typeof location === "string" ? findLayout(location) : location;
  return exerciseFrom(layout, readPlan(readText(layout.planFile), layout.planFile, layout.workdir));
}

import fs from "node:fs";
import path from "node:path";
import { DECLARATION_FILE, SOURCE_FILE } from "../analysis/source-file.ts";
import { InputError, onUserPath } from "../files/input-error.ts";
import { positionOfJsonError } from "../files/positions.ts";
import { readText } from "../files/text.ts";
import { byText, isClutter, isFile, isFolder, walk } from "../files/tree.ts";

/** Where an exercise keeps its parts. */
export interface Layout {
  folder: string;
  planFile: string;
  workdir: string;
}

const OWN_PLANS = ["testplan.yaml", "testplan.yml"];

export function filesIn(folder: string, pattern: RegExp): string[] {
  const names = isFolder(folder) ? onUserPath(folder, () => fs.readdirSync(folder)) : [];
  return names
    .filter((name) => pattern.test(name) && !isClutter(name))
    .sort(byText)
    .map((name) => path.join(folder, name));
}

function suiteNamedIn(file: string): string | undefined {
  if (!isFile(file)) return undefined;
  const text = readText(file);
  try {
    const { test_suite: current, plan_name: older } = JSON.parse(text)?.evaluation ?? {};
    return [current, older].find((name) => typeof name === "string");
  } catch (error) {
    throw new InputError(
      { file, ...positionOfJsonError(error as Error, text) },
      `this is not valid JSON: ${(error as Error).message}`,
    );
  }
}

/** The exercise's own config wins, then that of the nearest folder above it in the repository. */
function configuredSuite(folder: string): string | undefined {
  let name = suiteNamedIn(path.join(folder, "config.json"));
  for (let current = path.resolve(folder); name === undefined; current = path.dirname(current)) {
    name = suiteNamedIn(path.join(current, "dirconfig.json"));
    if (current === path.dirname(current) || fs.existsSync(path.join(current, ".git"))) break;
  }
  return name;
}

/** The suite in a Dodona `evaluation/` folder: the one that is named, or else the only YAML file. */
export function suiteIn(evaluation: string, name: string | undefined): string {
  if (name !== undefined) return path.join(evaluation, name);
  const suites = filesIn(evaluation, /\.ya?ml$/i);
  const [only = filesIn(evaluation, /^plan\.json$/)[0]] = suites;
  if (suites.length <= 1 && only) return only;
  const advice =
    filesIn(evaluation, /\.in$/).length > 0 ? ". `judge import` makes one from doctests in .in files" : "";
  const several = `there are several suites (${suites.map((suite) => path.basename(suite)).join(", ")}). Name one in config.json, as evaluation.test_suite`;
  throw new InputError({ file: evaluation }, only ? several : `there is no YAML suite here${advice}`);
}

export function isExerciseFolder(folder: string): boolean {
  return (
    OWN_PLANS.some((name) => isFile(path.join(folder, name))) || isFolder(path.join(folder, "evaluation"))
  );
}

/** Takes one of our folders, one of Dodona's, or a YAML file. */
export function findLayout(location: string): Layout {
  const at = (folder: string, planFile: string): Layout => ({
    folder,
    planFile,
    workdir: path.join(folder, "workdir"),
  });
  if (!onUserPath(location, () => fs.statSync(location)).isDirectory()) {
    const parent = path.dirname(location);
    return at(
      path.basename(path.resolve(parent)) === "evaluation" ? path.join(parent, "..") : parent,
      location,
    );
  }
  if (!isExerciseFolder(location)) {
    throw new InputError(
      { file: location },
      "this is no exercise: it has no testplan.yaml, and no evaluation/ folder",
    );
  }
  const own = OWN_PLANS.map((name) => path.join(location, name)).find(isFile);
  return at(location, own ?? suiteIn(path.join(location, "evaluation"), configuredSuite(location)));
}

export function codeFilesIn(folder: string): string[] {
  return filesIn(folder, SOURCE_FILE).filter((file) => isFile(file) && !DECLARATION_FILE.test(file));
}

/** Dodona keeps its references in `solution/`, under any name. */
export function referenceFiles(folder: string): string[] {
  const own = filesIn(folder, /^solution\.([cm]?[jt]s|[jt]sx)$/);
  return own.length > 0 ? own : codeFilesIn(path.join(folder, "solution"));
}

/** Dodona's boilerplate has no extension. */
export function startersIn(exerciseFolder: string): string[] {
  return [
    ...filesIn(exerciseFolder, /^starter\.([cm]?[jt]s|[jt]sx)$/),
    ...filesIn(path.join(exerciseFolder, "description", "boilerplate"), /^boilerplate/),
  ];
}

/** The files of a starter that is a folder, by their paths in it. */
export function starterProjectIn(exerciseFolder: string): { name: string; file: string }[] {
  const folder = path.join(exerciseFolder, "starter");
  const entries = isFolder(folder)
    ? [...walk(folder, (name) => isClutter(name) || name === "node_modules")]
    : [];
  // A link could lead to the reference.
  return entries
    .filter(({ entry }) => entry.isFile())
    .map(({ name }) => ({ name, file: path.join(folder, name) }));
}

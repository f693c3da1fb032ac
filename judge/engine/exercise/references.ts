import path from "node:path";
import { DATA_FILE, HTML_FILE, PAGE_FILE, SOURCE_FILE } from "../../analysis/source-file.ts";
import type { Sources } from "../../compile/program.ts";
import { readTrusted } from "../../compile/trusted.ts";
import { InputError, worded } from "../../files/input-error.ts";
import { readText } from "../../files/text.ts";
import { byText, isClutter, isFile, isFolder, walk } from "../../files/tree.ts";
import { ownWorkAmong } from "../../hand-in/roles.ts";
import { codeFilesIn, filesIn, referenceFiles } from "../../plan/layout.ts";
import { type Plan, runsTestFiles } from "../../plan/plan.ts";

export interface ReferenceFile {
  file: string;
  /** The names of its files start from here. */
  folder: string;
  sources: Sources;
}

const takesProjects = (plan: Plan): boolean => runsTestFiles(plan) || plan.config.page !== undefined;

/** Under a plan with test files or a page, a folder is one hand-in, unless it holds only files that are called `solution`. */
function asProject(home: string, roots: ReferenceFile[]): ReferenceFile | undefined {
  const names = isFolder(home)
    ? [...walk(home, (name) => isClutter(name) || name === "node_modules")].map(({ name }) => name)
    : [];
  const files = names
    .filter(
      (name) =>
        [SOURCE_FILE, DATA_FILE, HTML_FILE, PAGE_FILE].some((own) => own.test(name)) &&
        isFile(path.join(home, name)),
    )
    .sort(byText);
  const code = files.filter((name) => SOURCE_FILE.test(name));
  if (
    files.every((name) => /^solution\b[^/]*$/.test(name)) ||
    roots.some(({ file }) => path.dirname(file) !== home)
  )
    return undefined;
  const entry =
    roots[0]?.sources.entry ??
    ownWorkAmong(code)[0] ??
    code[0] ??
    files.find((name) => PAGE_FILE.test(name)) ??
    files[0]!;
  return {
    file: path.join(home, entry),
    folder: home,
    sources: { entry, files: files.map((name) => ({ name, text: readText(path.join(home, name)) })) },
  };
}

function solutionsAmong(files: string[], home: string, plan: Plan | undefined): ReferenceFile[] {
  const roots = withoutHelpers(files.map(readSolution));
  const project = plan && takesProjects(plan) ? asProject(home, roots) : undefined;
  return project ? [project] : roots;
}

export function referencesIn(folder: string, plan?: Plan): ReferenceFile[] {
  return solutionsAmong(referenceFiles(folder), path.join(folder, "solution"), plan);
}

/**
 * The other right solutions: each file in `alternatives/`, and each folder there as `solution/` is read.
 * With `isLenient`, one that cannot be read is left out.
 */
export function alternativesIn(folder: string, plan: Plan, isLenient = false): ReferenceFile[] {
  const attempt = <Item>(read: () => Item[]): Item[] => (isLenient ? unlessUnreadable(read) : read());
  const home = path.join(folder, "alternatives");
  const entries = attempt(() => filesIn(home, /^(?!node_modules$)/));
  const pages = plan.config.page === undefined ? [] : entries.filter((own) => HTML_FILE.test(own));
  const loose = [...attempt(() => codeFilesIn(home)), ...pages.filter(isFile)];
  return [
    ...withoutHelpers(loose.flatMap((file) => attempt(() => [readSolution(file)]))),
    ...entries.filter(isFolder).flatMap((own) => attempt(() => solutionsAmong(codeFilesIn(own), own, plan))),
  ];
}

/** For what grading can do without. */
export function unlessUnreadable<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch (error) {
    if (worded(error) instanceof InputError) return [];
    throw error;
  }
}

function readSolution(file: string): ReferenceFile {
  return { file, folder: path.dirname(file), sources: readTrusted(file) };
}

/** A file that another imports is a helper. */
function withoutHelpers(all: ReferenceFile[]): ReferenceFile[] {
  return all.filter(
    ({ sources: { entry } }) =>
      !all.some(({ sources }) => sources.entry !== entry && sources.files.some(({ name }) => name === entry)),
  );
}

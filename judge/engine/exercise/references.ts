import path from "node:path";
import { DATA_FILE, PAGE_FILE, SOURCE_FILE } from "../../analysis/source-file.ts";
import type { Sources } from "../../compile/program.ts";
import { readTrusted } from "../../compile/trusted.ts";
import { readText } from "../../files/text.ts";
import { byText, isClutter, isFile, isFolder, walk } from "../../files/tree.ts";
import { ownWorkAmong } from "../../hand-in/roles.ts";
import { referenceFiles } from "../../plan/layout.ts";
import { type Plan, runsTestFiles } from "../../plan/plan.ts";

export interface ReferenceFile {
  file: string;
  /** The names of its files start from here. */
  folder: string;
  sources: Sources;
}

/** Under a plan with test files or a page, `solution/` is one hand-in, unless it holds only files that are called after it. */
function asProject(folder: string, roots: ReferenceFile[]): ReferenceFile | undefined {
  const home = path.join(folder, "solution");
  const names = isFolder(home)
    ? [...walk(home, (name) => isClutter(name) || name === "node_modules")].map(({ name }) => name)
    : [];
  const files = names
    .filter(
      (name) =>
        [SOURCE_FILE, DATA_FILE, PAGE_FILE].some((own) => own.test(name)) && isFile(path.join(home, name)),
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

export function referencesIn(folder: string, plan?: Plan): ReferenceFile[] {
  const roots = rootsIn(folder);
  const project =
    plan && (runsTestFiles(plan) || plan.config.page !== undefined) ? asProject(folder, roots) : undefined;
  return project ? [project] : roots;
}

/** A file that another imports is a helper. */
function rootsIn(folder: string): ReferenceFile[] {
  const all = referenceFiles(folder).map((file) => ({
    file,
    folder: path.dirname(file),
    sources: readTrusted(file),
  }));
  return all.filter(
    ({ sources: { entry } }) =>
      !all.some(({ sources }) => sources.entry !== entry && sources.files.some(({ name }) => name === entry)),
  );
}

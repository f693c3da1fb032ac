// Reads all that a Python check needs, since it is run without the exercise's folder.
import fs from "node:fs";
import path from "node:path";
import { SOURCE_FILE, type SourceFile } from "../../../analysis/source-file.ts";
import type { Sources } from "../../../compile/program.ts";
import { InputError, onUserPath } from "../../../files/input-error.ts";
import { MEGABYTE, decodeText, readBytes, readText } from "../../../files/text.ts";
import { byText, isClutter, isFile, isFolder, walk } from "../../../files/tree.ts";
import { filesIn, isExerciseFolder } from "../../../plan/layout.ts";

const MAX_SUBFOLDERS = 2;
const LIMITS = { megabytes: 32, files: 2000 };
/** Without one of these, a check cannot tell where its folder is. */
const FINDS_OWN_FOLDER = /\b(evaluation_directory|__file__)\b|\.\.\/resources\b/;
/** The parts of an exercise that are not a check's data. */
const OTHER_PARTS =
  /^(solution|alternatives|mistakes|workdir|description|media|(testplan|starter|description|solution)\..*)$/i;
const SUITE = /^\s*(- +)?["']?(tabs?|units?)["']? *:|[{,]\s*["']?(tabs?|units?)["']? *:/m;

/** `files` are the check and the modules that it imports. Every name starts from the check's own folder. */
export interface PythonSources extends Sources {
  /** The way to the check's folder from what it knows as `evaluation_directory`. Mostly empty. */
  subfolder: string;
  /** The bytes of its modules and its data. */
  contents: Map<string, Uint8Array>;
  /** Stands for `contents` in an exercise's fingerprint, which sees nothing of a Map. */
  digest: string;
}

export function isPython(file: string): boolean {
  return /\.py$/i.test(file);
}

/** Dodona's `evaluation/`, which its judges get as `resources/`, if the check lies in it, and otherwise the check's own folder. */
function rootOf(file: string): string {
  const own = path.dirname(file);
  for (let folder = own, depth = 0; !isExerciseFolder(folder); folder = path.join(folder, "..")) {
    const name = path.basename(path.resolve(folder));
    const hasSuite = filesIn(folder, /\.ya?ml$/i).length > 0;
    if (hasSuite && /^(evaluation|resources)$/.test(name)) return folder;
    if (hasSuite || depth++ === MAX_SUBFOLDERS) break;
  }
  return own;
}

/** The files below a folder. Another exercise in it keeps its own. */
function* filesBelow(folder: string, skip: (name: string) => boolean = () => false): Generator<string> {
  const entries = onUserPath(folder, () => fs.readdirSync(folder, { withFileTypes: true }));
  for (const { name } of entries.sort((a, b) => byText(a.name, b.name))) {
    const own = path.join(folder, name);
    if (isClutter(name) || name === "__pycache__" || skip(name)) continue;
    if (isFile(own)) yield own;
    else if (fs.lstatSync(own).isDirectory() && !isExerciseFolder(own)) yield* filesBelow(own);
  }
}

/** The first part of each name that is imported, by a statement or by `import_module`. */
function importedNames(text: string): string[] {
  const code = text.replaceAll("\\\n", " ");
  const statements = code.matchAll(/(?:^|[;:])[ \t]*(?:from +([\p{L}\d_]+)|import +([^#;\n]+))/gmu);
  const calls = code.matchAll(/(?:import_module|__import__)\(\s*["']([\p{L}\d_]+)/gu);
  return [...statements, ...calls].flatMap(([, one, list]) =>
    (one ?? list!).split(",").flatMap((part) => /[\p{L}\d_]+/u.exec(part)?.[0] ?? []),
  );
}

function modulesNamed(name: string, folder: string): string[] {
  const own = path.join(folder, name);
  if (isFile(`${own}.py`)) return [`${own}.py`];
  const inPackage = isFolder(own) ? onUserPath(own, () => [...walk(own, isClutter)]) : [];
  return inPackage
    .map((entry) => path.join(own, entry.name))
    .filter((file) => isPython(file) && isFile(file));
}

/** The text of the check and of each module that it reaches, by path. */
function readModules(entry: string, root: string): Map<string, string> {
  const modules = new Map([[entry, readText(entry)]]);
  const folders = [...new Set([path.dirname(entry), root])];
  for (const text of modules.values()) {
    const names = importedNames(text).filter((name) => name !== "evaluation_utils");
    for (const file of names.flatMap((name) => folders.flatMap((folder) => modulesNamed(name, folder))))
      if (!modules.has(file)) modules.set(file, readText(file));
  }
  return modules;
}

/** A check may run what a student wrote, so it gets no testplan and no solution. */
function* readData(root: string): Generator<[file: string, content: Buffer]> {
  for (const file of filesBelow(root, (name) => OTHER_PARTS.test(name))) {
    if (SOURCE_FILE.test(file)) continue;
    const content = readBytes(file);
    if (!/\.ya?ml$/i.test(file) || !SUITE.test(decodeText(content) ?? "")) yield [file, content];
  }
}

export function readPython(file: string): PythonSources {
  const nameOf = (own: string): string => path.relative(path.dirname(file), own).replaceAll(path.sep, "/");
  const root = rootOf(file);
  const modules = readModules(file, root);
  const contents = new Map<string, Uint8Array>();
  let bytes = 0;
  for (const [own, content] of [...modules.values()].some((text) => FINDS_OWN_FOLDER.test(text))
    ? readData(root)
    : []) {
    contents.set(nameOf(own), content);
    if ((bytes += content.length) > LIMITS.megabytes * MEGABYTE || contents.size > LIMITS.files) {
      const cause = `this check reads its folder, which may hold ${LIMITS.files} files and ${LIMITS.megabytes} MB at most. Give it a folder of its own`;
      throw new InputError({ file, line: 1, column: 1 }, cause);
    }
  }
  // Python decodes a module itself, and the driver reads the check as UTF-8.
  for (const [own, text] of modules)
    contents.set(nameOf(own), own === file ? Buffer.from(text) : readBytes(own));

  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  for (const [name, content] of contents) hash.update(`${name}\0${content.length}\0`).update(content);
  const files = [...modules].map(([own, text]): SourceFile => ({ name: nameOf(own), text }));
  const subfolder = path.relative(root, path.dirname(file)).replaceAll(path.sep, "/");
  return { entry: nameOf(file), files, subfolder, contents, digest: hash.digest("hex") };
}

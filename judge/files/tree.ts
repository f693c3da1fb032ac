import fs from "node:fs";
import path from "node:path";
import { onUserPath } from "./input-error.ts";

export function isFile(file: string): boolean {
  return fs.existsSync(file) && fs.statSync(file).isFile();
}

export function isFolder(folder: string): boolean {
  return fs.existsSync(folder) && fs.statSync(folder).isDirectory();
}

export function isInside(folder: string, file: string): boolean {
  const [first] = path.relative(folder, file).split(path.sep);
  return first !== ".." && !path.isAbsolute(path.relative(folder, file));
}

/** Orders by code unit, so that no locale changes a result. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** What editors, archivers and package managers leave beside people's work. */
export function isClutter(name: string): boolean {
  return /^(\.|(node_modules|__MACOSX|Thumbs\.db|desktop\.ini)$)/.test(name);
}

interface TreeEntry {
  /** Relative to the root, with forward slashes. */
  name: string;
  entry: fs.Dirent;
}

/** Everything below `root` in a fixed order. It never follows a symbolic link. */
export function* walk(
  root: string,
  skip: (name: string) => boolean = () => false,
  prefix = "",
): Generator<TreeEntry> {
  const entries = fs.readdirSync(path.join(root, prefix), { withFileTypes: true });
  for (const entry of entries.sort((a, b) => byText(a.name, b.name))) {
    if (skip(entry.name)) continue;
    yield { name: prefix + entry.name, entry };
    if (entry.isDirectory()) yield* walk(root, skip, `${prefix}${entry.name}/`);
  }
}

/** Writes a file, and the folders that lead to it. */
export function writeFile(file: string, content: string | Uint8Array): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}

/** Writes a result where the user asked for it. */
export function writeOutput(file: string, content: string): void {
  onUserPath(file, () => writeFile(file, content));
}

/** Also removes what a submission made unreadable. */
export function removeTree(target: string): void {
  const unlock = (folder: string): void => {
    if (!fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
    fs.chmodSync(folder, 0o700);
    for (const name of fs.readdirSync(folder)) unlock(path.join(folder, name));
  };
  try {
    fs.rmSync(target, { recursive: true, force: true });
  } catch {
    unlock(target);
    fs.rmSync(target, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** The same for two spellings of one place, also if it is yet to be made. */
export function realPath(location: string): string {
  const absolute = path.resolve(location);
  return fs.existsSync(absolute)
    ? fs.realpathSync.native(absolute)
    : path.join(realPath(path.dirname(absolute)), path.basename(absolute));
}

/** This folder and those above it, the nearest first. */
export function foldersUpFrom(folder: string): string[] {
  return folder === path.dirname(folder) ? [folder] : [folder, ...foldersUpFrom(path.dirname(folder))];
}

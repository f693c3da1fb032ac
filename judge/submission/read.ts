import fs from "node:fs";
import path from "node:path";
import { onUserPath } from "../files/input-error.ts";
import { MEGABYTE, decodeName, decodeText } from "../files/text.ts";
import { byText, isClutter } from "../files/tree.ts";
import { type Fault, type Rejection, SOURCE_FILE, type SourceFile, type Sources } from "./program.ts";

const SOURCE_LIMITS = { megabytes: 4, files: 200, entries: 5000 } as const;
const MAX_PATH = 1000;

/** A student's source files, in memory. `name` is what they handed in: a file, or a folder. */
export interface HandIn {
  name: string;
  files: SourceFile[];
}

/** `Sources` are for a teacher's own solution, whose entry is known. */
export type Submission = HandIn | Sources | Rejection;

export function isRejection(submission: Submission): submission is Rejection {
  return "code" in submission;
}

function isTooLarge(files: number, bytes: number): boolean {
  return files > SOURCE_LIMITS.files || bytes > SOURCE_LIMITS.megabytes * MEGABYTE;
}

/** Whether a name stays inside the folder that it is part of, and can be a file's on any system. */
export function isPlainPath(name: string): boolean {
  return (
    name.length <= MAX_PATH &&
    !/[\0\\]/.test(name) &&
    name.split("/").every((part) => !/^\.{0,2}$/.test(part) && Buffer.byteLength(part) <= 255)
  );
}

/** Takes files that never were on a disk, under the rules for a folder. */
export function submissionOf(contents: Record<string, string | Uint8Array>): Submission {
  const name = "submission";
  const sources = Object.entries(contents)
    .filter(([file]) => SOURCE_FILE.test(file) && !file.split("/").some(isClutter))
    .sort(([a], [b]) => byText(a, b));
  const bytes = sources.reduce((sum, [, content]) => sum + Buffer.byteLength(content), 0);
  if (isTooLarge(sources.length, bytes)) return { code: "too-large", file: name };
  return {
    name,
    files: sources.map(([file, content]) => ({ name: file, text: decodeText(Buffer.from(content)) })),
  };
}

/** A file that the system refuses to give is a fault of the machine, and no mark of the student's. */
function onPath<T>(location: Buffer, operation: (location: Buffer) => T): T {
  return onUserPath(decodeName(location), () => operation(location));
}

const readSource = (name: string, file: Buffer): SourceFile => ({
  name,
  text: decodeText(onPath(file, (own) => fs.readFileSync(own))),
});

/** Paths are bytes here, since an archive from Windows leaves names that are not UTF-8. No link is followed. */
function readFolder(root: Buffer): SourceFile[] | Fault {
  const found: [name: string, file: Buffer][] = [];
  const folders: [prefix: string, folder: Buffer][] = [["", root]];
  let [entries, bytes, hasLink] = [0, 0, false];
  for (const [prefix, folder] of folders) {
    for (const raw of onPath(folder, (own) => fs.readdirSync(own, "buffer"))) {
      const [name, file] = [prefix + decodeName(raw), Buffer.concat([folder, Buffer.from(path.sep), raw])];
      if (isClutter(decodeName(raw))) continue;
      if (++entries > SOURCE_LIMITS.entries || name.length > MAX_PATH) return { code: "too-large" };
      const stats = onPath(file, (own) => fs.lstatSync(own));
      hasLink ||= stats.isSymbolicLink();
      if (stats.isDirectory()) folders.push([`${name}/`, file]);
      if (!stats.isFile() || !SOURCE_FILE.test(name)) continue;
      if (isTooLarge(found.push([name, file]), (bytes += stats.size))) return { code: "too-large" };
    }
  }
  if (found.length === 0 && hasLink) return { code: "link" };
  return found.sort(([a], [b]) => byText(a, b)).map(([name, file]) => readSource(name, file));
}

function readPath(location: Buffer, name: string): SourceFile[] | Fault {
  const stats = onPath(location, (own) => fs.lstatSync(own));
  // In a student's repository, a link could point at the reference solution.
  if (stats.isSymbolicLink()) return { code: "link" };
  if (stats.isDirectory()) return readFolder(location);
  if (!stats.isFile() || !SOURCE_FILE.test(name)) return { code: "not-source" };
  return isTooLarge(1, stats.size) ? { code: "too-large" } : [readSource(name, location)];
}

/** Reads a file or a folder. `name` replaces the file's own, for platforms that drop the extension. */
export function readSubmission(
  location: string | Buffer,
  name: string = path.basename(path.resolve(String(location))),
): Submission {
  // With a slash at its end, the path of a link would lead to the link's target.
  const files = readPath(
    typeof location === "string" ? Buffer.from(location.replace(/(?<=[^/])(\/\.?)+$/, "")) : location,
    name,
  );
  return Array.isArray(files) ? { name, files } : { ...files, file: name };
}

import fs from "node:fs";
import path from "node:path";
import { onUserPath } from "../files/input-error.ts";
import { MEGABYTE, decodeText } from "../files/text.ts";
import { isClutter, walk } from "../files/tree.ts";
import type { Fault, Rejection, Sources } from "./program.ts";

const SOURCE_LIMITS = { megabytes: 4, files: 200, entries: 5000 } as const;
export const SOURCE_FILE = /\.[cm]?[jt]s$/i;
export const DECLARATION_FILE = /\.d\.[cm]?ts$/i;
const ENTRY_NAMES = ["submission", "solution", "index"];

export type Submission = Sources | Rejection;

export function isRejection(submission: Submission): submission is Rejection {
  return "code" in submission;
}

function readSource(file: string): string | undefined {
  try {
    return decodeText(fs.readFileSync(file));
  } catch {
    return undefined;
  }
}

function chooseEntry(names: string[]): string | Fault {
  const candidates = names.filter((name) => !DECLARATION_FILE.test(name));
  if (candidates.length === 0) return { code: "no-source" };
  // An unpacked archive often has a folder around everything.
  const depth = Math.min(...candidates.map((name) => name.split("/").length));
  const outermost = candidates.filter((name) => name.split("/").length === depth);
  const stemOf = (name: string): string => path.posix.basename(name).replace(SOURCE_FILE, "").toLowerCase();
  const named = ENTRY_NAMES.map((stem) => outermost.filter((name) => stemOf(name) === stem));
  const choice = named.find((group) => group.length > 0) ?? candidates;
  return choice.length === 1
    ? choice[0]!
    : { code: "ambiguous-entry", detail: choice.slice(0, 8).join(", ") };
}

/** Reads the source files below a folder, without following links. */
function readFolder(folder: string): Sources | Fault {
  const names: string[] = [];
  let [entries, bytes, hasLink] = [0, 0, false];
  try {
    for (const { name, entry: item } of walk(folder, isClutter)) {
      hasLink ||= item.isSymbolicLink();
      if (item.isFile() && SOURCE_FILE.test(name)) {
        names.push(name);
        bytes += fs.lstatSync(path.join(folder, name)).size;
      }
      const tooMany = ++entries > SOURCE_LIMITS.entries || names.length > SOURCE_LIMITS.files;
      if (tooMany || bytes > SOURCE_LIMITS.megabytes * MEGABYTE) return { code: "too-large" };
    }
  } catch {
    return { code: "not-text" };
  }
  const chosen = names.length === 0 && hasLink ? ({ code: "link" } as const) : chooseEntry(names);
  if (typeof chosen !== "string") return chosen;
  return { entry: chosen, files: names.map((name) => ({ name, text: readSource(path.join(folder, name)) })) };
}

type Inspect = (file: string) => fs.Stats;

function readPath(location: string, name: string, inspect: Inspect): Sources | Fault {
  const stats = onUserPath(location, () => inspect(path.resolve(location)));
  // In a student's repository, a link could point at the reference solution.
  if (stats.isSymbolicLink()) return { code: "link" };
  if (stats.isDirectory()) return readFolder(location);
  if (!stats.isFile() || !SOURCE_FILE.test(name)) return { code: "not-source" };
  if (stats.size > SOURCE_LIMITS.megabytes * MEGABYTE) return { code: "too-large" };
  return { entry: name, files: [{ name, text: readSource(location) }] };
}

/** Reads a file or a folder. `name` replaces the file's own, for platforms that drop the extension. */
export function readSubmission(
  location: string,
  name: string = path.basename(path.resolve(location)),
  inspect: Inspect = fs.lstatSync,
): Submission {
  const result = readPath(location, name, inspect);
  return "code" in result ? { ...result, file: name } : result;
}

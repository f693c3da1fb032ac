import path from "node:path";
import { DECLARATION_FILE, type Rejection, SOURCE_FILE, type Sources } from "./program.ts";
import type { HandIn } from "./read.ts";

const ENTRY_NAMES = ["submission", "solution", "index"];

/** Decides which of a hand-in's files is graded. */
export function chooseEntry({ name: file, files }: HandIn): Sources | Rejection {
  const names = files.map(({ name }) => name);
  const candidates = names.length === 1 ? names : names.filter((name) => !DECLARATION_FILE.test(name));
  if (candidates.length === 0) return { code: "no-source", file };
  // An unpacked archive often has a folder around everything.
  const depth = Math.min(...candidates.map((name) => name.split("/").length));
  const outermost = candidates.filter((name) => name.split("/").length === depth);
  const stemOf = (name: string): string => path.posix.basename(name).replace(SOURCE_FILE, "").toLowerCase();
  const named = ENTRY_NAMES.map((stem) => outermost.filter((name) => stemOf(name) === stem));
  const choice = named.find((group) => group.length > 0) ?? candidates;
  return choice.length === 1
    ? { entry: choice[0]!, files }
    : { code: "ambiguous-entry", detail: choice.slice(0, 8).join(", "), file };
}

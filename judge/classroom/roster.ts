import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { InputError, onUserPath } from "../files/input-error.ts";
import { decodeName } from "../files/text.ts";
import { byText, isClutter, isFolder, isInside } from "../files/tree.ts";
import { SOURCE_FILE } from "../submission/program.ts";

/** A file name has 255 bytes, and ours get an extension. */
const MAX_NAME_BYTES = 240;

export interface Student {
  name: string;
  /** The file or folder in the class's folder. */
  entry: string;
  /** The entry's real name, where that is not UTF-8, as in an archive from Windows. */
  rawEntry?: Buffer;
}

export interface Roster {
  students: Student[];
  warnings: string[];
}

/** The student's name as it stands in the names of result files. */
export function fileStem({ name }: Student): string {
  if (Buffer.byteLength(name) <= MAX_NAME_BYTES) return name;
  return `${[...name].slice(0, 50).join("")}-${createHash("sha256").update(name).digest("hex").slice(0, 16)}`;
}

function clashesIn(students: Student[], keyOf: (student: Student) => string): Student[][] {
  const groups = new Map<string, Student[]>();
  for (const student of students)
    groups.set(keyOf(student), [...(groups.get(keyOf(student)) ?? []), student]);
  return [...groups.values()].filter((group) => group.length > 1);
}

/** Entries that would share a name keep their full ones. That may clash again, with `ada.ts.ts`. */
function separate(students: Student[]): string[] {
  const folded = ({ name }: Student): string => name.normalize().toLowerCase();
  const warnings = clashesIn(students, folded).map(
    (group) => `${group.map(({ entry }) => entry).join(" and ")} have one name. Each is graded on its own`,
  );
  for (let round = 0; ; round++) {
    const clashing = clashesIn(students, ({ name }) => name).flat();
    if (clashing.length === 0) return warnings;
    for (const student of clashing)
      student.name = student.entry + (round > 2 && student.rawEntry ? ` (${round})` : "");
  }
}

/** The same for two spellings of one place, also if it is yet to be made. */
function realPath(location: string): string {
  const absolute = path.resolve(location);
  return fs.existsSync(absolute)
    ? fs.realpathSync.native(absolute)
    : path.join(realPath(path.dirname(absolute)), path.basename(absolute));
}

/** Whether a folder is one of `foreign`, the results of an earlier run, or holds nothing but those. */
function isNoStudents(folder: string, foreign: string[]): boolean {
  const holdsResults = ["reports", "feedback", "receipts"].every((part) => isFolder(path.join(folder, part)));
  if (foreign.includes(folder) || holdsResults) return true;
  try {
    const entries = fs.readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !isClutter(name));
    if (entries.length === 0) return foreign.some((other) => isInside(folder, other));
    return entries.every(
      (entry) => entry.isDirectory() && isNoStudents(path.join(folder, entry.name), foreign),
    );
  } catch {
    // It gets a row, which says what is wrong with it.
    return false;
  }
}

/** Every source file and sub-folder, in a fixed order. `others` are folders that belong to no student. */
export function readRoster(folder: string, others: string[]): Roster {
  const students: Student[] = [];
  const ignored: string[] = [];
  const root = realPath(folder);
  const foreign = others.map(realPath);
  for (const item of onUserPath(folder, () =>
    fs.readdirSync(folder, { withFileTypes: true, encoding: "buffer" as never }),
  )) {
    const raw = item.name as unknown as Buffer;
    const entry = decodeName(raw);
    if (
      isClutter(entry) ||
      (item.isDirectory() && isUtf8(raw) && isNoStudents(path.join(root, entry), foreign))
    )
      continue;
    const name = item.isDirectory() ? entry : entry.replace(SOURCE_FILE, "");
    if (item.isFile() && name === entry) ignored.push(entry);
    else students.push({ name, entry, rawEntry: isUtf8(raw) ? undefined : raw });
  }
  if (students.length === 0)
    throw new InputError({ file: folder }, "there is no source file or sub-folder here to grade");
  const warnings = [
    ...separate(students.sort((a, b) => byText(a.entry, b.entry))),
    ...ignored
      .sort(byText)
      .map((entry) => `${entry} is not graded: it is no TypeScript or JavaScript file, and no folder`),
  ];
  return { students: students.sort((a, b) => byText(a.name, b.name)), warnings };
}

// A class as one file, folder or zip per student.
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { SOURCE_FILE } from "../analysis/source-file.ts";
import { groupsOf } from "../collections.ts";
import { onUserPath } from "../files/input-error.ts";
import { decode } from "../files/text.ts";
import { byText, isClutter, isFolder, isInside, realPath } from "../files/tree.ts";
import { below } from "../hand-in/folder.ts";
import { type Item, ZIP_FILE } from "../hand-in/item.ts";
import { handInOf, readSubmission } from "../hand-in/read.ts";
import { type Roster, type Student, folded, numberNamesakes } from "./student.ts";

/** One thing at the top of a class's folder or zip. */
export interface ClassEntry {
  name: string;
  kind: "folder" | "file" | "other";
  read: Student["read"];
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

/** `others` are folders that belong to no student. */
export function entriesIn(folder: string, others: string[]): ClassEntry[] {
  const root = realPath(folder);
  const foreign = others.map(realPath);
  const listed = onUserPath(folder, () =>
    fs.readdirSync(folder, { withFileTypes: true, encoding: "buffer" as never }),
  );
  return listed.flatMap((own): ClassEntry[] => {
    const raw = own.name as unknown as Buffer;
    const name = decode(raw);
    if (isClutter(name) || (own.isDirectory() && isUtf8(raw) && isNoStudents(path.join(root, name), foreign)))
      return [];
    const kind = own.isDirectory() ? "folder" : own.isFile() ? "file" : "other";
    return [{ name, kind, read: () => readSubmission(below(Buffer.from(folder), raw), name) }];
  });
}

export function entriesAmong(items: Item[]): ClassEntry[] {
  const topOf = ({ name }: Item): string => /^[^/]*\/?/.exec(name)![0];
  return groupsOf(items, topOf).map((group) => {
    const top = topOf(group[0]!);
    if (!top.endsWith("/")) return { name: top, kind: "file", read: () => handInOf(top, group) };
    const name = top.slice(0, -1);
    return {
      name,
      kind: "folder",
      read: () =>
        handInOf(
          name,
          group.map((item) => ({ ...item, name: item.name.slice(top.length) })),
        ),
    };
  });
}

/** `otherFiles` matches the extensions, beside those of code, that make a lone file a student's work. */
export function rosterOf(entries: ClassEntry[], otherFiles?: RegExp): Roster {
  const nameOf = ({ name, kind }: ClassEntry): string => {
    const extension = [ZIP_FILE, SOURCE_FILE, otherFiles].find((own) => own?.test(name));
    return kind === "folder" || !extension ? name : name.replace(extension, "");
  };
  const sorted = entries.toSorted((a, b) => byText(a.name, b.name));
  const isIgnored = (entry: ClassEntry): boolean => entry.kind === "file" && nameOf(entry) === entry.name;
  const students = sorted
    .filter((entry) => !isIgnored(entry))
    .map((entry) => ({
      name: nameOf(entry),
      person: { name: nameOf(entry) },
      read: entry.read,
      entry: entry.name,
    }));
  const clashes = (keyOf: (student: Student) => string): (typeof students)[] =>
    groupsOf(students, keyOf).filter((group) => group.length > 1);
  const warnings = [
    ...clashes(folded).map(
      (group) => `${group.map(({ entry }) => entry).join(" and ")} have one name. Each is graded on its own`,
    ),
    ...sorted
      .filter(isIgnored)
      .map(
        ({ name }) => `${name} is not graded: it is no TypeScript or JavaScript file, no zip and no folder`,
      ),
  ];
  // Entries that would share a name keep their full ones. That may clash again, with `ada.ts.ts`.
  for (let round = 0; round < 3; round++)
    for (const student of clashes(({ name }) => name).flat()) student.name = student.entry;
  // Only a zip can bring `Ann` and `ann` to a system on which their results would be one file.
  numberNamesakes(students, process.platform === "linux" ? ({ name }) => name : folded);
  return { students: students.sort((a, b) => byText(a.name, b.name)), warnings };
}

import fs from "node:fs";
import { InputError, onUserPath } from "../files/input-error.ts";
import type { ClassSheet } from "../gradebook/sheets/class-sheet.ts";
import { MAX_PATH, listFolder } from "../hand-in/folder.ts";
import type { Item } from "../hand-in/item.ts";
import { ZipError, openZip } from "../hand-in/zip.ts";
import { recognise, rosterOfDownload, unwrapped } from "./downloads/download.ts";
import { withGroups } from "./groups.ts";
import { type ClassEntry, entriesAmong, entriesIn, rosterOf } from "./roster.ts";
import type { Roster } from "./student.ts";

const MAX_ENTRIES = 500_000;
const TOO_MANY = `a download can have ${MAX_ENTRIES} files and folders at most, with paths of ${MAX_PATH} characters`;
const ZIP_CAUSES: Record<ZipError["code"], string> = {
  "broken-archive": "this is no zip, or it is damaged or incomplete. Download it again",
  "locked-archive": "this zip has a password. Unpack it, and give the folder with --lms",
  "large-archive": TOO_MANY,
};

export interface Class extends Roster {
  /** Its rows have an id, and say whether they were late. */
  isDownload: boolean;
  close: () => void;
}

interface ClassOptions {
  lms: boolean;
  /** Folders that belong to no student. */
  others: string[];
  exerciseNames: string[];
  /** Matches the extensions of the files other than code that the exercises take. */
  otherFiles?: RegExp;
  sheet?: ClassSheet;
}

/** What is wrong with the download itself is no student's fault. */
function asInputError(error: unknown, file: string): never {
  throw error instanceof ZipError ? new InputError({ file }, ZIP_CAUSES[error.code]) : error;
}

/** Why a file of the zip is given to no student. */
function refusalOf({ name }: Item): string | undefined {
  if (name.length > MAX_PATH)
    return `${name.slice(0, 100)}… is not graded: its path has more than ${MAX_PATH} characters`;
  return /^(\.\.|[a-z]:)?\//i.test(name) ? `${name} is not graded: its path leads out of the zip` : undefined;
}

async function openZipped(file: string, { exerciseNames, sheet, otherFiles }: ClassOptions): Promise<Class> {
  const { items: listed, close } = await openZip(file, MAX_ENTRIES).catch((error: unknown) =>
    asInputError(error, file),
  );
  const items = listed
    .filter((item) => !refusalOf(item))
    .map((item) => ({
      ...item,
      read: () => item.read().catch((error: unknown) => asInputError(error, `${file}/${item.name}`)),
    }));
  const download = await recognise(items, exerciseNames, sheet);
  const { students, warnings } = download
    ? rosterOfDownload(download)
    : rosterOf(entriesAmong(unwrapped(items)), otherFiles);
  const refusals = listed.flatMap((item) => refusalOf(item) ?? []);
  return { students, warnings: [...warnings, ...refusals], isDownload: true, close };
}

/** Looks at the names alone, since a folder that is no download can be very large. */
async function adviceOn(folder: string, entries: ClassEntry[], exerciseNames: string[]): Promise<string[]> {
  const [only] = entries;
  const tops =
    entries.length === 1 && only!.kind === "folder"
      ? [entries, entriesIn(`${folder}/${only!.name}`, [])]
      : [entries];
  for (const level of tops) {
    const items = level.map(({ name, kind }) => ({
      name: kind === "folder" ? `${name}/file` : name,
      bytes: 0,
      read: async () => Buffer.alloc(0),
    }));
    const hasInfo = items.some(({ name }) => name === "info.csv");
    const title = hasInfo ? "Dodona" : (await recognise(items, exerciseNames))?.title;
    if (title)
      return [`${folder} looks like a download from ${title}. Add --lms to get one row for each person`];
  }
  return [];
}

async function openFolder(
  folder: string,
  { lms, others, exerciseNames, sheet, otherFiles }: ClassOptions,
): Promise<Class> {
  const entries = entriesIn(folder, others);
  const opened = { isDownload: lms, close: (): void => {} };
  if (!lms) {
    const { students, warnings } = rosterOf(entries, otherFiles);
    return {
      students,
      warnings: [...(await adviceOn(folder, entries, exerciseNames).catch(() => [])), ...warnings],
      ...opened,
    };
  }
  const tops = new Set(entries.map(({ name }) => name));
  const items = listFolder(Buffer.from(folder), MAX_ENTRIES)?.filter(({ name }) =>
    tops.has(name.split("/")[0]!),
  );
  if (!items) throw new InputError({ file: folder }, TOO_MANY);
  const download = await recognise(items, exerciseNames, sheet);
  return { ...(download ? rosterOfDownload(download) : rosterOf(entries, otherFiles)), ...opened };
}

/** Lists the students in a folder or a zip. Their work is read later, one at a time. */
export async function openClass(location: string, options: ClassOptions): Promise<Class> {
  const isFolder = onUserPath(location, () => fs.statSync(location)).isDirectory();
  const opened = await (isFolder ? openFolder : openZipped)(location, options);
  if (opened.students.length > 0)
    return options.sheet ? { ...opened, ...withGroups(opened, options.sheet) } : opened;
  opened.close();
  throw new InputError({ file: location }, "there is no source file, zip or sub-folder here to grade");
}

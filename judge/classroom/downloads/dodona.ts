import type { Person } from "../../gradebook/person.ts";
import { checkSheetSize, readSheet } from "../../gradebook/sheets/sheet.ts";
import { type Item, stemOf } from "../../hand-in/item.ts";
import { isNamedAfter } from "../../hand-in/roles.ts";
import type { DownloadReader, DownloadedFile } from "./upload.ts";

const INFO_FILE = "info.csv";
const SLUG = /^[a-z\d_-]+$/;
const FULL_NAME = /^\p{Lu}.* .*\p{Lu}/u;

/** A file's path without its extension, and without the submission's id if it ends in one. */
interface Path {
  parts: string[];
  submission?: number;
}

/** With all submissions, each file is named after its id, which is then different for every file. */
function pathsOf(files: Item[]): Path[] {
  const stems = files.map(({ name }) => stemOf(name));
  const hasIds =
    new Set(stems).size === stems.length && files.every(({ name }) => /\/.*\/\d+\.\w+$/.test(name));
  return files.map(({ name }, index) => {
    const folders = name.split("/").slice(0, -1);
    return hasIds
      ? { parts: folders, submission: Number(stems[index]) }
      : { parts: [...folders, stems[index]!] };
  });
}

function uploadOf(
  item: Item,
  exercise: string[],
  { submission }: Path,
  owner: string,
  person: Omit<Person, "system">,
): DownloadedFile {
  const name = exercise.join("/") + (/\.\w+$/.exec(item.name)?.[0] ?? "");
  return {
    owner,
    person: { system: "dodona", ...person },
    item: { ...item, name },
    exercise: exercise.join("/"),
    attempt: submission,
  };
}

async function byInfoFile(info: Item, files: Item[]): Promise<(DownloadedFile | undefined)[]> {
  // Before it is unpacked, since a small zip can hold gigabytes.
  checkSheetSize(info.bytes, INFO_FILE);
  const { header, rows: lines } = readSheet(await info.read(), INFO_FILE);
  const [headings = [], ...rows] = [header, ...lines].map(({ cells }) => cells.map(({ text }) => text));
  const records = new Map(
    rows
      .map((row) => Object.fromEntries(headings.map((heading, index) => [heading, row[index]])))
      .map((record) => [record.filename?.normalize(), record]),
  );
  const paths = pathsOf(files);
  return files.map((item, index) => {
    const {
      id,
      full_name: name,
      username: userName,
      email,
      created_at: created,
    } = records.get(item.name.normalize()) ?? {};
    if (!id || !name) return undefined;
    const { parts } = paths[index]!;
    const upload = uploadOf(
      item,
      isNamedAfter(parts[0]!, name) ? parts.slice(1) : parts.slice(0, -1),
      paths[index]!,
      id,
      { name, id, userName, email },
    );
    return {
      ...upload,
      time: /^\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d/.test(created ?? "") ? created : undefined,
    };
  });
}

/** Without `info.csv`, only the shape of the paths tells Dodona's export from any other folder. */
function byShape(files: Item[], exerciseNames: string[]): DownloadedFile[] {
  const paths = pathsOf(files);
  const areSlugs = (parts: string[]): boolean => parts.length > 0 && parts.every((part) => SLUG.test(part));
  const lasts = new Set(paths.map(({ parts }) => parts.at(-1)!));
  const namesExercise = paths.some(({ parts }) =>
    exerciseNames.some((name) => isNamedAfter(parts.at(-2) ?? "", name)),
  );
  const hasIds = paths[0]?.submission !== undefined;
  const isExerciseFirst =
    paths.every(({ parts }) => areSlugs(parts.slice(0, -1))) &&
    [...lasts].some((last) => !SLUG.test(last)) &&
    (hasIds ||
      (lasts.size > 1 && [...lasts].every((last) => FULL_NAME.test(last))) ||
      (namesExercise && [...lasts].some((last) => last.includes(" "))));
  // Folders of people, each with only last submissions, are a class like any other.
  if (!isExerciseFirst && !(hasIds && paths.every(({ parts }) => areSlugs(parts.slice(1))))) return [];
  const owners = paths.map(({ parts }) => parts.at(isExerciseFirst ? -1 : 0)!);
  const known = new Set(owners);
  return files.map((item, index) => {
    const [owner, { parts }] = [owners[index]!, paths[index]!];
    // A namesake's files get `-1`. With the same name again, neither of the two is taken for a row of a sheet.
    const plain = owner.replace(/-\d+$/, "");
    return uploadOf(item, isExerciseFirst ? parts.slice(0, -1) : parts.slice(1), paths[index]!, owner, {
      name: known.has(plain) ? plain : owner,
    });
  });
}

export const readDodona: DownloadReader = async (items, exerciseNames) => {
  const info = items.find(({ name }) => name === INFO_FILE);
  const files = items.filter((item) => item !== info);
  const uploads = info ? await byInfoFile(info, files) : byShape(files, exerciseNames);
  const byItem = new Map(files.map((item, index) => [item, uploads[index]]));
  return items.map((item) => byItem.get(item));
};

import { SOURCE_FILE } from "../../analysis/source-file.ts";
import { groupsOf } from "../../collections.ts";
import { InputError } from "../../files/input-error.ts";
import { byText } from "../../files/tree.ts";
import type { LearningSystem } from "../../gradebook/person.ts";
import type { ClassSheet } from "../../gradebook/sheets/class-sheet.ts";
import { type Item, ZIP_FILE, wrapperOf } from "../../hand-in/item.ts";
import { handInOf } from "../../hand-in/read.ts";
import { type Roster, type Student, folded, numberNamesakes } from "../student.ts";
import { readBlackboard } from "./blackboard.ts";
import { readBrightspace } from "./brightspace.ts";
import { readCanvas, withOwnNames } from "./canvas.ts";
import { readDodona } from "./dodona.ts";
import { readMoodle } from "./moodle.ts";
import type { DownloadReader, DownloadedFile } from "./upload.ts";

/** The most particular form comes first. */
const READERS: [LearningSystem, string, DownloadReader][] = [
  ["moodle", "Moodle", readMoodle],
  ["blackboard", "Blackboard", readBlackboard],
  ["brightspace", "Brightspace", readBrightspace],
  ["canvas", "Canvas", readCanvas],
  ["dodona", "Dodona", readDodona],
];
/** What the systems add of their own. */
const INDEX_FILE = /^(index\.html|info\.csv)$/;

export interface Download {
  system: LearningSystem;
  title: string;
  uploads: DownloadedFile[];
  /** The files and folders at its top that belong to nobody. */
  strays: string[];
}

export function unwrapped(items: Item[]): Item[] {
  const { length } = wrapperOf(items.map(({ name }) => name));
  return length > 0 ? items.map((item) => ({ ...item, name: item.name.slice(length) })) : items;
}

/** Undefined unless most of what stands at the top has one system's form. */
export async function recognise(
  given: Item[],
  exerciseNames: string[],
  sheet?: ClassSheet,
): Promise<Download | undefined> {
  const topsOf = (items: Item[]): string[] => [...new Set(items.map(({ name }) => name.split("/")[0]!))];
  for (const [system, title, read] of READERS) {
    for (const items of new Set([given, unwrapped(given)])) {
      const uploads = await read(items, exerciseNames, sheet);
      const owned = topsOf(items.filter((_, index) => uploads[index]));
      const strays = topsOf(items.filter(({ name }, index) => !uploads[index] && !INDEX_FILE.test(name)));
      if (owned.length > 0 && owned.length >= strays.length)
        return { system, title, uploads: uploads.filter((own) => own !== undefined), strays };
    }
  }
  return undefined;
}

/** Undefined when there are several, and their order cannot be told. */
function lastAttempt(uploads: DownloadedFile[]): DownloadedFile[] | undefined {
  const attempts = groupsOf(uploads, ({ attempt }) => attempt);
  if (
    attempts.length > 1 &&
    uploads.some(({ attempt }) => typeof attempt !== "number" || Number.isNaN(attempt))
  )
    return undefined;
  return attempts.sort(([a], [b]) => Number(a!.attempt) - Number(b!.attempt)).at(-1);
}

const hasCode = ({ item }: DownloadedFile): boolean =>
  item !== undefined && (SOURCE_FILE.test(item.name) || ZIP_FILE.test(item.name));

function studentOf(uploads: DownloadedFile[], { system }: Download, warnings: string[]): Student {
  const attempts = groupsOf(uploads, ({ exercise }) => exercise).map(lastAttempt);
  const counted = attempts.flatMap((attempt) => attempt ?? []);
  const { person, feedbackFolder, group } = counted[0] ?? uploads[0]!;
  const name = person.name.normalize().trim() || `(${person.id})`;
  if (uploads.some(hasCode) && counted.length > 0 && !counted.some(hasCode))
    warnings.push(`the last attempt of ${name} holds no code, though an earlier one does`);
  if (system === "moodle" && feedbackFolder === undefined)
    warnings.push(`feedback.zip has no page for ${name}, since Moodle takes none for its default group`);
  const read: Student["read"] = async () => {
    if (attempts.includes(undefined))
      throw new InputError(
        { file: name },
        "the dates of their attempts cannot be read. Unpack the download, and keep only their last one",
      );
    const items = counted.flatMap(({ item }) => item ?? []);
    return handInOf(name, system === "canvas" ? await withOwnNames(items) : items);
  };
  const timeOf: Student["timeOf"] = (file) =>
    (counted.find(({ item }) => item?.name === file) ?? counted[0])?.time;
  return { name, person, read, timeOf, feedbackFolder, group, isLate: counted.some(({ isLate }) => isLate) };
}

/** One student for each person, with their last attempt. Namesakes get their id added. */
export function rosterOfDownload(download: Download): Roster {
  const warnings = download.strays
    .sort(byText)
    .map((name) => `${name} is not graded: it is nobody's in a ${download.title} download`);
  const people = groupsOf(download.uploads, ({ owner }) => owner).sort(([a], [b]) =>
    byText(a!.owner, b!.owner),
  );
  const students = people.map((uploads) => studentOf(uploads, download, warnings));
  const owners = new Map(students.map((student, index) => [student, people[index]![0]!.owner]));
  for (const student of groupsOf(students, folded)
    .filter((group) => group.length > 1)
    .flat()) {
    const { id, userName } = student.person;
    student.name = (id ?? userName) ? `${student.name} (${id ?? userName})` : owners.get(student)!;
  }
  numberNamesakes(students, folded);
  return { students: students.sort((a, b) => byText(a.name, b.name)), warnings };
}

import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { type ResultsFolder, pageOf } from "./results.ts";
import type { Student } from "./student.ts";

/** The same inputs give the same bytes. The time in a zip is local, so this one is too. */
const DATED = { mtime: new Date(2000, 0, 1), mode: 0o100644, forceDosTimestamp: true };

/** The students' pages, named so that Moodle takes them back. Undefined if nobody came from Moodle. */
export async function feedbackZip(students: Student[], results: ResultsFolder): Promise<Buffer | undefined> {
  const known = students.filter(({ feedbackFolder }) => feedbackFolder !== undefined);
  if (known.length === 0) return undefined;
  const zip = new ZipFile();
  for (const student of known)
    zip.addFile(results.pathOf(pageOf(student)), `${student.feedbackFolder}/feedback.html`, DATED);
  zip.end();
  return Promise.race([buffer(zip.outputStream), new Promise<never>((_, reject) => zip.on("error", reject))]);
}

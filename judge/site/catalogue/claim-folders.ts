// Which of the record's courses each folder of `judge serve` is.
import path from "node:path";
import type { Course } from "../../course/course.ts";
import { nameOf } from "../../course/find.ts";
import { readCourse } from "../../course/read-course.ts";
import { InputError } from "../../files/input-error.ts";
import type { Log } from "../log.ts";
import { addCourse, courseRows } from "../models/courses.ts";
import type { CourseRow, Database } from "../store/tables.ts";

interface FolderReading {
  folder: string;
  /** Undefined if it cannot be read. */
  course?: Course;
  error?: unknown;
}

function readFolder(folder: string): FolderReading {
  try {
    return { folder, course: readCourse(folder) };
  } catch (error) {
    if (error instanceof InputError) return { folder, error };
    throw error;
  }
}

const idOf = ({ folder, course }: FolderReading): string => course?.id ?? nameOf(folder);

/** While its `course.yaml` is broken or gone, a folder is the course that it was. */
function rowFor(reading: FolderReading, rows: CourseRow[], others: FolderReading[]): CourseRow | undefined {
  const byId = rows.find(({ id }) => id === idOf(reading));
  const byFolder = rows.find(({ folder }) => folder === path.resolve(reading.folder));
  if (!reading.course?.file) return byFolder ?? byId;
  const isElsewhere = others.some((other) => other.course?.file && idOf(other) === byFolder?.id);
  return (
    byId ?? (isElsewhere ? undefined : byFolder) ?? rows.find(({ proposed_id: id }) => id === idOf(reading))
  );
}

/** Resolves to the key of each folder's course. It adds the courses that are new. */
export function claimFolders(database: Database, folders: string[], warn: Log["warn"]): Promise<string[]> {
  const readings = folders.map(readFolder);
  return database.transaction().execute(async (transaction) => {
    // Sites that start together take turns.
    await transaction.updateTable("settings").set({ name: "site" }).where("name", "=", "site").execute();
    const all = await courseRows(transaction);
    const current = all.filter((row) => row.next_edition === null);
    if (folders.length > 1 && current.some(({ id }) => id === ""))
      throw new InputError(
        { file: "judge serve" },
        "this data is of version 0.2.0, which had one course. Start once with only that course's folder",
      );
    const isOnly = folders.length === 1 && current.length === 1;
    const claimed: { key: string; id: string; folder: string }[] = [];
    await transaction.updateTable("courses").set({ position: null }).execute();
    for (const [position, reading] of readings.entries()) {
      const row = isOnly
        ? current[0]
        : rowFor(
            reading,
            current,
            readings.filter((own) => own !== reading),
          );
      // There is no last good version to go on with.
      if (!reading.course && !row?.id) throw reading.error;
      const { folder } = reading;
      const id = reading.course?.file || !row ? idOf(reading) : row.id;
      const twin = claimed.find((own) => own.key === row?.key || own.id === id);
      if (twin)
        throw new InputError(
          { file: folder },
          `${twin.folder} is the course "${twin.id}" too. Give one of them another "id" in its course.yaml`,
        );
      if (!row && all.some((own) => own.id === id))
        throw new InputError(
          { file: folder },
          `"${id}" is the id of an earlier edition. Give this course another "id" in its course.yaml`,
        );
      const key = row?.key ?? (await addCourse(transaction, { id, folder }));
      // A course that was here before must not be taken for this one once its file breaks.
      await transaction
        .updateTable("courses")
        .set({ folder: "" })
        .where("folder", "=", path.resolve(folder))
        .execute();
      await transaction
        .updateTable("courses")
        .set({ folder: path.resolve(folder), position })
        .where("key", "=", key)
        .execute();
      claimed.push({ key, id, folder });
    }
    for (const { id } of current.filter((row) => !claimed.some(({ key }) => key === row.key)))
      warn(
        `the course "${id}" is kept, but no folder is given for it. If it has moved, write "id: ${id}" in its course.yaml`,
      );
    return claimed.map(({ key }) => key);
  });
}

import v8 from "node:v8";
import { exerciseFingerprint } from "../../engine/exercise/fingerprint.ts";
import { readExercise } from "../../engine/exercise/read.ts";
import { tabsOf } from "../../engine/report/assemble.ts";
import { showPlace } from "../../files/input-error.ts";
import { taskOf } from "../../gradebook/marks.ts";
import { buildId } from "../../installation.ts";
import { type Language, MESSAGES } from "../../messages/catalogue.ts";
import type { TabReport } from "../../report/schema.ts";
import type { GradingProcess } from "../jobs/process.ts";
import { bufferOf } from "../store/packing.ts";
import type { Database } from "../store/tables.ts";
import { type StudentContent, readStudentContent } from "./student-content.ts";

/** An exercise as it was when it last worked. */
export interface Edition {
  title: string;
  possible: number;
  /** Changes with all that can change a verdict, and not with the statement. */
  version: string;
  /** Missing when an earlier build stored this edition. Its marks still count, and it takes no new work. */
  face?: StudentContent;
  warnings: string[];
  /** The checks, generators and references that its plan names. */
  files: string[];
}

export async function storedEdition(database: Database, id: string): Promise<Edition | undefined> {
  const row = await database
    .selectFrom("exercises")
    .select(["title", "possible", "version", "build", "face"])
    .where("id", "=", id)
    .executeTakeFirst();
  if (!row) return undefined;
  const { build, face, ...rest } = row;
  return {
    ...rest,
    face: build === buildId() ? v8.deserialize(bufferOf(face)) : undefined,
    warnings: [],
    files: [],
  };
}

/** The stored plan, as a report in which nothing ran. */
export async function blankTabsOf(database: Database, id: string, language: Language): Promise<TabReport[]> {
  const row = await database
    .selectFrom("exercises")
    .select("content")
    .where("id", "=", id)
    .where("build", "=", buildId())
    .executeTakeFirst();
  return row
    ? tabsOf(v8.deserialize(bufferOf(row.content)).plan, undefined, undefined, MESSAGES[language])
    : [];
}

interface Reading {
  id: string;
  location: string;
  previous: Edition | undefined;
  /** A file in the exercise's own folder changed. */
  isTouched: boolean;
}

/** Reads an exercise, and stores it for the graders if it works. Rejects if it does not. */
export async function readEdition(
  { id, location, previous, isTouched }: Reading,
  database: Database,
  grading: GradingProcess,
): Promise<Edition> {
  const exercise = readExercise(location);
  const version = exerciseFingerprint(exercise, undefined, []);
  const face = (!isTouched && previous?.face) || readStudentContent(id, location, exercise.plan.config.languages);
  const edition = {
    title: face.statements.en.title,
    possible: taskOf(id, exercise.plan).possible,
    version,
    face,
    warnings: [
      ...exercise.plan.warnings.map(({ place, text }) => `${showPlace(place)}: ${text}`),
      ...face.warnings,
    ],
    files: [
      ...exercise.teacherFiles.keys(),
      ...exercise.library.packages.manifests,
      ...exercise.library.modules.map(({ file }) => file),
    ],
  };
  if (version === previous?.version && face === previous.face) return edition;

  const content = v8.serialize(exercise);
  if (version !== previous?.version) await grading.call("check", { id, version, load: async () => content });
  const row = {
    title: edition.title.replaceAll("\0", ""),
    possible: edition.possible,
    version,
    build: buildId(),
    content,
    face: v8.serialize(face),
  };
  await database
    .insertInto("exercises")
    .values({ id, ...row })
    .onConflict((old) => old.column("id").doUpdateSet(row))
    .execute();
  return edition;
}

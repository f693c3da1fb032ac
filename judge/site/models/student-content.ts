// All that students get of an exercise. Requests are answered from this, and never from the folder.
import type { SourceLanguage } from "../../analysis/source-file.ts";
import type { Language } from "../../messages/language.ts";
import type { QuestionForm } from "../../plan/questions.ts";
import type { EditorFiles } from "../editor-files.ts";
import { unpack } from "../store/packing.ts";
import type { Database, Tables } from "../store/tables.ts";
import type { SiteExercise } from "./exercises.ts";
import type { HandInKinds } from "./upload.ts";

export interface TitledStatement {
  title: string;
  html: string;
  language?: string;
  /** The calls that it shows. */
  examples?: string[];
}

export interface ShownQuestion extends QuestionForm {
  html: Record<Language, string>;
}

/** An old edition keeps it as it was stored, so every later version must be able to read this. */
export interface StudentContent {
  statements: Record<Language, TitledStatement>;
  starters: { language: SourceLanguage; text: string }[];
  /** The starter that is a folder, or an empty page where the student must write that. */
  project?: EditorFiles;
  /** Those that a submission may be in. */
  languages: SourceLanguage[];
  takes: HandInKinds;
  questions: ShownQuestion[];
}

export async function studentContentOf(
  database: Database,
  exercise: string,
): Promise<StudentContent | undefined> {
  const row = await database
    .selectFrom("exercise_contents")
    .select("student_content")
    .where("exercise", "=", exercise)
    .executeTakeFirst();
  return row && unpack(row.student_content);
}

export function findMedia(
  database: Database,
  exercise: string,
  name: string,
): Promise<Tables["exercise_media"] | undefined> {
  return database
    .selectFrom("exercise_media")
    .selectAll()
    .where("exercise", "=", exercise)
    .where("name", "=", name)
    .executeTakeFirst();
}

const handInKinds = new WeakMap<SiteExercise, Pick<StudentContent, "takes" | "questions">>();

/** Every hand-in needs this. A changed exercise is another object, so none gets it stale. */
export async function takenBy(
  database: Database,
  exercise: SiteExercise,
): Promise<Pick<StudentContent, "takes" | "questions">> {
  if (!handInKinds.has(exercise)) {
    const { takes, questions } = (await studentContentOf(database, exercise.key))!;
    handInKinds.set(exercise, { takes, questions });
  }
  return handInKinds.get(exercise)!;
}

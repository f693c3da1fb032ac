// The class's marks and code, in the forms that `batch` gives them.
import { byText } from "../../files/tree.ts";
import { renderGrades } from "../../gradebook/grades.ts";
import { type Mark, totalOf } from "../../gradebook/marks.ts";
import {
  type FilledGradebook,
  type GradebookOptions,
  fillGradebook,
} from "../../gradebook/sheets/gradebook.ts";
import type { SheetFile } from "../../gradebook/sheets/sheet.ts";
import type { Similarity, ComparedSubmission } from "../../similarity/find.ts";
import type { Entry } from "../catalogue/catalogue.ts";
import type { Site } from "../site.ts";
import type { Database } from "../store/tables.ts";
import { type Student, classOf, standingsOf } from "./histories.ts";
import { isSettled } from "./standing.ts";
import { numbered, workOf } from "./submissions.ts";

async function marksOf(database: Database, entries: Entry[]): Promise<[Student, Mark[]][]> {
  const students = (await classOf(database)).sort((a, b) => byText(a.id, b.id));
  const rows: [Student, Mark[]][] = [];
  for await (const [student, standings] of standingsOf(database, students, entries))
    rows.push([student, standings.map(({ mark }) => mark)]);
  return rows;
}

export async function gradesCsv(database: Database, entries: Entry[]): Promise<string> {
  const rows = (await marksOf(database, entries)).map(([{ id }, marks]) => ({
    name: id,
    total: totalOf(marks),
    parts: marks.map(({ earned }) => earned),
  }));
  return renderGrades(
    entries.map(({ id }) => id),
    rows,
  );
}

export async function filledGradebook(
  database: Database,
  entries: Entry[],
  sheet: SheetFile,
  options: GradebookOptions,
): Promise<FilledGradebook> {
  const marks = (await marksOf(database, entries)).map(([{ id, name, email, label }, own]) => {
    const { earned, possible } = totalOf(own);
    return { person: { id, name, email: email ?? undefined }, label, earned, possible };
  });
  return fillGradebook(sheet, marks, options);
}

/** Compares each student's attempt that counts, or else their last. */
export async function similarityOf(
  { database, grading }: Site,
  entry: Entry,
): Promise<{ result: Similarity; students: Student[] }> {
  const students = await classOf(database);
  const works: ComparedSubmission[] = [];
  for await (const [{ key, label }, [standing]] of standingsOf(database, students, [entry])) {
    const attempt = standing!.counted ?? standing!.attempts.findLast(isSettled);
    const submission = attempt && (await numbered(database, key, entry.id, attempt.number));
    if (submission) works.push({ name: label, files: (await workOf(database, submission)).files });
  }
  const starters = entry.edition?.face?.starters.map(({ text }) => text) ?? [];
  return { result: await grading.call("similar", undefined, works, starters), students };
}

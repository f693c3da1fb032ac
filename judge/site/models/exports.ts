// The class's marks, in the forms that `batch` gives them.
import { byText } from "../../files/tree.ts";
import { gradeCells, gradeHeadings } from "../../gradebook/grades.ts";
import { type Mark, totalOf } from "../../gradebook/marks.ts";
import type { FilledGradebook, GradebookMark, GradebookOptions } from "../../gradebook/sheets/gradebook.ts";
import type { SheetFile } from "../../gradebook/sheets/sheet.ts";
import { csvText } from "../../gradebook/sheets/write.ts";
import type { Site } from "../site.ts";
import type { Database } from "../store/tables.ts";
import { markIn, marksOfMany } from "./class-marks.ts";
import { type SiteExercise, hasOpened } from "./exercises.ts";
import { settleMarks } from "./marks.ts";
import type { Member } from "./memberships.ts";

interface MarkScope {
  students: Member[];
  exercises: SiteExercise[];
}

/** A total counts only the series that have opened. */
export function totalIn(marks: Mark[], exercises: SiteExercise[]): Mark {
  return totalOf(marks.filter((_, index) => hasOpened(exercises[index]!)));
}

async function* marksIn(
  database: Database,
  { students, exercises }: MarkScope,
): AsyncGenerator<[Member, Mark[]]> {
  await settleMarks(database);
  const unstarted = exercises.map((exercise) => markIn(undefined, exercise));
  for await (const [student, rows] of marksOfMany(
    database,
    students.toSorted((a, b) => byText(a.id, b.id)),
    exercises,
  ))
    yield [student, rows.map((row, index) => (row ? markIn(row, exercises[index]!) : unstarted[index]!))];
}

export async function gradesCsv(database: Database, scope: MarkScope): Promise<Buffer> {
  const lines = [
    Buffer.from(
      csvText([
        gradeHeadings(
          scope.exercises.map(({ id }) => id),
          ["name"],
        ),
      ]),
    ),
  ];
  for await (const [{ id, name }, marks] of marksIn(database, scope)) {
    const row = {
      name: id,
      total: totalIn(marks, scope.exercises),
      parts: marks.map(({ earned }) => earned),
    };
    lines.push(Buffer.from(csvText([gradeCells(row, [name])], false)));
  }
  return Buffer.concat(lines);
}

export async function filledGradebook(
  { database, grading }: Site,
  scope: MarkScope,
  sheet: SheetFile,
  options: GradebookOptions,
): Promise<FilledGradebook> {
  const rows: GradebookMark[] = [];
  for await (const [{ id, name, email, label }, marks] of marksIn(database, scope)) {
    const { status, earned, possible } = totalIn(marks, scope.exercises);
    rows.push({
      person: { id, name, email: email ?? undefined },
      label,
      earned,
      possible,
      isWaiting: status === "waiting",
    });
  }
  return grading.call("gradebook", undefined, sheet, rows, options);
}

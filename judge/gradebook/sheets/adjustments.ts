import { InputError, type Place, showPlace } from "../../files/input-error.ts";
import { nearestName } from "../../value/names.ts";
import { type AdjustmentRow, readHeader, readRow } from "./adjustment-rows.ts";
import { type NamedPerson, studentFinder } from "./find-student.ts";
import { indexBy } from "./keys.ts";
import { readSheet, type SheetFile, textAt } from "./sheet.ts";
import { listOf, oneLine, quote } from "./wording.ts";
import { caseless } from "./words.ts";

/** Looking for the nearest name is slow, and a file for another class would need it on every row. */
const MAX_SUGGESTIONS = 50;

export interface Adjustment {
  label: string;
  /** Only in a course. A comment there can be about the whole of it, and then has none. */
  exercise?: string;
  points?: number;
  comment?: string;
  line: number;
}

export interface Known {
  students: NamedPerson[];
  /** A list for a course. */
  exercises: { id: string; possible: number }[] | { possible: number };
}

type Target = { id?: string; possible: number };

function suggestion(nearest: string | undefined): string {
  return nearest === undefined ? "" : `. Did you mean ${quote(nearest)}?`;
}

function asPath(id: string): string {
  return caseless(id)
    .replaceAll("\\", "/")
    .replace(/^\.\/|\/$/g, "");
}

/** What a row is about, or else why that is not known. */
function findExercise(
  { exercise, points, placeOf }: AdjustmentRow,
  exercises: Known["exercises"],
  withPath: (path: string) => Target[],
  suggests: boolean,
): Target | string {
  if (!Array.isArray(exercises)) {
    if (exercise === "") return { possible: exercises.possible };
    return `it names the exercise ${quote(exercise)}, and that cell must be empty outside a course`;
  }
  const ids = exercises.map(({ id }) => id);
  if (exercise === "") {
    if (points === undefined) return { possible: Infinity };
    if (exercises.length === 1) return exercises[0]!;
    const reason = `in a course, points need an exercise. It has ${listOf(ids.map(quote))}`;
    throw new InputError(placeOf("exercise"), reason);
  }
  const wanted = asPath(exercise);
  const alike = withPath(wanted);
  const found = alike.length === 1 ? alike[0] : alike.find(({ id }) => id === exercise);
  if (found) return found;
  const nearest = suggests
    ? (ids.find((id) => asPath(id).endsWith(`/${wanted}`)) ?? nearestName(exercise, ids))
    : undefined;
  return `there is no exercise ${quote(exercise)}${suggestion(nearest)}`;
}

/** Adds a row to what earlier rows said about the same student and exercise. */
function merge(first: Adjustment, { points, comment, placeOf }: AdjustmentRow): void {
  if (points !== undefined && first.points !== undefined && points !== first.points) {
    const what = first.exercise === undefined ? "" : ` for ${oneLine(first.exercise)}`;
    const reason = `${oneLine(first.label)} gets ${points} points${what} here, and ${first.points} on line ${first.line}`;
    throw new InputError(placeOf("points"), `${reason}. Keep one of them`);
  }
  if (points !== undefined && first.points === undefined) {
    Object.assign(first, { points, line: placeOf("student").line });
  }
  if (comment && comment !== first.comment)
    first.comment = first.comment ? `${first.comment}\n${comment}` : comment;
}

/** The teacher's own points and comments: at most one adjustment for each student and exercise. */
export function readAdjustments(
  { bytes, file }: SheetFile,
  { students, exercises }: Known,
): { adjustments: Adjustment[]; warnings: string[] } {
  const sheet = readSheet(bytes, file);
  if (sheet.header.cells.length === 0) return { adjustments: [], warnings: [] };
  const { fields, warnings } = readHeader(sheet);
  const warn = (place: Place, text: string): void => void warnings.push(`${showPlace(place)}: ${text}`);
  const skip = (place: Place, reason: string): void => warn(place, `this row is not used: ${reason}`);
  const findStudents = studentFinder(students);
  const withPath = indexBy(Array.isArray(exercises) ? exercises : [], ({ id }) => [asPath(id)]);
  const labels = students.map(({ label }) => label);
  for (const row of sheet.above) {
    const namesSomeone = findStudents(textAt(row, fields.student)).length > 0;
    if (namesSomeone) skip({ file, line: row.line }, "it stands above the headings");
  }

  const adjustments = new Map<string, Adjustment>();
  for (const cells of sheet.rows) {
    const row = readRow(sheet, fields, cells);
    if (!row) continue;
    const suggests = warnings.length < MAX_SUGGESTIONS;
    const target = findExercise(row, exercises, withPath, suggests);
    const found = findStudents(row.student);
    if (found.length === 0) {
      const nearest = suggests ? nearestName(row.student, labels) : undefined;
      skip(row.placeOf("student"), `there is no student ${quote(row.student)}${suggestion(nearest)}`);
    } else if (found.length > 1) {
      const fitting = listOf(found.map(({ label }) => quote(label)));
      skip(row.placeOf("student"), `${quote(row.student)} fits ${fitting}. Write one of those`);
    } else if (typeof target === "string") {
      skip(row.placeOf("exercise"), target);
    } else {
      const { label } = found[0]!;
      const key = JSON.stringify([label, target.id]);
      const exercise = target.id === undefined ? {} : { exercise: target.id };
      if (!adjustments.has(key)) adjustments.set(key, { label, ...exercise, line: cells.line });
      merge(adjustments.get(key)!, row);
      if (row.points !== undefined && row.points > target.possible + 1e-9) {
        const text = `${oneLine(label)} gets ${row.points} points, above the maximum of ${target.possible}`;
        warn(row.placeOf("points"), text);
      }
    }
  }
  return { adjustments: [...adjustments.values()], warnings };
}

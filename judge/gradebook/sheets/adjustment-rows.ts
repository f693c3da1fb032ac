import { InputError, type Place, showPlace } from "../../files/input-error.ts";
import { roleOf } from "./headings.ts";
import { isAmbiguous, readNumber } from "./numbers.ts";
import { type Row, type Sheet, textAt } from "./sheet.ts";
import { quote } from "./wording.ts";
import { oneOf } from "./words.ts";

const HEADINGS = {
  student: (heading: string): boolean => roleOf(heading) === "student",
  exercise: oneOf("exercise, oefening, opgave"),
  points: oneOf("points, punten"),
  comment: oneOf("comment, comments, commentaar, opmerking"),
};
type Field = keyof typeof HEADINGS;
type Fields = Partial<Record<Field, number>>;

/** A row of `adjustments.csv`, before it is known whom and what it is about. */
export interface AdjustmentRow {
  student: string;
  exercise: string;
  points?: number;
  comment: string;
  placeOf: (field: Field) => Place;
}

/** Where each column is. */
export function readHeader({ file, header }: Sheet): { fields: Fields; warnings: string[] } {
  const fields: Fields = {};
  const warnings: string[] = [];
  for (const [index, { text, line, column }] of header.cells.entries()) {
    const field = (Object.keys(HEADINGS) as Field[]).find((name) => HEADINGS[name](text));
    if (field && fields[field] !== undefined) {
      throw new InputError({ file, line, column }, `there is already a column "${field}"`);
    }
    if (field) fields[field] = index;
    else if (text.trim())
      warnings.push(`${showPlace({ file, line, column })}: the column ${quote(text)} is not read`);
  }
  const hasOnlyComments = fields.comment !== undefined && warnings.length === 0;
  const missing =
    fields.student === undefined ? "student" : fields.points === undefined && !hasOnlyComments && "points";
  if (missing) {
    const reason = `there is no column "${missing}". The first row must be student,exercise,points,comment`;
    throw new InputError({ file, line: header.line, column: 1 }, reason);
  }
  return { fields, warnings };
}

function readPoints(text: string, place: Place): number | undefined {
  const refuse = (reason: string): InputError => new InputError(place, `the points ${quote(text)} ${reason}`);
  if (text === "") return undefined;
  if (/^[-−–+]\s*[.,]?\d/.test(text)) {
    const fault = text.startsWith("+") ? "have a sign" : "are negative";
    throw refuse(`${fault}. They replace the mark, so write what the student should have in all`);
  }
  if (isAmbiguous(text)) {
    throw refuse(`can be read in two ways. Write ${text.replace(/[.,]/, "")} or ${text}0`);
  }
  const points = readNumber(text);
  if (points === undefined) throw refuse("are not a number, such as 7 or 7.5");
  return points;
}

/** Undefined for a row that adjusts nothing. */
export function readRow(
  { file, header, separator }: Sheet,
  fields: Fields,
  row: Row,
): AdjustmentRow | undefined {
  const placeAt = (index = Infinity): Place => {
    const { line, column } = row.cells[index] ?? row.cells[0]!;
    return { file, line, column };
  };
  const placeOf = (field: Field): Place => placeAt(fields[field]);
  const pair = fields.points === undefined ? [] : row.cells.slice(fields.points, fields.points + 2);
  const joined = pair
    .map(({ source }) => source)
    .join(separator)
    .trim();
  // In `ann,1,5` the 5 can be a decimal. It cannot where another column of numbers is meant to follow.
  const next = (fields.points ?? 0) + 1;
  const mayShift = row.cells.length > header.cells.length || next === fields.comment || !textAt(header, next);
  if (mayShift && /^\d+,\d+$/.test(joined) && pair.length === 2 && separator === ",") {
    const mend = `Write ${joined.replace(",", ".")}, or put the second cell in quotes`;
    throw new InputError(placeOf("points"), `${joined} can be one number or two cells. ${mend}`);
  }

  let comment = textAt(row, fields.comment);
  const width = header.cells.findLastIndex(({ text }) => text.trim() !== "") + 1;
  const end = row.cells.findLastIndex(({ text }) => text.trim() !== "") + 1;
  if (end > header.cells.length) {
    if (fields.comment !== width - 1) {
      const reason = `this row has more cells than there are headings. Put quotes around a cell with ${quote(separator)} in it`;
      throw new InputError(placeAt(header.cells.length), reason);
    }
    // Typed by hand, a comment at the end of the row can hold the separator.
    const parts = row.cells.slice(fields.comment, end);
    comment = parts
      .map(({ source }) => source)
      .join(separator)
      .trim();
  }

  const points = readPoints(textAt(row, fields.points), placeOf("points"));
  if (points === undefined && comment === "") return undefined;
  if (textAt(row, fields.student) === "")
    throw new InputError(placeOf("student"), "this row names no student");
  const student = row.cells[fields.student!]!.text;
  return { student, exercise: textAt(row, fields.exercise), points, comment, placeOf };
}

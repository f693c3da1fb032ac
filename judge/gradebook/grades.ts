import { type Mark, percentageOfMark } from "./marks.ts";
import { csvText } from "./sheets/write.ts";

const COLUMNS = ["student", "status", "earned", "possible", "percentage"];
const DOWNLOAD_COLUMNS = ["id", "late"];

export interface GradeRow {
  name: string;
  total: Mark;
  /** The points for each tab of an exercise, or for each exercise of a course. */
  parts: (number | undefined)[];
  id?: string;
  isLate?: boolean;
  /** The group whose work it is. */
  group?: string;
}

export function gradeHeadings(partNames: string[], last: string[]): string[] {
  const header = [...COLUMNS];
  for (const [index, name] of partNames.entries())
    header.push([...header, ...last].includes(name) ? `${name} (${index + 1})` : name);
  return [...header, ...last];
}

export function gradeCells(
  { name, total, parts }: GradeRow,
  last: (string | undefined)[],
): (string | number)[] {
  const { status, earned, possible } = total;
  return [name, status, earned, possible, percentageOfMark(total), ...parts, ...last].map(
    (cell) => cell ?? "",
  );
}

/** The text of `grades.csv`. */
export function renderGrades(partNames: string[], rows: GradeRow[], isDownload = false): string {
  const hasGroups = rows.some(({ group }) => group !== undefined);
  const last = [...(isDownload ? DOWNLOAD_COLUMNS : []), ...(hasGroups ? ["group"] : [])];
  const lines = rows.map((row) =>
    gradeCells(row, [
      ...(isDownload ? [row.id, row.isLate ? "yes" : ""] : []),
      ...(hasGroups ? [row.group] : []),
    ]),
  );
  return csvText([gradeHeadings(partNames, last), ...lines]);
}

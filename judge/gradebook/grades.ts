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

/** The text of `grades.csv`. */
export function renderGrades(partNames: string[], rows: GradeRow[], isDownload = false): string {
  const hasGroups = rows.some(({ group }) => group !== undefined);
  const last = [...(isDownload ? DOWNLOAD_COLUMNS : []), ...(hasGroups ? ["group"] : [])];
  const header = [...COLUMNS];
  for (const [index, name] of partNames.entries())
    header.push([...header, ...last].includes(name) ? `${name} (${index + 1})` : name);
  const lines = rows.map(({ name, total, parts, id, isLate, group }) =>
    [
      name,
      total.status,
      total.earned,
      total.possible,
      percentageOfMark(total),
      ...parts,
      ...(isDownload ? [id, isLate ? "yes" : ""] : []),
      ...(hasGroups ? [group] : []),
    ].map((cell) => cell ?? ""),
  );
  return csvText([[...header, ...last], ...lines]);
}

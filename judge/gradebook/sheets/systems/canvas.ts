import type { Column, LayoutReader } from "../layout.ts";
import { readNumber } from "../numbers.ts";
import { type Row, textAt } from "../sheet.ts";
import { loosely, oneOf } from "../words.ts";

const isTestStudent = oneOf("Student Test, Test Student");
const isPointsPossible = oneOf("Points Possible");
const TOTAL = /\b(current|final|override) (score|points|grade|status)\b/i;

export const readCanvas: LayoutReader = (sheet, plain) => {
  const headed = (heading: string): Column | undefined =>
    plain.find((column) => loosely(column.heading) === heading);
  const id = headed("id");
  const points = sheet.rows.find((row) =>
    plain.some(({ role, index }) => role && isPointsPossible(textAt(row, index))),
  );
  const hasAssignments = plain.some(({ heading }) => / \(\d+\)$/.test(heading));
  const signs = [points, headed("section"), hasAssignments].filter(Boolean).length;
  const hasNames = headed("student") ?? headed("lastname");
  if (!id || !(headed("sis login id") || (hasNames && signs >= 2))) return undefined;

  const columns = plain.map((column): Column => {
    if (column === id) return { ...column, idsOf: "canvas" };
    const maximum = points && textAt(points, column.index);
    const title = /^(.*) \(\d+\)$/s.exec(column.heading)?.[1];
    if (title !== undefined && !maximum?.startsWith("(")) {
      return { ...column, title, maximum, forMarks: "yes" };
    }
    // "(read only)" is in the teacher's language.
    if (maximum?.startsWith("(") || TOTAL.test(column.heading)) {
      return { ...column, refusal: "is one that Canvas works out itself" };
    }
    if (/^(section|root account)$/i.test(column.heading)) return { ...column, refusal: "is not for marks" };
    // A column that the teacher added becomes a new assignment.
    if (readNumber(maximum ?? "") !== undefined)
      return { ...column, role: undefined, maximum, forMarks: "yes" };
    return column;
  });

  const people = columns.filter(({ role }) => role);
  const nameOf = (row: Row): string =>
    people
      .filter(({ role }) => role === "student" || role === "first" || role === "last")
      .map(({ index }) => textAt(row, index))
      .join(" ");
  // A row that only says which assignments are posted by hand names nobody.
  const rows = sheet.rows.filter((row) => row !== points && people.some(({ index }) => textAt(row, index)));
  return {
    system: "canvas",
    columns,
    rows,
    dummies: new Set(rows.filter((row) => isTestStudent(nameOf(row)))),
  };
};

import { isAsideHeading, isMarkHeading, isMaximumHeading } from "../headings.ts";
import {
  type Column,
  constantIn,
  holdsNoMark,
  isMarkOrEmpty,
  type SheetLayout,
  valuesOf,
} from "../layout.ts";
import type { Sheet } from "../sheet.ts";

/** As in `Mark /20`, `Mark (out of 20)` and `Punten op 20`, but not the date in `Test 12/10`. */
const WITH_MAXIMUM = /^(.*?)[ ([]*(?:(?<!\d)\/|\b(?:out of|op|max\.?:?)) ?(\d+(?:[.,]\d+)?)[)\]]?$/is;

/** A teacher's own sheet. */
export function readPlain({ rows }: Sheet, plain: Column[]): SheetLayout {
  // Under a heading that we do not know, the people are in the first column with text.
  const people = plain.some(({ role }) => role)
    ? undefined
    : plain.find((column) => !isAsideHeading(column.heading) && !valuesOf(rows, column).every(isMarkOrEmpty));
  const columns = plain.map((column, at): Column => {
    if (column === people) return { ...column, role: "student" };
    if (isMaximumHeading(column.heading)) return { ...column, refusal: "holds the maximum" };
    if (column.role || !column.heading || isAsideHeading(column.heading)) return column;

    const [, title = column.heading, stated] = WITH_MAXIMUM.exec(column.heading) ?? [];
    const next = plain[at + 1];
    const maximum = stated ?? (next && isMaximumHeading(next.heading) ? constantIn(rows, next) : undefined);
    const values = valuesOf(rows, column);
    if (maximum || isMarkHeading(title) || values.every(holdsNoMark)) {
      return { ...column, title, maximum, forMarks: "yes" };
    }
    // Numbers may be earlier marks, but also ages or rooms.
    return values.some(isMarkOrEmpty) ? { ...column, forMarks: "possible" } : column;
  });
  return { columns, rows };
}

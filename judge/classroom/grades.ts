import { visible } from "../report/visible.ts";
import { type Overview, percentageOf } from "../course/overview/overview.ts";

const COLUMNS = ["student", "status", "earned", "possible", "percentage"];

/** A spreadsheet runs a cell that starts like a formula, whatever quotes are around it. */
function cell(text: string): string {
  const oneLine = visible(text).replaceAll("\n", "\\n");
  const inert = /^\s*[=+\-@＝＋－＠]|^\t/.test(oneLine) ? `'${oneLine}` : oneLine;
  return /[",;\t]|^ | $/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** With a byte order mark and CRLF, which Excel needs to read accents and rows. */
export function renderGrades({ blank, rows }: Overview): string {
  const header = [...COLUMNS];
  for (const [index, { name }] of blank.entries())
    header.push(header.includes(name) ? `${name} (${index + 1})` : name);
  const lines = rows.map((row) => {
    const marks = [row.score.earned, row.score.possible, percentageOf(row), ...row.earnedPerTab];
    // A blank is "no grade" to a gradebook, where 0 would be a failing one.
    const known =
      row.status === "internal error" ? marks.map((mark, index) => (index === 1 ? mark : "")) : marks;
    return [cell(row.student.name), row.status, ...known].join(",");
  });
  return `\ufeff${[header.map(cell).join(","), ...lines].join("\r\n")}\r\n`;
}

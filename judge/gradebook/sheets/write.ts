import { stringify } from "csv-stringify/sync";
import { oneLine } from "./wording.ts";

/** A text as our sheets hold it. A spreadsheet runs a cell that starts like a formula, whatever its quotes. */
export function inertText(text: string): string {
  const line = oneLine(text);
  return /^\s*[=+\-@＝＋－＠]|^\t/.test(line) ? `'${line}` : line;
}

/** With a byte order mark and CRLF, which Excel needs to read accents and rows. */
export function csvText(rows: (string | number)[][], isStart = true): string {
  return stringify(rows, {
    bom: isStart,
    record_delimiter: "\r\n",
    // A spreadsheet may also split at these, and trims what has no quotes.
    quoted_match: /[;\t]|^ | $/,
    cast: { string: inertText },
  });
}

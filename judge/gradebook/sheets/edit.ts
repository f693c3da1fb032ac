import { encodingOf } from "../../files/text.ts";
import { type Cell, isQuoted, type Row } from "./rows.ts";

export interface CellEdit {
  /** One below the header. */
  row: Row;
  index: number;
  /** ASCII without quotes, such as a number. */
  text: string;
}

/** A way to read the file in which any bytes come back the same, and a character is where `decodeText` has it. */
function losslessCodec(bytes: Buffer): { text: string; encode: (text: string) => Buffer } {
  const encoding = encodingOf(bytes);
  if (!encoding.startsWith("utf-16")) {
    const form = encoding === "utf-8" ? "utf8" : "latin1";
    return { text: bytes.toString(form), encode: (text) => Buffer.from(text, form) };
  }
  const isBigEndian = encoding === "utf-16-be" || bytes[0] === 0xfe;
  const inOrder = (units: Buffer): Buffer => (isBigEndian ? Buffer.from(units).swap16() : units);
  const even = bytes.length - (bytes.length % 2);
  return {
    text: inOrder(bytes.subarray(0, even)).toString("utf16le"),
    encode: (text) => Buffer.concat([inOrder(Buffer.from(text, "utf16le")), bytes.subarray(even)]),
  };
}

/** The cell that changes, and what takes its place. A row that is too short grows at its last cell. */
function rewrite(
  { row, index, text }: CellEdit,
  separator: string,
): { cell: Cell; added: boolean; source: string } {
  const cell = row.cells[index];
  const quoted = cell ? isQuoted(cell.source) : row.cells.every(({ source }) => isQuoted(source));
  const written = quoted || text.includes(separator) ? `"${text}"` : text;
  if (!cell) {
    const source = separator.repeat(index + 1 - row.cells.length) + written;
    return { cell: row.cells.at(-1)!, added: true, source };
  }
  const before = cell.source.slice(0, cell.source.length - cell.source.trimStart().length);
  const after = cell.source.slice(before.length + cell.source.trim().length);
  // Padding that is not ASCII would need encoding, and means nothing.
  return { cell, added: false, source: `${before}${written}${after}`.replace(/[^\0-\x7f]/g, "") };
}

/** The file with some cells changed, at most one in a row, and every other byte as it was. */
export function editCells(bytes: Buffer, separator: string, edits: CellEdit[]): Buffer {
  const { text: original, encode } = losslessCodec(bytes);
  const lineStarts = [0, ...Array.from(original.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];

  let result = "";
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.row.line - b.row.line)) {
    const { cell, added, source } = rewrite(edit, separator);
    const start = lineStarts[cell.line - 1]! + cell.column - 1;
    const lines = cell.source.split("\n");
    const end = (lines.length > 1 ? lineStarts[cell.line + lines.length - 2]! : start) + lines.at(-1)!.length;
    result += original.slice(copied, added ? end : start) + source;
    copied = end;
  }
  return encode(result + original.slice(copied));
}

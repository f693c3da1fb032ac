import { CsvError, parse } from "csv-parse/sync";
import type { Position } from "../../files/input-error.ts";
import { positionsIn } from "../../files/positions.ts";

/** Its position is that of its first character in the file. */
export interface Cell extends Position {
  /** Without its quotes, and without the spaces around them. */
  text: string;
  /** All that stands between its separators. */
  source: string;
}

export interface Row {
  line: number;
  /** A row may have fewer or more cells than the header. */
  cells: Cell[];
}

export interface Split {
  /** Those that hold anything. */
  rows: Row[];
  /** Where a quote opens that never closes properly, and so takes the next lines with it. */
  openQuote?: Position;
}

/** The trimmed text of a cell, which is empty where the row has none. */
export function textAt(row: Row, index: number | undefined): string {
  return index === undefined ? "" : (row.cells[index]?.text.trim() ?? "");
}

export function filledCells(row: Row): Cell[] {
  return row.cells.filter(({ text }) => text.trim() !== "");
}

export function isQuoted(source: string): boolean {
  const inner = /^"([^]*)"$/.exec(source.trim())?.[1];
  return inner !== undefined && !inner.replaceAll('""', "").includes('"');
}

/** Splits text with `\n` line ends into at most `most` rows. */
export function splitRows(text: string, separator: string, most?: number): Split {
  const bytes = Buffer.from(text);
  const positionAt = positionsIn(text);
  const rows: Row[] = [];
  let openQuote: Position | undefined;
  // Where the next row starts. The parser counts bytes, and a position counts characters.
  let byte = 0;
  let offset = 0;

  /** Cuts a row's text where the parser did. Asking the parser for each cell's place is far slower. */
  function addRow(fields: string[], end: number): void {
    const passed = bytes.toString("utf8", byte, end);
    const own = passed.endsWith("\n") ? passed.slice(0, -1) : passed;
    const emptyLines = own.slice(0, own.length - own.trimStart().length).lastIndexOf("\n") + 1;
    const pieces = own.slice(emptyLines).split(separator);
    let piece = 0;
    let start = offset + emptyLines;
    const cells = fields.map((field): Cell => {
      const count = field.split(separator).length;
      const source = pieces.slice(piece, piece + count).join(separator);
      const { line, column } = positionAt(start);
      piece += count;
      start += source.length + 1;
      const trimmed = source.trim();
      if (isQuoted(source)) return { text: trimmed.slice(1, -1).replaceAll('""', '"'), source, line, column };
      if (source.includes("\n")) openQuote ??= { line, column };
      return { text: trimmed, source, line, column };
    });
    const row = { line: cells[0]!.line, cells };
    if (filledCells(row).length > 0) rows.push(row);
    byte = end;
    offset += passed.length;
  }

  try {
    parse(bytes, {
      delimiter: separator,
      record_delimiter: "\n",
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      ltrim: true,
      to: most,
      on_record: (fields, { bytes: end }) => {
        addRow(fields, end);
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError) || error.code !== "CSV_QUOTE_NOT_CLOSED") throw error;
    // The parser says up to which byte it has read whole cells.
    const lastCell = bytes.toString("utf8", 0, Number(error.bytes)).length;
    openQuote ??= positionAt(text.indexOf('"', lastCell));
  }
  return { rows, openQuote };
}

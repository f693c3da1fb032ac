import { InputError } from "../../files/input-error.ts";
import { decodeText, MEGABYTE } from "../../files/text.ts";
import { roleOf } from "./headings.ts";
import { filledCells, type Row, splitRows } from "./rows.ts";

export { type Cell, type Row, textAt } from "./rows.ts";

export const MAX_SHEET_BYTES = 8 * MEGABYTE;
const MAX_LINES = 100_000;
/** As many as Excel has. */
const MAX_COLUMNS = 16_384;
const MAX_CELLS = 1_000_000;
/** The header and the separator are found in the first rows and columns. */
const SAMPLE_ROWS = 50;
const SAMPLE_COLUMNS = 50;
const SAMPLE_LENGTH = 100_000;
/** Where two do equally well, the one that is rarer inside a cell comes first. */
const SEPARATORS = ["\t", ";", ","];

export interface SheetFile {
  bytes: Buffer;
  /** The name that messages use. */
  file: string;
}

/** A list of people, as a spreadsheet or a learning system saves it. Empty rows are left out. */
export interface Sheet {
  file: string;
  separator: string;
  /** A title and the like. */
  above: Row[];
  /** It has no cells when the file is empty. */
  header: Row;
  rows: Row[];
}

/** The first of the items with the highest score. A score's later numbers only break ties. */
function best<T>(items: T[], scoreOf: (item: T) => number[]): T | undefined {
  const scored = items.map((item) => ({ item, score: scoreOf(item) }));
  return scored.sort((a, b) => b.score.map((part, at) => part - a.score[at]!).find(Boolean) ?? 0)[0]?.item;
}

function personHeadings(row: Row): number {
  return new Set(row.cells.slice(0, SAMPLE_COLUMNS).flatMap(({ text }) => roleOf(text) ?? [])).size;
}

/** The row with most headings such as `Name`. Without any, the first that is as full as the usual row. */
function findHeader(rows: Row[]): Row {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const named = best(sample, (row) => [personHeadings(row), Math.min(filledCells(row).length, 2)]);
  if (named && personHeadings(named) > 0) return named;
  const counts = sample.map((row) => filledCells(row).length);
  const usual = counts.toSorted((a, b) => a - b)[counts.length >> 1] ?? 0;
  return sample[counts.findIndex((count) => count >= usual)] ?? { line: 1, cells: [] };
}

function findSeparator(text: string): string {
  return best(SEPARATORS, (separator) => {
    const { rows } = splitRows(text.slice(0, SAMPLE_LENGTH), separator, SAMPLE_ROWS);
    const header = findHeader(rows);
    const widths = rows.filter(({ line }) => line >= header.line).map(({ cells }) => cells.length);
    const tooWide = widths.filter((width) => width > header.cells.length).length;
    return [personHeadings(header), widths.filter((width) => width > 1).length - tooWide, -tooWide];
  })!;
}

export function checkSheetSize(bytes: number, file: string): void {
  if (bytes > MAX_SHEET_BYTES)
    throw new InputError({ file }, `the sheet is larger than ${MAX_SHEET_BYTES / MEGABYTE} MB`);
}

function textOf(bytes: Buffer, file: string): string {
  const start = bytes.toString("latin1", 0, 4);
  const howToSave = 'Open it in your spreadsheet program, and save it as "CSV UTF-8"';
  if (start === "PK\x03\x04" || start === "\xd0\xcf\x11\xe0") {
    throw new InputError({ file }, `this is a workbook (.xlsx, .xls or .ods) or an archive. ${howToSave}`);
  }
  checkSheetSize(bytes.length, file);
  const text = decodeText(bytes);
  if (text === undefined || /^\s*(<\?xml|<!doctype|<html|<table|%PDF-|\{\\rtf)/i.test(text)) {
    throw new InputError({ file }, `this is not a CSV file. ${howToSave}`);
  }
  return text;
}

function occurrences(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

export function readSheet(bytes: Buffer, file: string): Sheet {
  const limit = (count: number, most: number, what: string): void => {
    if (count <= most) return;
    const reason = `the sheet has more than ${most.toLocaleString("en")} ${what}`;
    throw new InputError({ file }, `${reason}. Delete the rows and columns that you do not need`);
  };
  const whole = textOf(bytes, file);
  const [declaration = "", declared] = /^"?sep=([,;:|\t])"?[,;\t ]*$/iy.exec(whole.split("\n", 1)[0]!) ?? [];
  // The line's end stays, so that the others keep their numbers.
  const text = whole.slice(declaration.length);
  const lines = occurrences(text, "\n");
  limit(lines, MAX_LINES, "lines");
  const separator = declared ?? findSeparator(text);
  limit(lines + occurrences(text, separator), MAX_CELLS, "cells");

  const { rows, openQuote } = splitRows(text, separator);
  if (openQuote) {
    const reason = 'this cell opens a quote that is not closed. End it with ", and write a quote in it as ""';
    throw new InputError({ file, ...openQuote }, reason);
  }
  const header = findHeader(rows);
  limit(header.cells.length, MAX_COLUMNS, "columns");
  limit(header.cells.length * rows.length, MAX_CELLS, "cells");
  return {
    file,
    separator,
    above: rows.filter(({ line }) => line < header.line),
    header,
    rows: rows.filter(({ line }) => line > header.line),
  };
}

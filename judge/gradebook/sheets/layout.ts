import type { LearningSystem } from "../person.ts";
import type { Role } from "./headings.ts";
import { readNumber } from "./numbers.ts";
import { type Row, type Sheet, textAt } from "./sheet.ts";

export interface Column {
  index: number;
  heading: string;
  /** The heading without what the system adds to it, such as an id or the points. */
  title: string;
  role?: Role;
  /** It holds this system's own ids, which mean nothing elsewhere. */
  idsOf?: LearningSystem;
  /** Whether it is taken for a column of marks without `--column`. A `possible` one needs the title too. */
  forMarks?: "yes" | "possible";
  /** As the sheet writes it, which need not be a number. */
  maximum?: string;
  /** Why it can take no marks, as the end of a sentence about it. */
  refusal?: string;
}

/** What the rows and columns of a gradebook mean. */
export interface SheetLayout {
  system?: LearningSystem;
  columns: Column[];
  /** The rows of people. */
  rows: Row[];
  /** The system takes no mark for these. */
  locked?: Set<Row>;
  /** These are no students, and are not missed. */
  dummies?: Set<Row>;
}

/** Reads one system's sheet, given its columns as their headings describe them. Undefined for another's. */
export type LayoutReader = (sheet: Sheet, columns: Column[]) => SheetLayout | undefined;

export function valuesOf(rows: Row[], { index }: Column): string[] {
  return rows.map((row) => textAt(row, index));
}

/** Whether a cell is empty, or only says that a mark is yet to come. */
export function holdsNoMark(text: string): boolean {
  return /^(|[-–—]|needs grading|in progress)$/i.test(text);
}

export function isMarkOrEmpty(text: string): boolean {
  return holdsNoMark(text) || readNumber(text) !== undefined;
}

/** The number that every row has in a column, as the first row writes it. */
export function constantIn(rows: Row[], column: Column): string | undefined {
  const values = valuesOf(rows, column).filter(Boolean);
  const numbers = new Set(values.map(readNumber));
  return numbers.size === 1 && !numbers.has(undefined) ? values[0] : undefined;
}

import type { LearningSystem } from "../person.ts";
import type { Role } from "./headings.ts";
import { readKey, unguarded } from "./keys.ts";
import type { Column, SheetLayout } from "./layout.ts";
import { type Name, nameFromParts, readName } from "./names.ts";
import { type Row, textAt } from "./sheet.ts";
import { readIdentifier } from "./systems/moodle.ts";
import { wordsOf } from "./words.ts";

/** An `id` is the school's or the teacher's. A system's own id has that system as its kind. */
export type KeyKind = "id" | "userName" | "email" | LearningSystem;

export interface RowKey {
  kind: KeyKind;
  value: string;
  column: Column;
}

/** Who a row of a gradebook is about. */
export interface StudentRow {
  row: Row;
  /** How a warning names them. */
  label: string;
  name?: Name;
  keys: RowKey[];
  /** Moodle's word for a participant, which stands in for every name under blind marking. */
  participant?: string;
}

/** Tells `s01` and `ann.aa` from `Ann` and `Ann Aa`, in a column that may hold either. */
function looksLikeKey(text: string): boolean {
  return !/[\s,]/.test(text) && (/[\d@._]/.test(text) || /^[a-z-]+$/.test(text));
}

function keysOf(row: Row, column: Column): RowKey[] {
  const text = textAt(row, column.index);
  const { role, idsOf } = column;
  const key = (kind: KeyKind, value: string): RowKey[] => (value ? [{ kind, value, column }] : []);
  if (idsOf === "moodle")
    return [...key("moodle", readIdentifier(text)?.id ?? ""), ...key("id", readKey(text))];
  if (role === "id" || role === "userName" || role === "email") return key(idsOf ?? role, readKey(text));
  return role === "student" && looksLikeKey(text) ? key("id", readKey(text)) : [];
}

function entryOf(row: Row, people: Column[]): StudentRow {
  const textOf = (role: Role): string =>
    unguarded(textAt(row, people.find((column) => column.role === role)?.index));
  const identifier = textAt(row, people.find(({ idsOf }) => idsOf === "moodle")?.index);
  const student = looksLikeKey(textOf("student")) && textOf("name") ? "" : textOf("student");
  // Under blind marking, Moodle puts the identifier in the place of the name, or before it.
  const whole = (textOf("name") || student).replace(identifier, "").trim();
  let [first, last] = [textOf("first"), textOf("last")];
  // Beside a first name, "Name" is the last name. Beside a last name, "Nombre" is the first.
  const isWithin = (part: string): boolean => {
    const [words, own] = [wordsOf(whole), wordsOf(part)];
    const known = new Set(words);
    return words.length > own.length && own.every((word) => known.has(word));
  };
  const otherHalf = looksLikeKey(student) && whole === student ? "" : whole;
  if (first && !last && !isWithin(first)) last = otherHalf;
  else if (last && !first && !isWithin(last)) first = otherHalf;
  if (last) last = `${textOf("infix")} ${last}`.trim();

  const inParts = (first && last) || (!otherHalf && (first || last));
  const texts = people.map(({ index }) => textAt(row, index));
  const labels = [inParts ? `${first} ${last}`.trim() : whole, ...texts];
  return {
    row,
    label: labels.find((text) => wordsOf(text).length > 0) ?? "",
    name: inParts ? nameFromParts(first, last) : readName(whole),
    keys: people.flatMap((column) => keysOf(row, column)),
    participant: readIdentifier(identifier)?.word,
  };
}

/** The rows that name someone. */
export function entriesOf({ columns, rows }: SheetLayout): StudentRow[] {
  const people = columns.filter(({ role }) => role);
  return rows.map((row) => entryOf(row, people)).filter(({ label }) => label !== "");
}

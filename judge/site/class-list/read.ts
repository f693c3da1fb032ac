import { InputError } from "../../files/input-error.ts";
import { unguarded } from "../../gradebook/sheets/keys.ts";
import { type Cell, type Row, textAt } from "../../gradebook/sheets/rows.ts";
import { type SheetFile, readSheet } from "../../gradebook/sheets/sheet.ts";
import { excerpt } from "../../value/show.ts";
import type { PersonIdentifier } from "../models/identifiers.ts";
import { fitGroups } from "../models/memberships.ts";
import { fitName, isFitName, loginOf } from "../models/users.ts";
import { chunksOf } from "../store/chunks.ts";
import type { CourseRole } from "../store/tables.ts";
import { type ColumnKind, guessColumns } from "./columns.ts";
import { courseRoleIn } from "./roles.ts";
import { isSectionHeading, sectionsIn } from "./sections.ts";

const MAX_STUDENTS = 10_000;
/** The first that someone has becomes their id. */
const ID_KINDS = ["userName", "number", "email", "canvas"] as const;
/** The rows that Canvas adds to every sheet. */
const CANVAS_ROW = /^(points possible|punten mogelijk|mogelijke punten|test student|teststudent)$/i;
const FOOTER =
  /^(total|totaal|totalen|aantal|count|sum|(overall |group |class )?average|(totaal |algemeen )?gemiddelde|export(ed)?|geëxporteerd|printed|afgedrukt|generated|gegenereerd|page|pagina|end of|einde)\b(\W*$|\W*\d|\s+(on|op|by|door|of|aantal|students|studenten|leerlingen|report|lijst)\b)|^\d+ (students|studenten|leerlingen|rows|rijen|records)\b/i;
/** What is left of a long number in a spreadsheet, such as `2,02601E+11`. */
const ROUNDED_NUMBER = /^\d([.,]\d+)?E\+\d+$|^\d[.,]\d+E\d+$/i;

export interface ListedPerson {
  line: number;
  /** Empty where the list has none. */
  name: string;
  /** The best for an id comes first. */
  identifiers: PersonIdentifier[];
  /** An id that a spreadsheet has spoilt. It is not among the identifiers. */
  rounded?: string;
  /** These two are undefined where the list does not say. */
  role?: CourseRole;
  groups?: string[];
}

export interface ClassList {
  headings: string[];
  columns: ColumnKind[];
  /** The first cell that each column has, to show what is in it. */
  examples: string[];
  people: ListedPerson[];
  /** The rows that are no person. */
  skipped: { line: number; text: string }[];
}

function nameFrom(cells: (kind: ColumnKind) => string[]): string {
  // A system that demands two names gets `_` or `.` from someone who has one.
  const parts = [...cells("first").slice(0, 1), ...cells("infix"), ...cells("last")].filter((text) =>
    /[\p{L}\p{N}]/u.test(text),
  );
  const [whole = ""] = cells("name");
  const [last, first, more] = whole.split(",").map((part) => part.trim());
  return parts.length > 1 || !whole
    ? parts.join(" ")
    : first && more === undefined && !/^(jr|sr|i+)\.?$/i.test(first)
      ? `${first} ${last}`
      : whole;
}

/** Without what other programs put around it, as in `#007`, `7.0` and `Ann <ann@school.example>`. */
function bareIdentifier(text: string): string {
  return text
    .replace(/^[^<@]*<([^<>@]+@[^<>@]+)>$/, "$1")
    .replace(/^(#|mailto:)/i, "")
    .replace(/^(\d+)\.0$/, "$1");
}

/** `Page` and `Sum` are last names too, and then have more of a person beside them. */
function isFooter({ cells }: Row, columns: ColumnKind[]): boolean {
  const at = cells.findIndex(({ text }) => text);
  const first = cells[at]!.text;
  const isPersonal = ({ text }: Cell, index: number): boolean =>
    index > at && (columns[index] ?? "none") !== "none" && /^\p{L}|@/u.test(text) && !FOOTER.test(text);
  return FOOTER.test(first) && (/\s/.test(first) || !cells.some(isPersonal));
}

/** `sections` has all the cells of each column of sections. */
function personIn(
  row: Row,
  columns: ColumnKind[],
  sections: (Set<string> | undefined)[],
  fail: (cause: string) => never,
): ListedPerson | undefined {
  const cells = (kind: ColumnKind): string[] =>
    columns.flatMap((own, index) => (own === kind && unguarded(textAt(row, index))) || []);
  const name = nameFrom(cells);
  const given = ID_KINDS.flatMap((kind) => cells(kind).map((text) => ({ kind, value: bareIdentifier(text) })))
    // People write a dash or `n/a` where there is none.
    .filter(({ kind, value }) =>
      kind === "email"
        ? value.includes("@")
        : /[\p{L}\p{N}]/u.test(value) &&
          !/^(n\/a|n\.?v\.?t\.?|null|none|geen|unknown|onbekend)$/i.test(value),
    );
  if ((!name && given.length === 0) || CANVAS_ROW.test(name) || isFooter(row, columns)) return undefined;
  if (![name || "-", ...given.map(({ value }) => value), ...cells("group")].every(isFitName))
    fail("a cell is too long, or holds a character that cannot be shown");
  const [role] = cells("role");
  const groups = columns
    .flatMap((kind, index) => {
      if (kind !== "group") return [];
      const [text, known] = [unguarded(textAt(row, index)), sections[index]];
      return known ? sectionsIn(text, known) : text.split(/[,;|]/);
    })
    .filter((text) => text.trim());
  return {
    line: row.line,
    name: name && fitName(name),
    identifiers: given
      .filter(({ value }) => !ROUNDED_NUMBER.test(value))
      .map((own) => ({ ...own, value: fitName(own.value) })),
    rounded: given.find(({ value }) => ROUNDED_NUMBER.test(value))?.value,
    role:
      role === undefined
        ? undefined
        : (courseRoleIn(role) ??
          fail(
            `${JSON.stringify(role.slice(0, 50))} is no role here. Write student, assistant or teacher, or delete the row`,
          )),
    groups: groups.length > 0 ? fitGroups(groups) : undefined,
  };
}

/** With `chosen`, the teacher has said which column is which, and a list without people is no error. */
export async function readClassList(
  { bytes, file }: SheetFile,
  chosen?: (guessed: ColumnKind[]) => ColumnKind[],
): Promise<ClassList> {
  const sheet = readSheet(bytes, file);
  const { header } = sheet;
  // Lists that were pasted below each other each bring their headings.
  const rows = sheet.rows.filter((row) =>
    header.cells.some((_, at) => textAt(row, at) !== textAt(header, at)),
  );
  const fail = (line: number, cause: string): never => {
    throw new InputError({ file, line }, cause);
  };
  if (rows[MAX_STUDENTS]) fail(rows[MAX_STUDENTS].line, `a list holds ${MAX_STUDENTS} students at most`);
  const headings = header.cells.map(({ text }) => text);
  const guessed = guessColumns({ ...sheet, rows });
  // Without headings, the first student would be taken for them.
  if (
    guessed.every((kind) => kind === "none") &&
    (!chosen || headings.some((text) => /@|\d{3}/.test(text)) || rows.length === 0)
  )
    fail(header.line, "the first row must name the columns, such as id,name");
  const columns = chosen?.(guessed) ?? guessed;
  const sections = headings.map((heading, index) =>
    isSectionHeading(heading) ? new Set(rows.map((row) => loginOf(textAt(row, index)))) : undefined,
  );
  const list: ClassList = { headings, columns, examples: [], people: [], skipped: [] };
  for await (const chunk of chunksOf(rows, 500))
    for (const row of chunk) {
      const person = personIn(row, columns, sections, (cause) => fail(row.line, cause));
      const texts = row.cells.map(({ text }) => text);
      if (person) list.people.push(person);
      else list.skipped.push({ line: row.line, text: excerpt(texts.filter(Boolean).join(", "), 80) });
      if (person || list.people.length === 0)
        list.examples = headings.map(
          (_, index) => (list.people.length > 1 && list.examples[index]) || (texts[index] ?? ""),
        );
    }
  if (rows.length === 0 || (!chosen && list.people.length === 0))
    fail(header.line, "there is no student below the headings");
  return list;
}

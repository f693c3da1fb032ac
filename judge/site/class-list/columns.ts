// What each column of a class list holds.
import { isGroupHeading, roleOf } from "../../gradebook/sheets/headings.ts";
import { unguarded } from "../../gradebook/sheets/keys.ts";
import { textAt } from "../../gradebook/sheets/rows.ts";
import type { Sheet } from "../../gradebook/sheets/sheet.ts";
import { oneOf, squash } from "../../gradebook/sheets/words.ts";
import { isRoleHeading } from "./roles.ts";
import { isSectionHeading } from "./sections.ts";

export const COLUMN_KINDS = [
  "none",
  "number",
  "userName",
  "email",
  "canvas",
  "name",
  "first",
  "infix",
  "last",
  "group",
  "role",
] as const;
export type ColumnKind = (typeof COLUMN_KINDS)[number];

/** These may head a count of the rows as well as a student number. */
const isBareNumber = oneOf(
  "nr, no, number, nummer, numéro, n, num, volgnummer, volgnr, rij, row, index, klasnummer, klasnr",
);
const isClass = oneOf(
  "class, klas, klasgroep, groepen, werkgroep, lab group, practicumgroep, tutorial group, group1, group number, groepsnummer, stamklas, stamgroep, lesgroep",
);
const NUMBER_HEADING =
  /^(stud(ent|enten)?|leerling(en)?|lln?|stam(boek)?|inschrijvings|matric(ulation)?|matrikel|pupil|learner|intern|studentsis|[rs])(nr|no|num|nummer|number|id|code)$/;
const MOODLE_PARTICIPANT = /^\p{L}[\p{L} /]{5,}\s\d+$|^(participant|deelnemer|teilnehmer(\/in)?)\s?\d+$/iu;
/** An address that is not the student's own would let its holder sign in as them. */
const OTHERS_ADDRESS =
  /parent|guardian|ouder|voogd|verzorger|mentor|advis[eo]r|teacher|instructor|docent|co-?account/i;

/** The rows of a class are numbered with small numbers, in any order once the sheet is sorted. */
function countsRows(heading: string, values: string[]): boolean {
  const numbers = values.flatMap((text) => (/^\d+\.?$/.test(text) ? parseInt(text) : []));
  // A footer may stand in this column.
  if (numbers.length === 0 || numbers.length < values.length / 2) return false;
  const sorted = numbers.toSorted((a, b) => a - b);
  if (sorted.length > 1 && sorted.every((number, index) => number === index + 1)) return true;
  // `07` may count rows, and `007` is an id.
  if (!isBareNumber(heading) || values.some((text) => /^0\d{2,}$/.test(text))) return false;
  return sorted.at(-1)! <= Math.max(99, 2 * values.length) || numbers.includes(1);
}

const mostly = (values: string[], form: RegExp): boolean =>
  values.filter((text) => form.test(text)).length > values.length / 2;

function isFromCanvas(headings: string[]): boolean {
  const names = headings.map(squash);
  // Without the right to see the school's own ids, it exports only the second set.
  return (
    names.some((own) => /^sis(user|login)id$/.test(own)) || names.slice(0, 3).join() === "student,id,section"
  );
}

function kindOf(heading: string, values: string[], headings: string[]): ColumnKind {
  if (isRoleHeading(heading)) return "role";
  if (isGroupHeading(heading) || isSectionHeading(heading) || isClass(heading)) return "group";
  const role = roleOf(heading) ?? (NUMBER_HEADING.test(squash(heading)) ? "id" : undefined);
  if (role === undefined)
    return values.length > 0 &&
      !headings.some((own) => roleOf(own) === "email") &&
      /mail/i.test(heading) &&
      !OTHERS_ADDRESS.test(heading)
      ? "email"
      : "none";
  if ((role === "student" || role === "id") && mostly(values, /^\S+@\S+$/)) return "email";
  if (role === "student") return mostly(values, /^\S*\d\S*$/) ? "number" : "name";
  // In GitHub Classroom's roster, it is whatever the teacher typed.
  if (squash(heading) === "identifier" && mostly(values, /^[^\d\s]+\s\D+$/)) return "name";
  // Beside a first name, `Naam` is the last one.
  if (role === "name")
    return headings.some((own) => roleOf(own) === "first") && !headings.some((own) => roleOf(own) === "last")
      ? "last"
      : "name";
  if (role !== "id") return role;
  if (squash(heading) === "id" && isFromCanvas(headings)) return "canvas";
  // Canvas's class roster has its own id under this heading, beside the school's.
  if (squash(heading) === "studentid" && headings.some((own) => squash(own) === "studentsisid"))
    return "canvas";
  // A footer may stand in this column.
  const ids = values.filter((text) => !text.includes(":"));
  return mostly(ids, MOODLE_PARTICIPANT) ? "none" : "number";
}

export function guessColumns({ header, rows }: Sheet): ColumnKind[] {
  const headings = header.cells.map(({ text }) => text);
  const valuesAt = (index: number): string[] =>
    rows.map((row) => unguarded(textAt(row, index))).filter(Boolean);
  // A gradebook has hundreds of columns, whose cells need no look.
  const isKnown = (heading: string): boolean =>
    roleOf(heading) !== undefined || NUMBER_HEADING.test(squash(heading)) || /mail/i.test(heading);
  const kinds = headings.map((heading, index) =>
    kindOf(heading, isKnown(heading) ? valuesAt(index) : [], headings),
  );
  return kinds.map((kind, index) => {
    if (kind !== "number" || !countsRows(headings[index]!, valuesAt(index))) return kind;
    const hasOther = kinds.some(
      (own, other) =>
        other !== index && ["number", "userName", "email"].includes(own) && valuesAt(other).length > 0,
    );
    // A list of `id,name` may well count from 1.
    return hasOther || isBareNumber(headings[index]!) ? "none" : kind;
  });
}

import { isGroupHeading, isMarkHeading, isMaximumHeading } from "../headings.ts";
import { type Column, constantIn, isMarkOrEmpty, type LayoutReader, valuesOf } from "../layout.ts";
import { decimalSignOf } from "../numbers.ts";
import { type Row, textAt } from "../sheet.ts";
import { oneOf } from "../words.ts";

export const isParticipantWord = oneOf("participant, participante, deelnemer, Teilnehmer/in, Teilnehmer");
const isStatusHeading = oneOf("status, statut, état, estado, stato");
const isYes = oneOf("yes, ja, oui, sí, sim, kyllä, tak, ano, igen, evet, da, да, так, ναι, はい, 是, 예");
const isNo = oneOf(
  "no, nee, nein, non, não, nej, nei, ei, nie, ne, nem, hayır, nu, нет, ні, όχι, いいえ, 否, 아니오",
);

/** Splits `Participant 101`. In some languages no space follows the word. */
export function readIdentifier(text: string): { word: string; id: string } | undefined {
  const [, word, id] = /^(\D{2,40})(\d+)$/.exec(text) ?? [];
  return word && id ? { word: word.trim(), id } : undefined;
}

/** The word that more than half of a column's cells have before a number. */
function identifierWord(rows: Row[], column: Column): string | undefined {
  const words = valuesOf(rows, column).map((value) => readIdentifier(value)?.word);
  const word = words.find(Boolean);
  return words.filter((other) => other === word).length * 2 > rows.length ? word : undefined;
}

/** Where a maximum would be, a scale of words has its choices, one on a line. */
function isWordScale(rows: Row[], column: Column): boolean {
  const values = new Set(valuesOf(rows, column));
  return values.size === 1 && [...values][0]!.includes("\n");
}

interface GradeColumns {
  grade: Column;
  limit?: Column;
}

/** In any language, the grade stands just before a column with the same maximum in every row. */
function findGrades(rows: Row[], columns: Column[]): GradeColumns[] {
  const isConstant = (column?: Column): boolean => !!column && constantIn(rows, column) !== undefined;
  const named = columns.filter(({ heading }) => isMarkHeading(heading));
  const namedLimit = columns.find(({ heading }) => isMaximumHeading(heading));
  if (named.length === 1 && namedLimit) return [{ grade: named[0]!, limit: namedLimit }];

  const pairs = columns.flatMap((grade, at) => {
    const limit = columns[at + 1];
    if (!limit || grade.role || limit.role) return [];
    if (isWordScale(rows, limit)) return [{ grade, limit }];
    // If everyone has the same grade, that looks like a maximum too. The real one then follows it.
    const isLimit = isConstant(limit) && !isConstant(columns[at + 2]);
    const values = valuesOf(rows, grade);
    return isLimit && values.filter(isMarkOrEmpty).length * 2 >= values.length ? [{ grade, limit }] : [];
  });
  if (named.length === 1) return [pairs.find(({ grade }) => grade === named[0]) ?? { grade: named[0]! }];
  // Moodle writes a maximum with decimals, which the number of a group does not have.
  const withDecimals = pairs.filter(({ limit }) => decimalSignOf(textAt(rows[0]!, limit.index)));
  return withDecimals.length > 0 ? withDecimals : pairs;
}

/** "Grade can be changed" is the first column after the grade that says yes or no in every row. */
function lockedRows(rows: Row[], columns: Column[], grade: Column | undefined): Set<Row> {
  const changeable =
    columns.find(({ heading }) => /^grade can be changed$/i.test(heading)) ??
    columns
      .slice((grade?.index ?? columns.length) + 1)
      .find((column) => valuesOf(rows, column).every((value) => isYes(value) || isNo(value)));
  return new Set(rows.filter((row) => isNo(textAt(row, changeable?.index))));
}

/** The name follows the identifier. Under blind marking the status does, which is the same for many. */
function withName(rows: Row[], columns: Column[], identifier: Column): Column[] {
  const next = columns[identifier.index + 1];
  if (!next || next.role || columns.some(({ role }) => role === "name" || role === "last")) return columns;
  const values = valuesOf(rows, next);
  const holdsNames =
    !isStatusHeading(next.heading) &&
    !isGroupHeading(next.heading) &&
    !values.some(isMarkOrEmpty) &&
    new Set(values).size * 2 > rows.length;
  return holdsNames ? columns.with(next.index, { ...next, role: "name" }) : columns;
}

function withEmail(rows: Row[], column: Column): Column {
  const holdsAddresses = valuesOf(rows, column).every((value) => /^[^\s@]+@[^\s@]+$/.test(value));
  return holdsAddresses && !column.role ? { ...column, role: "email" } : column;
}

export const readMoodle: LayoutReader = (sheet, plain) => {
  const known = plain.find((column) => isParticipantWord(identifierWord(sheet.rows, column) ?? ""));
  const identifier = known ?? plain.find(({ heading }) => heading !== "");
  const word = identifier && identifierWord(sheet.rows, identifier);
  if (!identifier || !word) return undefined;
  const rows = sheet.rows.filter((row) => readIdentifier(textAt(row, identifier.index))?.word === word);
  const described = withName(rows, plain, identifier)
    .map((column) => withEmail(rows, column))
    .with(identifier.index, { ...identifier, role: "id", idsOf: "moodle" });
  const grades = findGrades(rows, described);
  // A teacher's own ids, such as `s01` and `inf2301`, are a word and a number too.
  const isTeachersOwn = /^[a-z._-]+$|^[A-Z._-]+$/.test(word) || (identifier.role ?? "id") !== "id";
  if (!known && (isTeachersOwn || !grades.some(({ limit }) => limit))) return undefined;

  const columns = described.map((column): Column => {
    if (grades.some(({ limit }) => limit === column)) return { ...column, refusal: "holds the maximum" };
    const pair = grades.find(({ grade }) => grade === column);
    if (!pair) {
      const couldBeIt = grades.length === 0 && !column.role && valuesOf(rows, column).every(isMarkOrEmpty);
      return couldBeIt ? { ...column, forMarks: "possible" } : column;
    }
    if (pair.limit && isWordScale(rows, pair.limit)) {
      const refusal =
        "takes a word from a scale. Set the assignment's grade type to points, and export again";
      return { ...column, forMarks: "yes", refusal };
    }
    const maximum =
      pair.limit && (constantIn(rows, pair.limit) ?? [...new Set(valuesOf(rows, pair.limit))].join(" "));
    return { ...column, forMarks: "yes", maximum };
  });
  return { system: "moodle", columns, rows, locked: lockedRows(rows, columns, grades[0]?.grade) };
};

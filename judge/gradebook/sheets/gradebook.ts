import { InputError, type Place, showPlace } from "../../files/input-error.ts";
import type { Person } from "../person.ts";
import { chooseColumn } from "./choose-column.ts";
import { type CellEdit, editCells } from "./edit.ts";
import { entriesOf, type StudentRow } from "./entries.ts";
import { type Column, holdsNoMark, type SheetLayout, valuesOf } from "./layout.ts";
import { type Doubt, type RowMatch, matchPeople } from "./match.ts";
import { type DecimalSign, decimalSignOf, readNumber, scaled } from "./numbers.ts";
import { readSheet, type Row, type Sheet, type SheetFile, textAt } from "./sheet.ts";
import { recognise } from "./systems/recognise.ts";
import { listOf, oneLine, quote } from "./wording.ts";

export interface GradebookMark {
  person: Person;
  /** How a warning names the person. */
  label: string;
  /** The line of their row, if that is known already, as for the member of a group. */
  line?: number;
  /** Why no row may get this mark. */
  doubt?: string;
  isWaiting?: boolean;
  /** Undefined while work waits, and after an internal error. */
  earned: number | undefined;
  possible: number;
}

export interface GradebookOptions {
  column?: string;
  outOf?: number;
  /** The name of the exercise or course. */
  title?: string;
}

export interface FilledGradebook {
  bytes: Buffer;
  /** The heading of the column that got the marks. */
  column: string;
  /** How many rows now hold our mark. */
  filled: number;
  warnings: string[];
}

const GROUP_ADVICE = 'the sheet needs a column "Group" that names each member\'s group';

const DOUBTS: Record<Doubt, (rows: string) => string> = {
  "no row": () => "no row has their id or name",
  anonymous: () => "the download is anonymous. Download it again once Canvas shows the names",
  group: () => `this is group work, so ${GROUP_ADVICE}`,
  "nameless row": (rows) =>
    `${rows} has no name, so the number may be a group's. Use a sheet with names, or one with a column "Group"`,
  "several rows": (rows) => `they fit more than one row: ${rows}`,
  "several people": (rows) => `someone else who handed in also fits ${rows}`,
  "another name": (rows) => `their id is that of ${rows}, which is another name`,
  "another id": (rows) => `${rows} has their name, but another id`,
  accents: (rows) => `if accents were lost, they could be ${rows}`,
};

/** Blackboard shows this for a new attempt, with the earlier attempt's mark. */
const AWAITING_WITH_MARK = /^(?:needs grading|in progress) ?\((.*)\)$/i;

function showEntry({ label, row }: StudentRow): string {
  return `${quote(label)} (line ${row.line})`;
}

/** What full marks are written as. Undefined for the plan's own points. */
function scaleOf({ heading, maximum }: Column, outOf: number | undefined, place: Place): number | undefined {
  if (outOf !== undefined) {
    if (outOf > 0 && Number.isFinite(outOf)) return outOf;
    throw new InputError({ file: "--out-of" }, "this must be a number above 0");
  }
  if (!maximum) return undefined;
  const scale = readNumber(maximum);
  if (scale) return scale;
  const reason = `the scale of ${quote(heading)} is ${quote(maximum)}, which is no number of points above 0`;
  throw new InputError(place, `${reason}. Say with --out-of what full marks should be`);
}

/** As the sheet's numbers have it, the chosen column's first. Semicolons are used where commas are taken. */
function decimalSign({ separator }: Sheet, { columns, rows }: SheetLayout, chosen: Column): DecimalSign {
  for (const column of [chosen, ...columns.filter(({ forMarks }) => forMarks)]) {
    const texts = [...valuesOf(rows, column), column.maximum ?? ""];
    const sign = texts.map(decimalSignOf).find(Boolean);
    if (sign) return sign;
  }
  return separator === ";" ? "," : ".";
}

/** Why the cell of a row that is surely this person's must stay as it is. */
function obstacle(sheet: Sheet, layout: SheetLayout, row: Row, held: string): string | undefined {
  if (layout.locked?.has(row)) return "Moodle says that their grade cannot be changed";
  if (row.cells.slice(sheet.header.cells.length).some(({ text }) => text.trim() !== "")) {
    return "their row has more cells than there are headings, so its columns may have shifted";
  }
  if (holdsNoMark(held) || readNumber(held) !== undefined) return undefined;
  return `their cell says ${quote(held)}. Empty it if it should get the mark`;
}

function missedRows(entries: StudentRow[], matches: RowMatch[], { dummies }: SheetLayout): StudentRow[] {
  const mentioned = new Set(matches.flatMap((match) => match.entries));
  return entries.filter((entry) => !mentioned.has(entry) && !dummies?.has(entry.row));
}

function rowsOf(marks: GradebookMark[], entries: StudentRow[], layout: SheetLayout): RowMatch[] {
  const onLine = new Map(entries.map((entry) => [entry.row.line, entry]));
  const people = marks.flatMap(({ person, line }) => (line === undefined ? [person] : []));
  const found = matchPeople(people, entries, layout).values();
  return marks.map(({ line }) =>
    line === undefined ? found.next().value! : { entries: [onLine.get(line)!] },
  );
}

/** The teacher's sheet with the marks in one column. With no marks, it only checks the sheet and options. */
export function fillGradebook(
  { bytes, file }: SheetFile,
  marks: GradebookMark[],
  options: GradebookOptions = {},
): FilledGradebook {
  const sheet = readSheet(bytes, file);
  const layout = recognise(sheet);
  const headerPlace = { file, line: sheet.header.line };
  const column = chooseColumn(layout.columns, options, headerPlace);
  const scale = scaleOf(column, options.outOf, headerPlace);
  const maximum = readNumber(column.maximum ?? "") || Infinity;
  const sign = decimalSign(sheet, layout, column);
  const entries = entriesOf(layout);
  const matches = rowsOf(marks, entries, layout);

  const edits: CellEdit[] = [];
  const warnings: string[] = [];
  let filled = 0;
  for (const [at, { person, label, earned, possible, isWaiting, doubt: given }] of marks.entries()) {
    const { entries: found, doubt, isRenamed } = matches[at]!;
    const row = (given ?? doubt) ? undefined : found[0]!.row;
    const warn = (text: string): void =>
      void warnings.push(`${showPlace({ file, line: row?.line })}: ${text}`);
    const skip = (reason: string): void => warn(`no mark for ${oneLine(label)}: ${reason}`);
    if (!row) {
      skip(given ?? DOUBTS[doubt!](listOf(found.map(showEntry))));
      continue;
    }
    if (isRenamed && person.system === "canvas") {
      const text = `${oneLine(label)} is taken for the work of ${quote(found[0]!.label)} alone`;
      warn(`${text}. If it is a group's, ${GROUP_ADVICE}`);
    }
    const held = textAt(row, column.index).replace(AWAITING_WITH_MARK, "$1");
    const reason = obstacle(sheet, layout, row, held);
    if (reason) skip(reason);
    else if (earned === undefined) {
      skip(
        `${isWaiting ? "their work still waits to be marked" : "grading ended in an internal error"}${holdsNoMark(held) ? "" : `. The earlier ${held} stays`}`,
      );
    } else if (possible <= 0 && scale !== undefined) skip("there were no points to earn");
    else {
      const full = scaled(earned, possible, scale ?? possible);
      // Moodle skips a mark above its maximum, so a bonus would cost the whole mark.
      const isCapped = layout.system === "moodle" && scale === maximum && full > maximum;
      const mark = isCapped ? maximum : full;
      const text = String(mark).replace(".", sign);
      filled++;
      if (readNumber(textAt(row, column.index)) !== mark) edits.push({ row, index: column.index, text });
      if (!holdsNoMark(held) && readNumber(held) !== mark)
        warn(`${oneLine(label)} had ${held}, and now has ${text}`);
      if (isCapped) warn(`${oneLine(label)} has ${text} in place of ${full}, since Moodle takes no more`);
      if (mark > maximum) {
        const fate = layout.system === "moodle" ? "Moodle will skip it" : "The system may refuse it";
        warn(`${oneLine(label)} has ${text}, above the sheet's maximum of ${column.maximum}. ${fate}`);
      }
    }
  }
  if (layout.system && scale === undefined && filled > 0) {
    const text = `the sheet gives no maximum for ${quote(column.heading)}, so the marks are the plan's own points`;
    warnings.push(`${file}: ${text}. Use --out-of for another scale`);
  }
  const isUnknown = matches.some(({ doubt }) => doubt === "no row" || doubt === "another name");
  if (isUnknown && filled === 0 && marks[0]!.person.system)
    warnings.push(`${file}: if this is group work, ${GROUP_ADVICE}`);
  const missed = missedRows(entries, matches, layout).map(showEntry);
  if (missed.length > 0) {
    warnings.push(
      `${file}: no work was found for ${listOf(missed, Infinity)}. Their cells stay as they were`,
    );
  }
  return { bytes: editCells(bytes, sheet.separator, edits), column: column.heading, filled, warnings };
}

import { InputError, type Place } from "../../files/input-error.ts";
import type { Column } from "./layout.ts";
import { listOf, quote } from "./wording.ts";
import { caseless, loosely } from "./words.ts";

const MAX_LISTED = 100;

function headingsOf(columns: Column[]): string {
  return listOf(
    columns.map(({ heading }) => quote(heading)),
    MAX_LISTED,
  );
}

/** The columns that fit the strictest reading of `wanted` that any column fits. */
function columnsNamed(columns: Column[], wanted: string): Column[] {
  const inForm = (form: (text: string) => string): Column[] =>
    columns.filter(({ heading, title }) => form(wanted) && [heading, title].map(form).includes(form(wanted)));
  const exact = columns.filter(({ heading }) => heading !== "" && heading === wanted);
  return [exact, inForm(caseless), inForm(loosely)].find((found) => found.length > 0) ?? [];
}

/** A title settles it only if it is one column's whole name, and no part of another's. */
function columnTitled(candidates: Column[], title: string): Column | undefined {
  const words = loosely(title);
  const [first, second] = candidates.filter((column) => ` ${loosely(column.title)} `.includes(` ${words} `));
  return words && first && !second && loosely(first.title) === words ? first : undefined;
}

function find(columns: Column[], wanted: string | undefined, title: string, place: Place): Column {
  const candidates = columns.filter(({ forMarks }) => forMarks);
  const offer =
    candidates.length > 0
      ? `The marks could go in ${headingsOf(candidates)}`
      : `The sheet has ${headingsOf(columns.filter(({ heading }) => heading))}`;

  if (wanted !== undefined) {
    const found = columnsNamed(columns, wanted.trim());
    const [first] = found;
    if (!first) throw new InputError(place, `no column is called ${quote(wanted)}. ${offer}`);
    if (found.length > 1) {
      const mend = found.every(({ heading }) => heading === first.heading) ? "Rename one" : "Give it in full";
      throw new InputError(place, `--column ${quote(wanted)} fits ${headingsOf(found)}. ${mend}`);
    }
    if (first.role) throw new InputError(place, `${quote(first.heading)} holds names or ids. ${offer}`);
    return first;
  }

  const sure = candidates.filter(({ forMarks }) => forMarks === "yes");
  const chosen = candidates.length === 1 && sure[0] ? sure[0] : columnTitled(candidates, title);
  if (chosen) return chosen;
  if (candidates.length > 0)
    throw new InputError(place, `name the column for the marks with --column. ${offer}`);
  throw new InputError(place, `no column is for marks. Add one, or name one with --column. ${offer}`);
}

/** The column that gets the marks. Throws rather than guess. */
export function chooseColumn(
  columns: Column[],
  options: { column?: string; title?: string },
  place: Place,
): Column {
  const column = find(columns, options.column, options.title ?? "", place);
  if (column.refusal) throw new InputError(place, `the column ${quote(column.heading)} ${column.refusal}`);
  return column;
}

// A group's name in a sheet, and what a download makes of it.
import type { LearningSystem, Person } from "../person.ts";
import type { StudentRow } from "./entries.ts";
import { isGroupHeading } from "./headings.ts";
import { unguarded } from "./keys.ts";
import type { Column, SheetLayout } from "./layout.ts";
import { textAt } from "./sheet.ts";
import { wordsOf } from "./words.ts";

const spaced = (text: string): string => text.normalize().replace(/\s+/g, " ").trim();
const plainWords = (text: string): string => wordsOf(text).join(" ") || text;

export function groupIn({ row }: StudentRow, column: Column): string {
  return unguarded(textAt(row, column.index));
}

/** The columns that may say who is in which group. In any language, Moodle's is before the grade or the marker. */
export function groupColumns({ system, columns }: SheetLayout): Column[] {
  const headed = columns.filter(({ heading, role }) => !role && isGroupHeading(heading));
  const grade = columns.findIndex(({ forMarks }) => forMarks === "yes");
  if (headed.length > 0 || system !== "moodle" || grade < 0) return headed;
  return columns.slice(Math.max(grade - 2, 0), grade).filter(({ role }) => !role);
}

/** How a system writes a group's name in the names of files. Only what it drops is dropped: `1.1` is not `11`. */
export function spellingsOf(group: string, system: LearningSystem | undefined): string[] {
  if (group === "") return [];
  if (system === "moodle") {
    // Since 4.1 it first escapes the name for HTML.
    const escaped = group.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    return [group, escaped].map((text) => spaced(text.replaceAll("_", " ").replace(/[&<>"`|':\\/]/g, "")));
  }
  if (system !== "canvas") return [plainWords(group)];
  return [group, group.replace(/_(\d+)_/g, "$1")].map((text) =>
    spaced(text)
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}_]/gu, ""),
  );
}

/** What in the name of a hand-in may be a group's name, in the form that `spellingsOf` gives. */
export function groupNamesOf({ name, system }: Person): string[] {
  if (system === "moodle" || system === "canvas") return [spaced(name)];
  // Brightspace adds the member who uploaded it.
  const group = system === "brightspace" ? /^(.+) - /.exec(name)?.[1] : undefined;
  return [name, ...(group ? [group] : [])].map(plainWords);
}

import { InputError } from "../files/input-error.ts";
import { readSheet } from "../gradebook/sheets/sheet.ts";

/** Each student's cells that hold points, by heading. A sheet that cannot be read has nobody to compare. */
function marksIn(bytes: Buffer | undefined): Map<string, Map<string, string>> {
  try {
    const { header, rows: lines } = readSheet(bytes ?? Buffer.alloc(0), "grades.csv");
    const [headings = [], ...rows] = [header, ...lines].map(({ cells }) => cells.map(({ text }) => text));
    const cellsOf = (row: string[]): Map<string, string> =>
      new Map(headings.map((heading, index) => [heading, (row[index] ?? "").replace(",", ".")]));
    return new Map(rows.map((row) => [row[0]!, cellsOf(row)]));
  } catch (error) {
    if (error instanceof InputError) return new Map();
    throw error;
  }
}

/** A line for each student whose mark differs between two versions of `grades.csv`. `exercises` are a course's columns. */
export function changedMarks(before: Buffer | undefined, after: Buffer, exercises: string[]): string[] {
  const earlier = marksIn(before);
  return [...marksIn(after)].flatMap(([name, now]) => {
    const then = earlier.get(name);
    if (!then?.has("earned")) return [];
    const differs = (heading: string): boolean => then.has(heading) && then.get(heading) !== now.get(heading);
    const moves = exercises
      .filter(differs)
      .map((id) => `${id}: ${then.get(id) || "none"} → ${now.get(id) || "none"}`);
    if (!differs("earned") && !differs("possible") && moves.length === 0) return [];
    const markIn = (cells: Map<string, string>): string =>
      cells.get("earned") ? `${cells.get("earned")}/${cells.get("possible")}` : "none";
    return [`${name}: ${markIn(then)} → ${markIn(now)}${moves.length > 0 ? ` (${moves.join(", ")})` : ""}`];
  });
}

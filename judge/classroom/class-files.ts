import { type GradeRow, renderGrades } from "../gradebook/grades.ts";
import { type GradebookMark, fillGradebook } from "../gradebook/sheets/gradebook.ts";
import type { SheetFile } from "../gradebook/sheets/sheet.ts";
import { COURSE_WORDS } from "../gradebook/words.ts";
import { excerpt } from "../value/show.ts";
import type { Assignment } from "./assignment.ts";
import type { BatchContext } from "./batch.ts";
import { feedbackZip } from "./feedback-zip.ts";
import type { Marked } from "./marked.ts";
import { similarityFiles } from "./similar.ts";
import { type PageOptions, hrefTo, staffPages } from "./staff-pages.ts";
import { fileStem } from "./student.ts";

export interface Gradebook {
  sheet: SheetFile;
  column?: string;
  outOf?: number;
}

interface ClassFileOptions extends Omit<PageOptions, "links"> {
  isDownload: boolean;
  gradebook?: Gradebook;
  similarity?: boolean;
}

export interface ClassFiles {
  files: Map<string, string | Buffer>;
  filled?: ReturnType<typeof fillGradebook>;
}

/** With nobody marked, this only checks the sheet. */
export function filledIn(
  { sheet, column, outOf }: Gradebook,
  marked: Marked[],
  { title }: Assignment,
): ReturnType<typeof fillGradebook> {
  const pointsOf = ({ name, total }: GradeRow): Omit<GradebookMark, "person"> => ({
    label: name,
    earned: total.earned,
    possible: total.possible,
    isWaiting: total.status === "waiting",
  });
  const marks = marked.flatMap(
    (own): GradebookMark[] =>
      own.members?.map((row) => ({ ...pointsOf(row), person: row.member.person, line: row.member.line })) ?? [
        { ...pointsOf(own), person: own.student.person, doubt: own.student.doubt },
      ],
  );
  return fillGradebook(sheet, marks, { column, outOf, title });
}

/** The files that are about the whole class. */
export async function classFiles(
  marked: Marked[],
  batch: BatchContext,
  { isDownload, gradebook, similarity, shard, warnings }: ClassFileOptions,
): Promise<ClassFiles> {
  const { assignment, results, language } = batch;
  const { isCourse, parts } = assignment;
  const columns = isCourse
    ? parts.map(({ id }) => id)
    : parts[0]!.exercise.plan.tabs.map(({ name }) => excerpt(name, 200));
  const rows = marked.flatMap((own): GradeRow[] => own.members ?? [own]);
  const files: ClassFiles["files"] = new Map([["grades.csv", renderGrades(columns, rows, isDownload)]]);
  const filled = gradebook && filledIn(gradebook, marked, assignment);
  if (filled) files.set("gradebook.csv", filled.bytes);
  const zip = await feedbackZip(
    marked.map(({ student }) => student),
    results,
  );
  if (zip) files.set("feedback.zip", zip);

  const links = [...files.keys()].map((name) => ({ text: name, href: name }));
  for (const { member, name, page } of marked.flatMap(({ members }) => members ?? [])) {
    if (page === undefined) continue;
    const file = `feedback/members/${fileStem(member)}.html`;
    files.set(file, page);
    links.push({ text: name, href: hrefTo(file) });
  }
  if (similarity) links.push({ text: COURSE_WORDS[language].similarity, href: "similarity.html" });
  const pages = staffPages(marked, batch, {
    shard,
    links,
    warnings: [...warnings, ...(filled?.warnings ?? [])],
  });
  for (const [name, text] of [...pages, ...(similarity ? await similarityFiles(marked, batch) : [])])
    files.set(name, text);
  return { files, filled };
}

import { scoresheet } from "../../../gradebook/scoresheet.ts";
import type { FilledGradebook } from "../../../gradebook/sheets/gradebook.ts";
import { type Content, markup } from "../../../report/html/markup.ts";
import { overviewAt, personAt, workAt } from "../../http/addresses.ts";
import { type Entry, titleOf } from "../../catalogue/catalogue.ts";
import { parameter } from "../../http/input.ts";
import type { Page, CourseContext } from "../../http/route.ts";
import type { Student } from "../../models/histories.ts";
import type { Standing } from "../../models/standing.ts";
import type { Trouble } from "../../models/queue-status.ts";
import { button, form, input, select } from "../../layout/forms.ts";
import { type Paged, pageLinks, searchForm } from "../../layout/paging.ts";
import { download, empty, link, live } from "../../layout/parts.ts";
import { troubleNotes } from "../exercises/page.ts";

export const SHEET_FILES = ".csv,.tsv,.txt,.xls";

function seriesOptions({ site, words }: CourseContext): [string, string][] {
  return [
    ["", words.marks.wholeCourse],
    ...site.catalogue.course.series.map(({ title }, index): [string, string] => [
      `series ${index + 1}`,
      title,
    ]),
  ];
}

interface Sheet {
  entries: Entry[];
  rows: [Student, Standing[]][];
  solved: number[];
  paged: Paged<unknown>;
  classSize: number;
  trouble: Trouble;
}

export function scoresheetPage(
  visit: CourseContext,
  { entries, rows, solved, paged, classSize, trouble }: Sheet,
): Page {
  const { words, language } = visit;
  const columns = entries.map((entry, index) => ({
    title: titleOf(entry, language),
    href: overviewAt(entry.id),
    possible: entry.possible,
    solved: solved[index]!,
  }));
  const lines = rows.map(([{ key, label }, standings]) => ({
    name: label,
    href: personAt(key),
    marks: standings.map(({ mark, attempts }) => ({
      ...mark,
      isLate: attempts.length > 0 && mark.status === "not submitted",
    })),
    hrefOf: (index: number) => workAt(key, entries[index]!.id),
  }));
  const sheet: Content =
    classSize === 0
      ? empty(words.people.nobody, link("/staff/people", words.course.addStudents, "button primary"))
      : rows.length === 0
        ? empty(words.people.noMatch)
        : [scoresheet(columns, lines, language), pageLinks(visit, paged)];
  const body = markup`
    <header class="heading"><h1>${words.menu.scoresheet}</h1>${classSize > 0 && searchForm(visit, select("scope", words.marks.scope, seriesOptions(visit), parameter(visit, "scope")))}</header>
    ${live("sheet", [markup`<div>${troubleNotes(visit, trouble)}</div>`, sheet])}`;
  return { title: words.menu.scoresheet, section: "scoresheet", isWide: entries.length > 7, body };
}

export function marksPage(visit: CourseContext, trouble: Trouble): Page {
  const {
    site,
    language,
    words: { marks, menu, download: downloading },
  } = visit;
  const scopes = [
    ...seriesOptions(visit),
    ...site.catalogue.entries.map((entry): [string, string] => [
      `exercise ${entry.id}`,
      `${entry.series.title}: ${titleOf(entry, language)}`,
    ]),
  ];
  const fields = [
    markup`<p>${marks.gradebookHelp}</p>`,
    input("sheet", marks.sheet, { type: "file", accept: SHEET_FILES }),
    select("scope", marks.scope, scopes),
    input("column", marks.column, { isOptional: true, help: marks.columnHelp }),
    input("out-of", marks.outOf, { isOptional: true, help: marks.outOfHelp }),
  ];
  const body = markup`
    <h1>${menu.marks}</h1><p class="soft">${marks.rule}</p>
    ${live("trouble", [troubleNotes(visit, trouble), trouble.waiting + trouble.faults > 0 && markup`<p class="note warning">${marks.blanks}</p>`])}
    <h2>${marks.gradebook}</h2>
    <div class="card">${form("/staff/gradebook", fields, button(marks.fill, "primary"), { hasFile: true })}</div>
    <h2>${marks.all}</h2>
    <div class="card next"><p>${marks.allHelp}</p>${link("/staff/grades.csv", downloading("grades.csv"), "button")}</div>`;
  return { title: menu.marks, section: "marks", body };
}

export function gradebookPage({ words }: CourseContext, { bytes, column, filled, warnings }: FilledGradebook): Page {
  const { marks } = words;
  const body = markup`
    <p class="eyebrow">${link("/staff/marks", words.menu.marks)}</p><h1>${marks.gradebook}</h1>
    <div class="card next"><p>${marks.filled(filled, column)}</p>${download("gradebook.csv", bytes, words.download("gradebook.csv"))}</div>
    ${warnings.map((text) => markup`<p class="note warning">${text}</p>`)}`;
  return { title: marks.gradebook, section: "marks", body };
}

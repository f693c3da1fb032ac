import type { FilledGradebook } from "../../../gradebook/sheets/gradebook.ts";
import { type Content, htmlOf, markup } from "../../../report/html/markup.ts";
import { at } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { parameter } from "../../http/input.ts";
import type { SitePage } from "../../http/route.ts";
import { button, form, input, sheetField } from "../../layout/forms.ts";
import { filterForm, groupField } from "../../layout/paging.ts";
import { download, link, live } from "../../layout/parts.ts";
import { scopeField } from "../../layout/scope.ts";

export function exportPage(context: CourseContext, groups: string[], queue: Content): SitePage {
  const { marks, menu, download: downloading } = context.words;
  const group = parameter(context, "group");
  const fields = [
    markup`<p>${marks.gradebookHelp}</p>`,
    sheetField(marks.sheet),
    scopeField(context),
    input("column", marks.column, { isOptional: true, help: marks.columnHelp }),
    input("out-of", marks.outOf, { isOptional: true, help: marks.outOfHelp }),
  ];
  const body = markup`
    <header class="heading"><h1>${menu.marks}</h1>${filterForm(context, [groupField(context, groups)])}</header>
    <p class="soft">${marks.rule}</p>
    ${live("queue", [queue, htmlOf(queue) !== "" && markup`<p class="note warning">${marks.blanks}</p>`])}
    <h2>${marks.gradebook}</h2>
    <div class="card">${form(at(context, "/staff/gradebook", { group }), fields, button(marks.fill, "primary"), { hasFile: true })}</div>
    <h2>${marks.all}</h2>
    <div class="card next"><p>${marks.allHelp}</p>${link(at(context, "/staff/grades.csv", { group }), downloading("grades.csv"), "button")}</div>`;
  return { title: menu.marks, section: "marks", body };
}

export function gradebookPage(
  context: CourseContext,
  { bytes, column, filled, warnings }: FilledGradebook,
): SitePage {
  const { marks, menu, download: downloading } = context.words;
  const body = markup`
    <p class="eyebrow">${link(at(context, "/staff/marks"), menu.marks)}</p><h1>${marks.gradebook}</h1>
    <div class="card next"><p>${marks.filled(filled, column)}</p>${download("gradebook.csv", bytes, downloading("gradebook.csv"))}</div>
    ${warnings.map((text) => markup`<p class="note warning">${text}</p>`)}`;
  return { title: marks.gradebook, section: "marks", body };
}

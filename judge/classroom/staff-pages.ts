import { tabsOf } from "../engine/report/assemble.ts";
import { byName } from "../gradebook/overview/by-name.ts";
import { Overview, extractOf } from "../gradebook/overview/overview.ts";
import { type OverviewOptions, linkList, notices, renderOverview } from "../gradebook/overview/page.ts";
import { OVERVIEW_WORDS } from "../gradebook/overview/words.ts";
import { SCORESHEET_STYLE, scoresheet } from "../gradebook/scoresheet.ts";
import { MESSAGES } from "../messages/catalogue.ts";
import { manualItemsOf } from "../plan/manual.ts";
import { markup } from "../report/html/markup.ts";
import { page } from "../report/html/page.ts";
import type { BatchContext } from "./batch.ts";
import type { Marked } from "./marked.ts";
import { keyOf, pageOf } from "./results.ts";
import type { Student } from "./student.ts";
import { anchorOf } from "./student-page.ts";

export type PageOptions = Pick<OverviewOptions, "warnings" | "shard" | "links">;

export function hrefTo(file: string): string {
  return file.split("/").map(encodeURIComponent).join("/");
}

export function hrefOf(student: Student): string {
  return hrefTo(pageOf(student));
}

const overviewFile = (index: number): string => `overview-${index + 1}.html`;

/** Reads the reports back one at a time and in the roster's order, so that the page does not depend on who finished first. */
function overviewOf(
  index: number,
  marked: Marked[],
  { assignment, results, language }: BatchContext,
): Overview {
  const part = assignment.parts[index]!;
  const overview = new Overview(tabsOf(part.exercise.plan, undefined, undefined, MESSAGES[language]));
  for (const { student, marks } of marked) {
    const report = results.report(keyOf(student, part));
    const { isAdjusted, earned = 0, possible } = marks[index]!;
    if (!report) continue;
    // The teacher's points are on the course's scale, and the overview shows the plan's.
    const onPlansScale =
      possible === report.score.possible
        ? earned
        : Math.round((100 * earned * report.score.possible) / (possible || 1)) / 100;
    const href = hrefOf(student) + (assignment.isCourse ? `#${anchorOf(index)}` : "");
    const whole = manualItemsOf(part.exercise.plan).length > 0 ? marks[index] : undefined;
    overview.add(
      { name: student.name, href },
      extractOf(report),
      isAdjusted ? onPlansScale : undefined,
      whole,
    );
  }
  return overview;
}

function courseIndex(
  marked: Marked[],
  { assignment: { title, parts }, language }: BatchContext,
  { warnings, shard, links }: PageOptions,
): string {
  const words = OVERVIEW_WORDS[language];
  const columns = parts.map((part, index) => ({
    ...part,
    href: overviewFile(index),
    solved: marked.filter(({ marks }) => marks[index]!.status === "correct").length,
  }));
  const rows = marked.map(({ student, marks }) => ({
    name: student.name,
    href: hrefOf(student),
    marks,
    hrefOf: (index: number) => `${hrefOf(student)}#${anchorOf(index)}`,
  }));
  const body = markup`
    <p class="eyebrow">${words.overview}</p>
    <h1>${title}</h1>
    ${linkList(links)}
    ${notices({ warnings, shard }, words)}
    ${scoresheet(columns, rows.sort(byName(language)), language)}`;
  return page(language, `${title}: ${words.overview}`, body, SCORESHEET_STYLE);
}

/** `index.html`, and for a course a page per exercise behind it. */
export function staffPages(
  marked: Marked[],
  batch: BatchContext,
  options: PageOptions,
): [name: string, html: string][] {
  const { assignment, language } = batch;
  if (!assignment.isCourse)
    return [
      [
        "index.html",
        renderOverview(overviewOf(0, marked, batch), { ...options, title: assignment.title, language }),
      ],
    ];
  const back = {
    warnings: [],
    shard: options.shard,
    links: [{ text: assignment.title, href: "index.html" }],
    language,
  };
  return [
    ["index.html", courseIndex(marked, batch, options)],
    ...assignment.parts.map(({ title }, index): [string, string] => [
      overviewFile(index),
      renderOverview(overviewOf(index, marked, batch), { ...back, title }),
    ]),
  ];
}

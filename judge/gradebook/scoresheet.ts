import type { Language } from "../messages/catalogue.ts";
import { type Markup, markup } from "../report/html/markup.ts";
import { sumOfPoints } from "../report/report.ts";
import { type Mark, totalOf } from "./marks.ts";
import { COURSE_WORDS, pointsText, statusText } from "./words.ts";

export const SCORESHEET_STYLE = `
.scoresheet{overflow:auto;max-height:80vh;padding:0}.scoresheet table{border-collapse:separate;border-spacing:0}
.scoresheet th,.scoresheet td{background:var(--card);font-variant-numeric:tabular-nums;overflow-wrap:normal}
.scoresheet td{text-align:right;white-space:nowrap}.scoresheet td a{color:inherit;text-decoration:none;display:block}.scoresheet td a:hover{text-decoration:underline}
.scoresheet thead th{position:sticky;top:0;z-index:1;vertical-align:bottom;text-align:right;min-width:4.5rem}.scoresheet thead small{display:block;font-weight:400}
.scoresheet tr>:first-child{position:sticky;left:0;min-width:8rem;text-align:left}.scoresheet thead tr>:first-child{z-index:2}
.scoresheet .full{background:var(--good-wash)}.scoresheet .some{background:var(--warn-wash)}.scoresheet .zero{background:var(--bad-wash)}
.scoresheet .open{background:var(--well)}.scoresheet .none{color:var(--soft)}.scoresheet .sum{font-weight:700}.scoresheet tfoot>*>*{border:0;color:var(--soft);font-weight:400}
@media print{.scoresheet{overflow:visible;max-height:none}}
`;

interface SheetColumn {
  title: string;
  href: string;
  possible: number;
  /** By how many of the whole class, which may be more than the rows. */
  solved: number;
  /** Said under its title. */
  note?: string;
  /** The totals leave it out. */
  isUncounted?: boolean;
}

/** `isLate` says that there is work, all of which came too late to count. */
type SheetMark = Mark & { isLate?: boolean; isExtended?: boolean };

interface SheetRow {
  name: string;
  href: string;
  /** One for each column. */
  marks: SheetMark[];
  hrefOf: (column: number) => string;
}

function cellText({ status, earned, isAdjusted }: Mark, language: Language): string {
  const points = pointsText(earned, language);
  if (isAdjusted) return `${points}*`;
  return status === "correct" ? `✓ ${points}` : points;
}

function shadeOf({ status, earned, possible, isAdjusted }: Mark): string {
  // Work that waits for its mark has not failed.
  if (earned === undefined) return "open";
  if (status === "correct" || (isAdjusted && earned >= possible)) return "full";
  return earned > 0 ? "some" : "zero";
}

function cell(mark: SheetMark, href: string, language: Language): Markup {
  const { status, isAdjusted } = mark;
  const extended = mark.isExtended && "⁺";
  if (status === "not submitted" && !isAdjusted && mark.earned !== undefined)
    return markup`<td class="none"><a href="${href}">${mark.isLate ? COURSE_WORDS[language].late : "–"}${extended}</a></td>`;
  return markup`<td class="${shadeOf(mark)}"><a href="${href}" title="${statusText(mark, language)}">${cellText(mark, language)}${extended}</a></td>`;
}

/** Every student's mark for every exercise. It scrolls by itself, with its names and headings in view. */
export function scoresheet(columns: SheetColumn[], rows: SheetRow[], language: Language): Markup {
  const words = COURSE_WORDS[language];
  const counted = <T>(items: T[]): T[] => items.filter((_, index) => !columns[index]!.isUncounted);
  const possible = sumOfPoints(counted(columns).map((column) => column.possible));
  const line = ({ name, href, marks, hrefOf }: SheetRow): Markup => markup`
    <tr>
      <th scope="row"><a href="${href}">${name}</a></th>
      <td class="sum">${pointsText(totalOf(counted(marks)).earned, language)}</td>
      ${marks.map((mark, index) => cell(mark, hrefOf(index), language))}
    </tr>`;
  return markup`
    <div class="card scoresheet" role="region" tabindex="0" aria-label="${words.scoresheet}">
      <table>
        <thead>
          <tr>
            <th scope="col">${words.student}</th>
            <th scope="col">${words.total}<small>/ ${pointsText(possible, language)}</small></th>
            ${columns.map((column) => markup`<th scope="col"><a href="${column.href}">${column.title}</a><small>/ ${pointsText(column.possible, language)}</small>${column.note && markup`<small>${column.note}</small>`}</th>`)}
          </tr>
        </thead>
        <tbody>${rows.map(line)}</tbody>
        <tfoot><tr><th scope="row">${words.solvedBy}</th><td></td>${columns.map(({ solved }) => markup`<td>${solved}</td>`)}</tr></tfoot>
      </table>
    </div>
    <p class="soft">${words.legend}${rows.some(({ marks }) => marks.some(({ isExtended }) => isExtended)) && `, ⁺ ${words.extended}`}</p>`;
}

import { type Markup, markup } from "../../report/html/markup.ts";
import { bar } from "../../report/html/page.ts";
import { percentage } from "../../report/percentage.ts";
import { byName } from "./by-name.ts";
import type { OverviewContext } from "./context.ts";
import { type OverviewRow, hasMark, percentageOf, shareOf } from "./overview.ts";

const BANDS = ["0–19%", "20–39%", "40–59%", "60–79%", "80–99%", "100%"];

/** How the class did as a whole. */
export function figures(rows: OverviewRow[], { words }: OverviewContext): Markup {
  const marked = rows.filter(hasMark);
  const accepted = rows.filter(({ status }) => status === "correct").length;
  const total = marked.reduce((sum, row) => sum + shareOf(row), 0);
  const bands = BANDS.map((band, index) => {
    const count = marked.filter((row) => Math.floor(percentageOf(row) / 20) === index).length;
    return markup`<tr><th scope="row">${band}</th><td class="meter">${bar(count, marked.length)}</td><td class="number">${words.studentCount(count)}</td></tr>`;
  });
  return markup`
    <div class="figures">
      <dl class="card">
        <div><dt>${words.accepted}</dt><dd>${words.outOf(accepted, rows.length)}</dd></div>
        <div><dt>${words.mean}</dt><dd>${marked.length > 0 ? `${percentage(total, marked.length)}%` : "–"}</dd></div>
      </dl>
      <div class="card"><table class="spread" aria-label="${words.spread}">${bands.toReversed()}</table></div>
    </div>`;
}

function studentRow(row: OverviewRow, { words, messages }: OverviewContext): Markup {
  const { student, status, score, earnedBeforeAdjustment: before } = row;
  const { number } = messages.view;
  const verdict =
    status === "correct"
      ? markup`<span class="good">✓ ${messages.status[status]}</span>`
      : markup`<span class="bad">✗ ${messages.status[status]}</span>`;
  const adjustment = row.isWaiting
    ? messages.questions.waiting
    : before !== undefined &&
      (status === "internal error" ? words.adjusted : words.adjustedFrom(number(before)));
  return markup`
    <tr>
      <th scope="row"><a href="${student.href}">${student.name}</a></th>
      <td>${verdict}${adjustment && markup` <small>${adjustment}</small>`}</td>
      <td class="meter">${hasMark(row) && bar(shareOf(row), 1)}</td>
      <td class="number">${hasMark(row) ? number(score.earned) : "–"} / ${number(score.possible)}</td>
    </tr>`;
}

export function studentTable(rows: OverviewRow[], setting: OverviewContext): Markup {
  const { words, language } = setting;
  const compare = byName(language);
  return markup`
    <div class="card roll"><table>
      <thead><tr>
        <th scope="col">${words.student}</th><th scope="col">${words.status}</th>
        <td class="meter"></td><th scope="col" class="number">${words.score}</th>
      </tr></thead>
      <tbody>${rows.toSorted((a, b) => compare(a.student, b.student)).map((row) => studentRow(row, setting))}</tbody>
    </table></div>`;
}

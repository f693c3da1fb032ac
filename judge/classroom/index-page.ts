import { MESSAGES } from "../messages/catalogue.ts";
import { failedChecks } from "../report/digest.ts";
import { comparison } from "../report/html/case.ts";
import { type Markup, markup } from "../report/html/markup.ts";
import { bar, page } from "../report/html/page.ts";
import { percentage } from "../report/percentage.ts";
import { casesIn, isShown } from "../report/report.ts";
import { caseTitle } from "../report/text-case.ts";
import { type Group, type Overview, type Row, percentageOf, shareOf } from "./overview.ts";
import { nameOf } from "./results.ts";
import type { Student } from "./roster.ts";

const MAX_GROUPS = 40;
const MAX_OPEN_NAMES = 30;
const words = MESSAGES.en;

const students = (count: number): string => `${count} ${count === 1 ? "student" : "students"}`;

function link(student: Student): Markup {
  return markup`<a href="${nameOf("feedback", student).split("/").map(encodeURIComponent).join("/")}">${student.name}</a>`;
}

function meterRow(label: Markup | string, part: number, whole: number, figure: string | number): Markup {
  return markup`<tr><td>${label}</td><td class="meter">${bar(part, whole)}</td><td class="number">${figure}</td></tr>`;
}

function spread(rows: Row[]): Markup {
  const bands = ["0–19%", "20–39%", "40–59%", "60–79%", "80–99%", "100%"];
  const bandOf = (row: Row): number => Math.floor(percentageOf(row) / 20);
  const counts = bands.map((_, band) => rows.filter((row) => bandOf(row) === band).length);
  return markup`<table class="spread">${bands.map((band, index) => meterRow(band, counts[index]!, rows.length, students(counts[index]!))).reverse()}</table>`;
}

function groupCard({ tab, cause, example, students: members }: Group): Markup {
  const names = markup`<ul class="names">${members.map((student) => markup`<li>${link(student)}</li>`)}</ul>`;
  const what = cause
    ? members.length === 1
      ? "gets this feedback"
      : "get this feedback"
    : members.length === 1
      ? "gives this answer"
      : "give the same wrong answer";
  return markup`
    <article class="card">
      <h3>${students(members.length)} ${what}${tab && ` in ${tab}`}</h3>
      ${cause && markup`<p class="note">${cause}</p>`}
      ${example && markup`<p><code>${caseTitle(example, 300)}</code></p>`}
      ${
        example &&
        failedChecks(example)
          .filter(({ expected, actual }) => expected && actual)
          .map((check) => comparison(check, words, "given"))
      }
      ${members.length > MAX_OPEN_NAMES ? markup`<details><summary>Show them</summary>${names}</details>` : names}
    </article>`;
}

function passRates({ blank, passes }: Overview, graded: number): Markup[] {
  return blank.map((tab, tabIndex) => {
    const cases = casesIn([tab]).filter(isShown);
    const counts = passes[tabIndex]!;
    const share = (count: number): string => `${percentage(count, graded)}%`;
    const rows = cases.map((own, index) =>
      meterRow(
        markup`<code>${caseTitle(own, 140)}</code>${own.hidden && markup` <span class="soft">hidden</span>`}`,
        counts[index]!,
        graded,
        share(counts[index]!),
      ),
    );
    const summary = markup`<b>${tab.name}</b> <span class="soft">${share(Math.min(...counts))} pass its hardest case</span>`;
    return markup`<details class="card"><summary>${summary}</summary><table>${rows}</table></details>`;
  });
}

function studentRow(row: Row): Markup {
  const { student, status, score } = row;
  const verdict =
    status === "correct"
      ? markup`<span class="good">✓ ${words.status[status]}</span>`
      : markup`<span class="bad">✗ ${words.status[status]}</span>`;
  return markup`<tr><td>${link(student)}</td><td>${verdict}</td><td class="number">${status === "internal error" ? "–" : score.earned} / ${score.possible}</td></tr>`;
}

/** The teacher's page. It shows hidden cases, so it is not for students. */
export function renderIndex(overview: Overview, title: string, warnings: string[]): string {
  const graded = overview.rows.filter(({ status }) => status !== "internal error");
  const accepted = graded.filter(({ status }) => status === "correct").length;
  const mean = percentage(
    graded.reduce((sum, row) => sum + shareOf(row), 0),
    graded.length,
  );
  const groups = overview.largestGroups();
  const body = markup`
    <h1>${title}</h1>
    <p class="score">${accepted} of ${students(overview.rows.length)} accepted. Mean score: ${mean}%</p>
    <p class="soft">For staff only: this page shows hidden cases. <a href="grades.csv">grades.csv</a> has the grades.</p>
    ${warnings.map((warning) => markup`<p class="note warning">${warning}</p>`)}
    <h2>Scores</h2>
    ${spread(graded)}
    ${groups.length > 0 && markup`<h2>Common mistakes</h2>`}
    ${groups.slice(0, MAX_GROUPS).map(groupCard)}
    ${groups.length > MAX_GROUPS && markup`<p class="soft">Smaller groups are not shown.</p>`}
    <h2>Pass rate of each case</h2>
    ${passRates(overview, graded.length)}
    <h2>Students</h2>
    <table>
      <tr><th scope="col">Student</th><th scope="col">Status</th><th scope="col" class="number">Score</th></tr>
      ${overview.rows.map(studentRow)}
    </table>`;
  return page("en", title, body);
}

import { showPlace } from "../../../files/input-error.ts";
import type { Overview } from "../../../gradebook/overview/overview.ts";
import { overviewBody } from "../../../gradebook/overview/page.ts";
import { COURSE_WORDS } from "../../../gradebook/words.ts";
import { type Content, type Markup, markup } from "../../../report/html/markup.ts";
import { bar, fold } from "../../../report/html/page.ts";
import type { Similarity } from "../../../similarity/find.ts";
import { similarityBody } from "../../../similarity/page.ts";
import { at, exerciseAt, overviewAt, workAt } from "../../http/addresses.ts";
import { type Entry, isUsable, titleOf } from "../../catalogue/catalogue.ts";
import type { FolderProblem } from "../../catalogue/problem.ts";
import type { Page, CourseContext } from "../../http/route.ts";
import type { Student } from "../../models/histories.ts";
import type { Progress, Regrade } from "../../models/regrades.ts";
import type { Trouble } from "../../models/queue-status.ts";
import { button, form } from "../../layout/forms.ts";
import { download, empty, link, live, moment, points, table, tag } from "../../layout/parts.ts";

const section = "exercises";

function problemCard(title: string, { text, quoted }: FolderProblem, consequence: string): Markup {
  return markup`
    <div class="card problem">
      <p class="kind bad">✗ ${title}</p><p><code>${text}</code></p>
      ${quoted && markup`<pre><code>${quoted.line} │ ${quoted.code}</code></pre>`}
      <p class="soft">${consequence}</p>
    </div>`;
}

function problemOf({ words: { exercises }, language }: CourseContext, entry: Entry): Content {
  return (
    entry.problem &&
    problemCard(
      exercises.isBroken(titleOf(entry, language)),
      entry.problem,
      isUsable(entry) ? exercises.lastGood : exercises.noGood,
    )
  );
}

export function troubleNotes(visit: CourseContext, { waiting, oldest, workers, faults, listed }: Trouble): Content {
  const { exercises } = visit.words;
  const items = listed.map(
    ({ id, user_key: user, exercise, name }) =>
      markup`<li>${link(workAt(user, exercise, { attempt: id }), `${name}: ${exercise}`)}</li>`,
  );
  return [
    waiting > 0 && markup`<p class="note">${exercises.waiting(waiting)} ${moment(visit, oldest!, true)}</p>`,
    workers === 0 && markup`<p class="note warning">${exercises.noWorkers}</p>`,
    faults > 0 &&
      markup`<div class="card problem"><p class="kind bad">✗ ${exercises.faults(faults)}</p><ul>${items}</ul>${form("/staff/retry", false, button(exercises.retry))}</div>`,
  ];
}

function regradeForm({ words: { exercises } }: CourseContext, { id }: Entry, outdated: number): Markup {
  return form(at("/staff/regrades", { exercise: id }), false, button(exercises.regrade(outdated)), {
    question: exercises.regradeQuestion,
  });
}

export function exercisesPage(
  visit: CourseContext,
  rows: { entry: Entry; tried: number; solved: number; outdated: number }[],
  trouble: Trouble,
): Page {
  const {
    site: { catalogue, hasWeakSandbox },
    words: { exercises, menu },
    language,
  } = visit;
  const warnings = [
    ...catalogue.course.warnings.map(({ place, text }) => `${showPlace(place)}: ${text}`),
    ...rows.flatMap(({ entry }) => entry.edition?.warnings ?? []),
  ];
  const line = ({ entry, tried, solved, outdated }: (typeof rows)[number]): Content[] => [
    [
      link(overviewAt(entry.id), titleOf(entry, language)),
      entry.problem && tag(exercises.broken, "bad"),
      outdated > 0 && tag(exercises.changed, "accent"),
      markup`<small>${entry.series.title}</small>`,
    ],
    solved,
    tried - solved,
  ];
  const content = [
    hasWeakSandbox && markup`<p class="note warning">${exercises.weakSandbox}</p>`,
    catalogue.problem && problemCard(exercises.courseBroken, catalogue.problem, exercises.lastGood),
    rows.map(({ entry }) => problemOf(visit, entry)),
    troubleNotes(visit, trouble),
    table([COURSE_WORDS[language].exercise, exercises.solved, exercises.stuck], rows.map(line), "counts"),
    warnings.length > 0 &&
      fold(
        markup`<b>⚠ ${exercises.warnings(warnings.length)}</b>`,
        warnings.map((text) => markup`<p class="note warning">${text}</p>`),
      ),
  ];
  return {
    title: menu.exercises,
    section,
    body: [
      markup`<h1>${menu.exercises}</h1><p class="soft">${exercises.help}</p>`,
      live("exercises", content),
    ],
  };
}

interface Overviewed {
  entry: Entry;
  overview: Overview;
  absent: Student[];
  /** Their attempt was graded by an earlier plan, whose cases do not line up with the others'. */
  outdatedStudents: Student[];
  outdated: number;
  regrades: Regrade[];
}

export function overviewPage(
  visit: CourseContext,
  { entry, overview, absent, outdatedStudents, outdated, regrades }: Overviewed,
): Page {
  const {
    words: { exercises },
    language,
  } = visit;
  const title = titleOf(entry, language);
  const names = (heading: string, students: Student[]): Content =>
    students.length > 0 &&
    markup`<h2 class="part">${heading}</h2><ul class="names">${students.map(({ key, label }) => markup`<li>${link(workAt(key, entry.id), label)}</li>`)}</ul>`;
  const links = [
    { text: exercises.statement, href: exerciseAt(entry.id) },
    { text: COURSE_WORDS[language].similarity, href: at("/staff/similarity", { exercise: entry.id }) },
    ...regrades.slice(0, 1).map(({ id }) => ({ text: exercises.lastRegrade, href: `/staff/regrades/${id}` })),
  ];
  const content = [
    problemOf(visit, entry),
    outdated > 0 &&
      markup`<div class="card next"><p>${exercises.outdated(outdated)}</p>${isUsable(entry) && regradeForm(visit, entry, outdated)}</div>`,
    overviewBody(overview, { title, language, links, warnings: entry.edition?.warnings ?? [] }),
    overview.rows.length > 0 && markup`<p class="soft">${exercises.basis}</p>`,
    names(exercises.awaitsRegrade(outdatedStudents.length), outdatedStudents),
    names(exercises.absent(absent.length), absent),
  ];
  return { title, section, body: live("overview", content) };
}

export function regradePage(
  visit: CourseContext,
  entry: Entry,
  { started_at: start }: Regrade,
  { total, done, failed, moves }: Progress,
): Page {
  const {
    words: { exercises },
    language,
  } = visit;
  const title = exercises.regradeOf(titleOf(entry, language));
  const rows = moves?.map(({ student: { key, label }, before, after, isOverruled }) => {
    const change =
      (after.earned ?? 0) / (after.possible || 1) - (before.earned ?? 0) / (before.possible || 1);
    const arrow =
      change !== 0 && markup` <span class="${change > 0 ? "good" : "bad"}">${change > 0 ? "↑" : "↓"}</span>`;
    return [
      [link(workAt(key, entry.id), label), isOverruled && tag(exercises.overruled)],
      points(visit, before),
      [points(visit, after), arrow],
    ];
  });
  const content = [
    markup`<div class="card" role="status"><p>${exercises.regraded(done, total)}</p>${bar(done, total || 1)}</div>`,
    failed > 0 && markup`<p class="note error">${exercises.regradeFailed(failed)}</p>`,
    rows &&
      (rows.length > 0
        ? [
            markup`<h2>${exercises.moved(rows.length)}</h2>`,
            table([COURSE_WORDS[language].student, exercises.before, exercises.after], rows, "counts"),
          ]
        : empty(exercises.noneMoved)),
  ];
  const heading = markup`<p class="eyebrow">${link(overviewAt(entry.id), titleOf(entry, language))}</p><h1>${title}</h1><p class="soft">${moment(visit, start)}</p>`;
  return {
    title,
    section,
    body: [
      heading,
      rows
        ? markup`<div id="regrade">${content}</div>`
        : markup`<div id="regrade" data-live="500">${content}</div>`,
    ],
  };
}

export function similarityPage(
  { language, words }: CourseContext,
  { entry, result, students, csv }: { entry: Entry; result: Similarity; students: Student[]; csv: string },
): Page {
  const title = COURSE_WORDS[language].similarity;
  const keys = new Map(students.map(({ label, key }) => [label, key]));
  const body = markup`
    <p class="eyebrow">${link(overviewAt(entry.id), titleOf(entry, language))}</p>
    <header class="heading"><h1>${title}</h1>${result.pairs.length > 0 && download("similarity.csv", csv, words.download("similarity.csv"))}</header>
    ${similarityBody([{ exercise: "", result }], { language, hrefOf: (name) => workAt(keys.get(name)!, entry.id) })}`;
  return { title, section, body };
}

// The course at a glance.
import { type Series, isOpen } from "../../../course/course.ts";
import { totalOf } from "../../../gradebook/marks.ts";
import { type Content, type Markup, markup } from "../../../report/html/markup.ts";
import { bar } from "../../../report/html/page.ts";
import { exerciseAt } from "../../http/addresses.ts";
import { type Entry, isUsable, titleOf } from "../../catalogue/catalogue.ts";
import type { Page, CourseContext } from "../../http/route.ts";
import type { CommentNote } from "../../models/comments.ts";
import type { Standing } from "../../models/standing.ts";
import { button, form, hidden } from "../../layout/forms.ts";
import { empty, link, moment, points, tag } from "../../layout/parts.ts";

interface Row {
  entry: Entry;
  standing: Standing;
  unread: number;
}

const SIGNS = { solved: "✓", solvedLate: "✓", tried: "•", untried: "" };

function progressOf({ counted, attempts }: Standing): keyof typeof SIGNS {
  if (counted?.status === "correct") return "solved";
  if (attempts.some(({ status }) => status === "correct")) return "solvedLate";
  return attempts.length > 0 ? "tried" : "untried";
}

const isPast = ({ deadline }: Pick<Standing, "deadline">): boolean =>
  deadline !== undefined && deadline < Date.now();

/** Of what can still earn points, whatever is due first. */
function nextOf(rows: Row[]): Row | undefined {
  const open = rows.filter(
    ({ entry, standing }) =>
      isUsable(entry) &&
      isOpen(entry.series, new Date()) &&
      !isPast(standing) &&
      progressOf(standing) !== "solved" &&
      standing.attemptsLeft !== 0 &&
      !standing.adjustment,
  );
  const due = ({ standing }: Row): number => standing.deadline ?? Number.MAX_SAFE_INTEGER;
  return open.toSorted((a, b) => due(a) - due(b))[0];
}

export function deadlineText(visit: CourseContext, deadline: number | undefined): Content {
  const { course } = visit.words;
  return (
    deadline !== undefined && [
      isPast({ deadline }) ? course.wasDue : course.due,
      " ",
      moment(visit, deadline, true),
    ]
  );
}

function nextCard(visit: CourseContext, rows: Row[]): Markup {
  const { course } = visit.words;
  const next = nextOf(rows);
  if (!next)
    return markup`<div class="card next"><p>${rows.every(({ standing }) => progressOf(standing) === "solved") ? course.allSolved : course.nothingDue}</p></div>`;
  const { entry, standing } = next;
  return markup`
    <div class="card next">
      <div><p class="eyebrow">${course.next}</p><p class="name">${titleOf(entry, visit.language)}</p><p class="soft">${deadlineText(visit, standing.deadline)}</p></div>
      ${link(exerciseAt(entry.id), standing.attempts.length > 0 ? course.goOn : course.start, "button primary")}
    </div>`;
}

function exerciseRow(visit: CourseContext, { entry, standing, unread }: Row): Markup {
  const { course, exercise } = visit.words;
  const progress = progressOf(standing);
  const title = titleOf(entry, visit.language);
  const tags = [
    unread > 0 && tag(course.newComments(unread), "accent"),
    progress === "solvedLate" && tag(course.progress.solvedLate),
    standing.deadline !== entry.series.deadline?.getTime() &&
      tag([course.ownDeadline, " ", moment(visit, standing.deadline!)]),
    progress === "tried" &&
      standing.attemptsLeft !== undefined &&
      tag(exercise.attemptsLeft(standing.attemptsLeft)),
    !isUsable(entry) && tag(course.unavailable, "bad"),
  ];
  return markup`
    <li>
      <span class="sign ${progress}" role="img" aria-label="${course.progress[progress]}">${SIGNS[progress]}</span>
      <span class="what">${isUsable(entry) ? link(exerciseAt(entry.id), title) : title}${tags}</span>
      <span class="points${progress === "untried" && !standing.adjustment && " soft"}">${points(visit, standing.mark)}</span>
    </li>`;
}

function seriesCard(visit: CourseContext, series: Series, rows: Row[]): Markup {
  const { course } = visit.words;
  const facts = [
    !isOpen(series, new Date()) && [course.hiddenUntil, " ", moment(visit, series.opens!)],
    deadlineText(visit, series.deadline?.getTime()),
    series.attempts !== undefined && course.attemptsEach(series.attempts),
  ].filter(Boolean);
  const solved = rows.filter(({ standing }) => progressOf(standing) === "solved").length;
  return markup`
    <section class="card series">
      <header><h2>${series.title}</h2><span class="soft">${course.solvedOf(solved, rows.length)}</span></header>
      ${facts.length > 0 && markup`<p class="facts">${facts.map((fact) => markup`<span>${fact}</span>`)}</p>`}
      ${bar(solved, rows.length)}
      <ol>${rows.map((row) => exerciseRow(visit, row))}</ol>
    </section>`;
}

export function coursePage(
  visit: CourseContext,
  entries: Entry[],
  standings: Standing[],
  comments: CommentNote[],
): Page {
  const { site, user, seesAll, words } = visit;
  const { title } = site.catalogue.course;
  const rows = entries.map((entry, index) => ({
    entry,
    standing: standings[index]!,
    unread: comments.filter(({ exercise, seen }) => exercise === entry.id && !seen).length,
  }));
  const series = [...new Set(entries.map((entry) => entry.series))];
  const total = totalOf(standings.map(({ mark }) => mark));
  const aside = seesAll
    ? form("/staff/view", hidden("view", "student"), button(words.course.viewAsStudent))
    : rows.length > 0 && markup`<p class="score">${words.course.total(points(visit, total))}</p>`;
  const body = markup`
    <header class="heading"><h1>${title}</h1>${aside}</header>
    ${seesAll && markup`<p class="note">${words.course.forStaff} ${link("/staff/people", words.course.addStudents)}</p>`}
    ${rows.length > 0 ? !seesAll && nextCard(visit, rows) : empty(words.course.nothingOpen)}
    ${series.map((own) =>
      seriesCard(
        visit,
        own,
        rows.filter(({ entry }) => entry.series === own),
      ),
    )}
    ${total.isAdjusted && markup`<p class="soft">* ${words.course.adjusted}</p>`}
    ${user.password === null && !visit.site.school && markup`<p class="soft">${words.course.noPassword} ${link("/account", words.course.choosePassword)}</p>`}`;
  return { title, body, section: "course" };
}

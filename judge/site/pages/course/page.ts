// The course at a glance.
import { groupsOf } from "../../../collections.ts";
import { Markup, markup } from "../../../report/html/markup.ts";
import { bar } from "../../../report/html/page.ts";
import { at, exerciseAt, withQuery } from "../../http/addresses.ts";
import { type CourseContext, type UserContext, coursesOf } from "../../http/context.ts";
import type { SitePage } from "../../http/route.ts";
import { button, form, hidden } from "../../layout/forms.ts";
import {
  deadlineText,
  empty,
  helpText,
  lateCreditTexts,
  link,
  moment,
  points,
  table,
  tag,
} from "../../layout/parts.ts";
import { markIn } from "../../models/class-marks.ts";
import { type SiteExercise, hasOpened, titleOf } from "../../models/exercises.ts";
import { totalIn } from "../../models/exports.ts";
import { type Extension, attemptsLeftOf, deadlineOf, lateStepsOf } from "../../models/series-rules.ts";
import { mayOpen } from "../../policies/exercises.ts";
import { isTeacher } from "../../policies/people.ts";
import { needsRelease } from "../../policies/release.ts";
import type { MarkRow } from "../../store/tables.ts";
import { type OwnExam, examCard } from "./exam-card.ts";

interface OwnExercise {
  exercise: SiteExercise;
  stored?: MarkRow;
  isHeld: boolean;
  extension?: Extension;
  unread: number;
}

const SIGNS = { solved: "✓", solvedLate: "✓", tried: "•", handedIn: "✓", untried: "" };

function progressIn({ stored, isHeld, exercise }: OwnExercise): keyof typeof SIGNS {
  if (isHeld || exercise.items.length > 0) return stored?.attempts ? "handedIn" : "untried";
  if (stored?.status === "correct") return "solved";
  return stored?.is_solved ? "solvedLate" : stored?.attempts ? "tried" : "untried";
}

const dueOf = ({ exercise, extension }: OwnExercise): number | undefined =>
  deadlineOf(exercise.series, extension);
const leftOf = ({ exercise, extension, stored }: OwnExercise): number | undefined =>
  attemptsLeftOf(exercise.series, extension, stored?.attempts_used ?? 0);

const isDone = (row: OwnExercise): boolean => ["solved", "handedIn"].includes(progressIn(row));

/** Of what can still earn points, whatever is due first. */
function nextOf(rows: OwnExercise[]): OwnExercise | undefined {
  const due = (row: OwnExercise): number => dueOf(row) ?? Number.MAX_SAFE_INTEGER;
  const open = rows.filter(
    (row) =>
      mayOpen(row.exercise) &&
      hasOpened(row.exercise) &&
      !row.exercise.series.exam &&
      (lateStepsOf(row.exercise.series, row.extension).at(-1)?.until ?? due(row)) >= Date.now() &&
      !isDone(row) &&
      leftOf(row) !== 0 &&
      !row.stored?.is_adjusted,
  );
  return open.toSorted((a, b) => due(a) - due(b))[0];
}

function nextCard(context: CourseContext, rows: OwnExercise[]): Markup {
  const { course } = context.words;
  const next = nextOf(rows);
  if (!next)
    return markup`<div class="card next"><p>${rows.every(isDone) ? course.allSolved : course.nothingDue}</p></div>`;
  return markup`
    <div class="card next">
      <div><p class="eyebrow">${course.next}</p><p class="name">${titleOf(next.exercise, context.language)}</p><p class="soft">${deadlineText(context, dueOf(next))}</p></div>
      ${link(exerciseAt(context, next.exercise), next.stored?.attempts ? course.goOn : course.start, "button primary")}
    </div>`;
}

function exerciseRow(context: CourseContext, row: OwnExercise): Markup {
  const { course, exercise: words } = context.words;
  const { exercise, stored, unread } = row;
  const [progress, left, title] = [progressIn(row), leftOf(row), titleOf(exercise, context.language)];
  const isListed = exercise.state === "listed";
  const tags = [
    unread > 0 && isListed && tag(course.newComments(unread), "accent"),
    progress === "solvedLate" && tag(course.progress.solvedLate),
    !context.sitting &&
      dueOf(row) !== exercise.series.deadline &&
      tag([course.ownDeadline, " ", moment(context, dueOf(row)!)]),
    isListed &&
      !exercise.isReleased &&
      left !== undefined &&
      (progress === "tried" || progress === "handedIn" || Boolean(row.extension?.attempts)) &&
      tag(words.attemptsLeft(left)),
    isListed && !exercise.isGradable && !context.course.isArchived && tag(course.unavailable, "bad"),
  ];
  return markup`
    <li>
      <span class="sign ${progress}" role="img" aria-label="${course.progress[progress]}">${SIGNS[progress]}</span>
      <span class="what">${mayOpen(exercise) ? link(exerciseAt(context, exercise), title) : title}${tags}</span>
      <span class="points${progress === "untried" && !stored?.is_adjusted && " soft"}">${row.isHeld ? course.worth(exercise.worth) : points(context, markIn(stored, exercise))}</span>
    </li>`;
}

function seriesCard(context: CourseContext, rows: OwnExercise[]): Markup {
  const { course } = context.words;
  const [{ exercise }] = rows as [OwnExercise];
  const { series } = exercise;
  const hasLeft = exercise.state === "left";
  const facts = hasLeft
    ? [course.stillCounts]
    : [
        !hasOpened(exercise) && [course.hiddenUntil, " ", moment(context, series.opens!)],
        series.exam ? context.words.sitting.exam : deadlineText(context, series.deadline),
        ...lateCreditTexts(context, series, rows[0]!.extension),
        series.attempts !== undefined && course.attemptsEach(series.attempts),
      ].filter(Boolean);
  const solved = rows.filter(isDone).length;
  return markup`
    <section class="card series">
      <header><h2>${hasLeft ? course.hasLeft : series.title}</h2><span class="soft">${(rows.some((row) => needsRelease(row.exercise)) ? course.doneOf : course.solvedOf)(solved, rows.length)}</span></header>
      ${facts.length > 0 && markup`<p class="facts">${facts.map((fact) => markup`<span>${fact}</span>`)}</p>`}
      ${bar(solved, rows.length)}
      <ol>${rows.map((row) => exerciseRow(context, row))}</ol>
    </section>`;
}

export function coursePage(context: CourseContext, rows: OwnExercise[], exams: OwnExam[]): SitePage {
  const {
    site,
    user,
    course: { title, isArchived },
    seesAll,
    words,
  } = context;
  const counted = rows.filter(({ isHeld }) => !isHeld);
  const total = totalIn(
    counted.map(({ stored, exercise }) => markIn(stored, exercise)),
    counted.map(({ exercise }) => exercise),
  );
  const aside = seesAll
    ? form(at(context, "/staff/view"), hidden("view", "student"), button(words.course.viewAsStudent))
    : counted.length > 0 && markup`<p class="score">${words.course.total(points(context, total))}</p>`;
  const body = markup`
    <header class="heading"><h1>${title}</h1>${aside}</header>
    ${seesAll && !isArchived && markup`<p class="note">${words.course.forStaff} ${isTeacher(context) && link(at(context, "/staff/people"), words.course.addStudents)}</p>`}
    ${!isArchived && exams.map((own) => examCard(context, own))}
    ${rows.length > 0 ? !seesAll && !isArchived && !context.sitting && nextCard(context, rows) : exams.length === 0 && empty(words.course.nothingOpen)}
    ${groupsOf(rows, ({ exercise }) => exercise.state === "listed" && exercise.series.number).map((own) => seriesCard(context, own))}
    ${total.isAdjusted && markup`<p class="soft">* ${words.course.adjusted}</p>`}
    ${!context.sitting && counted.length < rows.length && helpText(words.course.heldMarks)}
    ${!context.sitting && user.password === null && !site.school && markup`<p class="soft">${words.course.noPassword} ${link(at(context, "/account"), words.course.choosePassword)}</p>`}`;
  return { title, body, section: "course" };
}

export function coursesPage(context: UserContext): SitePage {
  const { words, memberships } = context;
  const rows = coursesOf(context).map((course) => [
    [
      link(withQuery("/", { course: course.id }), course.title),
      course.isArchived && tag(words.course.earlierEdition),
      markup`<small>${course.id}</small>`,
    ],
    words.people.roles[memberships.find((own) => own.course === course.key)!.role],
  ]);
  return {
    title: words.menu.courses,
    body: markup`<h1>${words.menu.courses}</h1>${table([words.menu.course, words.people.role], rows)}`,
  };
}

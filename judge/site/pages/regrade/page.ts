import { COURSE_WORDS, pointsText } from "../../../gradebook/words.ts";
import { MESSAGES } from "../../../messages/catalogue.ts";
import { type Content, markup } from "../../../report/html/markup.ts";
import { bar, fold } from "../../../report/html/page.ts";
import type { Status } from "../../../report/status.ts";
import { at, overviewAt, workAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import type { SitePage } from "../../http/route.ts";
import { button, form, otherButton } from "../../layout/forms.ts";
import { filterForm, groupField, pageLinks, pageOf } from "../../layout/paging.ts";
import { empty, helpText, link, moment, points, table } from "../../layout/parts.ts";
import { regradeForm } from "../../layout/problems.ts";
import { type SiteExercise, titleOf } from "../../models/exercises.ts";
import type { Member } from "../../models/memberships.ts";
import type { ChangedAttempts, MarkMove } from "../../models/regrade-moves.ts";
import type { RegradeProgress } from "../../models/regrades.ts";
import { isTeacher } from "../../policies/people.ts";
import type { RegradeRow } from "../../store/tables.ts";

interface Shown {
  regrade: RegradeRow;
  exercise: SiteExercise;
  /** `stale` means that the plan has changed again. */
  phase: "running" | "ready" | "stale" | "applied" | "discarded";
  progress: RegradeProgress;
  moves: MarkMove[];
  attempts: ChangedAttempts;
  students: Member[];
  groups: string[];
}

const shareOf = ({ earned = 0, possible }: MarkMove["before"]): number => earned / (possible || 1);
/** Rounding to two decimals is no change. */
const directionOf = ({ before, after }: MarkMove): number =>
  Math.sign(Math.round(200 * (shareOf(after) - shareOf(before))));

function movesPart(context: CourseContext, { exercise, phase, moves, groups }: Shown): Content {
  const {
    words: { regrade: words },
    language,
  } = context;
  if (moves.length === 0)
    return [
      filterForm(context, [groupField(context, groups)]),
      empty(phase === "ready" ? words.noneWouldMove : words.noneMoved),
    ];
  // Those who lose come first.
  const paged = pageOf(
    context,
    [-1, 1, 0].flatMap((direction) => moves.filter((move) => directionOf(move) === direction)),
  );
  const row = (move: MarkMove): Content[] => {
    const { student, before, after } = move;
    const arrow =
      directionOf(move) !== 0 &&
      (directionOf(move) > 0 ? markup` <span class="good">↑</span>` : markup` <span class="bad">↓</span>`);
    return [
      link(workAt(context, student.key, exercise), student.label),
      points(context, before),
      [points(context, after), arrow],
    ];
  };
  const [down, up] = [-1, 1].map(
    (direction) => moves.filter((move) => directionOf(move) === direction).length,
  ) as [number, number];
  return [
    markup`<header class="heading"><h2>${(phase === "ready" ? words.wouldMove : words.moved)(moves.length)}</h2>${filterForm(context, [groupField(context, groups)])}</header>`,
    helpText(words.upAndDown(up, down)),
    table([COURSE_WORDS[language].student, words.before, words.after], paged.items.map(row), "counts"),
    pageLinks(context, paged),
  ];
}

function attemptsPart(context: CourseContext, { exercise, attempts, students }: Shown): Content {
  const { words, language } = context;
  const labels = new Map(students.map(({ key, label }) => [key, label]));
  const verdict = (status: Status, earned: number, possible: number): string =>
    `${MESSAGES[language].status[status]}, ${points(context, { earned, possible })}`;
  const rows = attempts.first.map((item) => [
    link(
      workAt(context, item.user_key, exercise, { attempt: item.submission }),
      `${labels.get(item.user_key)}, ${words.attempts.numbered(item.number)}`,
    ),
    verdict(item.old_status, item.old_earned, item.old_possible),
    verdict(item.new_status!, item.new_earned, item.new_possible),
  ]);
  return (
    attempts.count > 0 &&
    fold(
      markup`<b>${words.regrade.otherVerdicts(attempts.count)}</b>`,
      table([words.attempts.attempt, words.regrade.before, words.regrade.after], rows),
    )
  );
}

export function regradePage(context: CourseContext, shown: Shown): SitePage {
  const {
    regrade,
    exercise,
    phase,
    progress: { done, total, failed },
  } = shown;
  const {
    words: { regrade: words },
    language,
  } = context;
  const title = words.of(titleOf(exercise, language));
  const { worth, nextWorth } = exercise;
  const action =
    phase === "stale"
      ? regradeForm(context, exercise)
      : phase === "ready" &&
        isTeacher(context) &&
        form(at(context, `/staff/regrades/${regrade.id}`), false, [
          button(words.apply, "primary"),
          otherButton("discard", words.discard),
        ]);
  const content = [
    markup`<div class="card" role="status"><p>${words.progress(done, total)}</p>${bar(total ? done : 1, total || 1)}</div>`,
    failed > 0 && phase !== "stale" && markup`<p class="note error">${words.failed(failed)}</p>`,
    markup`<div class="card next"><p>${words.phases[phase]} ${phase === "ready" && worth !== nextWorth && words.newWorth(pointsText(worth, language), pointsText(nextWorth, language))}</p>${action}</div>`,
    (phase === "ready" || phase === "applied") && [movesPart(context, shown), attemptsPart(context, shown)],
  ];
  const body = markup`
    <p class="eyebrow">${link(overviewAt(context, exercise), titleOf(exercise, language))}</p><h1>${title}</h1><p class="soft">${moment(context, regrade.started_at)}</p>
    <div id="regrade"${phase === "running" && markup` data-live="500"`}>${content}</div>`;
  return { title, section: "exercises", body };
}

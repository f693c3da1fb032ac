// A student's attempts and standing on an exercise, which its page keeps up to date.

import { MESSAGES } from "../../../messages/catalogue.ts";
import { annotationsBesideCauses } from "../../../report/causes.ts";
import { type Content, htmlOf, markup } from "../../../report/html/markup.ts";
import { studentView } from "../../../report/report.ts";
import { excerpt } from "../../../value/show.ts";
import { filesInDraft, textsIn } from "../../editor-files.ts";
import { exerciseAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { type ShownAttempt, attemptFeedback, attemptList, attemptTags } from "../../layout/attempts.ts";
import {
  deadlineText,
  empty,
  helpText,
  lateCreditTexts,
  link,
  moment,
  points,
  table,
} from "../../layout/parts.ts";
import type { CommentNote } from "../../models/comments.ts";
import type { DraftText } from "../../models/drafts.ts";
import { type SiteExercise, titleOf } from "../../models/exercises.ts";

import { creditOf, isLate } from "../../models/series-rules.ts";
import { type Standing, countsOf } from "../../models/standing.ts";
import { mayOpen, visibleExercises } from "../../policies/exercises.ts";
import { isMarkHeld, reportFor } from "../../policies/release.ts";
import type { AttemptAnswer, LineMark, StandingAnswer } from "../../protocol.ts";

const PREVIEW_LENGTH = 2000;

export interface OwnWork {
  exercise: SiteExercise;
  standing: Standing;
  comments: CommentNote[];
  drafts: DraftText[];
}

export function attemptsLeftText(
  { words }: CourseContext,
  { exercise, standing: { attemptsLeft } }: OwnWork,
): string {
  const isPractice = exercise.series.exam !== undefined && exercise.isReleased;
  return attemptsLeft === undefined || isPractice ? "" : words.exercise.attemptsLeft(attemptsLeft);
}

export function factsPart(context: CourseContext, own: OwnWork): Content {
  const { exercise, standing } = own;

  const { exercise: words, course } = context.words;
  const { mark, deadline, attemptsLeft, adjustment, counted, extension } = standing;
  const { series, items, isReleased } = exercise;
  const isPractice = series.exam !== undefined && isReleased;
  const credit = creditOf({ received_at: Date.now(), kind: "plain" }, series, extension);
  const all = [
    counted?.status === "correct" &&
      items.length === 0 &&
      markup`<b class="good">✓ ${course.progress.solved}</b>`,
    isMarkHeld(context, exercise) ? words.markHeld(exercise.worth) : words.mark(points(context, mark)),
    !series.exam && deadlineText(context, deadline),
    ...lateCreditTexts(context, series, extension),
    attemptsLeftText(context, own),
    countsOf(exercise) === "last" && !isPractice && words.lastCounts,
  ];
  const warning = isPractice
    ? words.practice
    : !series.exam &&
      deadline !== undefined &&
      deadline < Date.now() &&
      (attemptsLeft === 0 ? words.closed : credit > 0 ? words.lateNow(credit) : words.pastDeadline);
  return [
    markup`<p class="facts">${all.filter(Boolean).map((item) => markup`<span>${item}</span>`)}</p>`,
    warning && markup`<p class="note warning">${warning}</p>`,
    adjustment &&
      markup`<p class="note"><b>* ${MESSAGES[context.language].view.adjusted}</b> ${adjustment.reason}</p>`,
  ];
}

export function historyPart(context: CourseContext, { drafts: all, ...rest }: OwnWork): Content {
  const drafts = all.filter(({ language }) => language !== "answers");
  const { exercise } = context.words;
  const draftRow = (draft: DraftText): Content[] => {
    const texts = Object.entries(textsIn(filesInDraft(draft)));
    const length = texts.reduce((sum, [, text]) => sum + text.trimEnd().split("\n").length, 0);
    const preview = texts.map(([name, text]) => (texts.length > 1 ? `── ${name}\n${text}` : text)).join("\n");
    return [
      moment(context, draft.typed_at),
      markup`<details><summary>${exercise.lines(length)}</summary><pre>${excerpt(preview, PREVIEW_LENGTH)}</pre></details>`,
      markup`<button type="button" data-draft="${draft.id}">${exercise.open}</button>`,
    ];
  };
  return [
    rest.standing.attempts.length > 0
      ? attemptList(context, {
          ...rest,
          hrefOf: (attempt) => exerciseAt(context, rest.exercise, { attempt }),
        })
      : empty(exercise.noAttempts),
    drafts.length > 0 &&
      markup`<h3>${exercise.drafts}</h3><p class="soft">${exercise.draftsHelp}</p>${table([exercise.typed, exercise.length, exercise.toEditor], drafts.map(draftRow))}`,
  ];
}

/** What changes when they hand in elsewhere, or staff do something. */
export function standingParts(context: CourseContext, own: OwnWork): StandingAnswer {
  return {
    facts: htmlOf(factsPart(context, own)),
    history: htmlOf(historyPart(context, own)),
    attemptsLeft: attemptsLeftText(context, own),
  };
}

export function attemptParts(
  context: CourseContext,
  { exercise: own, standing }: OwnWork,
  shown: ShownAttempt,
): Omit<AttemptAnswer, keyof StandingAnswer | "isDone" | "causesPending"> {
  const { submission, work } = shown;
  const report = reportFor(context, own, work);
  const credit = creditOf(submission, own.series, standing.extension);
  const all = visibleExercises(context);
  const { exercise, attempts } = context.words;
  const files = work.editable;
  const next =
    (report?.accepted || (context.sitting && submission.state === "done")) &&
    all.slice(all.findIndex(({ key }) => key === own.key) + 1).find(mayOpen);
  const isScaled =
    report &&
    report.score.possible > 0 &&
    report.score.possible !== own.worth &&
    own.items.length === 0 &&
    !isMarkHeld(context, own);
  const feedback = markup`
    <header class="heading attempt">
      <p><b>${attempts.numbered(submission.number)}</b> <span class="soft">${moment(context, submission.received_at)}</span>${attemptTags(context, own, submission, standing)}</p>
      ${files && markup`<button type="button" data-load hidden>${exercise.load}</button>`}
      ${next && link(exerciseAt(context, next), exercise.next(excerpt(titleOf(next, context.language), 40)), "button primary")}
    </header>
    ${submission.kind === "plain" && isLate(submission, standing.deadline) && markup`<p class="note warning">${credit > 0 ? exercise.lateCredit(credit) : exercise.lateAttempt}</p>`}
        ${isScaled && helpText(exercise.scaled(report.score.possible, own.worth))}
    ${attemptFeedback(context, { ...shown, hasStepper: true }, 3)}`;
  const score = report && MESSAGES[context.language].view.score(report.score.earned, report.score.possible);
  const causes = report?.causes ?? [];
  const marks = [
    ...causes.map((cause): LineMark => ({ ...cause, severity: "error", isCause: true })),
    ...(report ? annotationsBesideCauses(studentView(report)) : []),
  ];
  const { view } = MESSAGES[context.language];
  const clue = report?.clues?.[0];
  const told = causes[0]
    ? `. ${view.cause}, ${view.line(causes[0].line)}: ${causes[0].text}`
    : clue
      ? `. ${view.clue}: ${clue.text}`
      : "";
  return {
    feedback: htmlOf(feedback),
    summary: report?.tabs.length
      ? `${MESSAGES[context.language].status[report.status]}. ${score}${told}`
      : attempts.received,
    files,
    marks,
  };
}

// The statement beside the editor.
import { SOURCE_FILE, languageOf } from "../../../analysis/source-file.ts";
import { MAX_CALL_LENGTH } from "../../../engine/try-out.ts";
import { MEGABYTE } from "../../../files/text.ts";
import { MESSAGES } from "../../../messages/catalogue.ts";
import { annotationsBesideCauses } from "../../../report/causes.ts";
import { type Content, Markup, htmlOf, markup } from "../../../report/html/markup.ts";
import { studentView } from "../../../report/report.ts";
import { escapeCharacter } from "../../../value/characters.ts";
import { excerpt } from "../../../value/show.ts";
import { hashOf } from "../../auth/credentials.ts";
import { at, exerciseAt, overviewAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import type { SitePage } from "../../http/route.ts";
import {
  type ShownAttempt,
  attemptFeedback,
  attemptList,
  attemptTags,
  verdictOf,
} from "../../layout/attempts.ts";
import { textArea } from "../../layout/forms.ts";
import { deadlineText, empty, link, moment, points, table } from "../../layout/parts.ts";
import type { CommentNote } from "../../models/comments.ts";
import type { DraftText } from "../../models/drafts.ts";
import { type SiteExercise, titleOf } from "../../models/exercises.ts";
import type { SubmittedWork } from "../../models/handed-in.ts";
import { type Attempt, type Standing, isLate } from "../../models/standing.ts";
import type { StudentContent } from "../../models/student-content.ts";
import { UPLOAD_LIMITS } from "../../models/upload.ts";
import { mayOpen, visibleExercises } from "../../policies/exercises.ts";
import type { AttemptAnswer, EditorCode, EditorSetup, LineMark, StandingAnswer } from "../../protocol.ts";

export interface OwnWork {
  exercise: SiteExercise;
  standing: Standing;
  comments: CommentNote[];
  drafts: DraftText[];
}

interface Opening extends OwnWork {
  content: StudentContent;
  shown?: Attempt;
  lastWork?: SubmittedWork & { at: number };
}

const LANGUAGE_NAMES = { typescript: "TypeScript", javascript: "JavaScript" };

/** Those that the editor offers, TypeScript first. */
function languagesOf(content: StudentContent): EditorCode["language"][] {
  return (["typescript", "javascript"] as const).filter((own) => content.languages.includes(own));
}

/** The file that was graded, with its name. */
function entryIn({
  report,
  files: graded,
  others,
}: SubmittedWork): (EditorCode & { name: string }) | undefined {
  const files = graded.length > 0 ? graded : others.filter(({ name }) => SOURCE_FILE.test(name));
  const file =
    files.find(({ name }) => name === report?.entry) ?? (files.length === 1 ? files[0] : undefined);
  return file?.text === undefined
    ? undefined
    : { name: file.name, text: file.text, language: languageOf(file.name) };
}

function facts(
  context: CourseContext,
  { standing: { mark, deadline, attemptsLeft, adjustment, counted } }: OwnWork,
): Content {
  const { exercise, course } = context.words;
  const items = [
    counted?.status === "correct" && markup`<b class="good">✓ ${course.progress.solved}</b>`,
    exercise.mark(points(context, mark)),
    deadlineText(context, deadline),
    attemptsLeft !== undefined && exercise.attemptsLeft(attemptsLeft),
  ];
  return [
    markup`<p class="facts">${items.filter(Boolean).map((item) => markup`<span>${item}</span>`)}</p>`,
    deadline !== undefined &&
      deadline < Date.now() &&
      markup`<p class="note warning">${exercise.pastDeadline}</p>`,
    adjustment &&
      markup`<p class="note"><b>* ${MESSAGES[context.language].view.adjusted}</b> ${adjustment.reason}</p>`,
  ];
}

function historyPart(context: CourseContext, { drafts, ...rest }: OwnWork): Content {
  const { exercise } = context.words;
  const draftRow = ({ id, typed_at: time, text }: DraftText): Content[] => [
    moment(context, time),
    exercise.lines(text.trimEnd().split("\n").length),
    markup`<button type="button" data-draft="${id}">${exercise.open}</button>`,
  ];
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
  return { facts: htmlOf(facts(context, own)), history: htmlOf(historyPart(context, own)) };
}

export function attemptParts(
  context: CourseContext,
  { exercise: { key }, standing }: OwnWork,
  shown: ShownAttempt,
): Omit<AttemptAnswer, keyof StandingAnswer | "isDone" | "causesPending"> {
  const { submission, work } = shown;
  const all = visibleExercises(context);
  const { exercise, attempts } = context.words;
  const code = entryIn(work);
  const next =
    submission.status === "correct" && all.slice(all.findIndex((own) => own.key === key) + 1).find(mayOpen);
  const feedback = markup`
    <header class="heading attempt">
      <p><b>${attempts.numbered(submission.number)}</b> <span class="soft">${moment(context, submission.received_at)}</span>${attemptTags(context, submission, standing)}</p>
      ${code && markup`<button type="button" data-load hidden>${exercise.load}</button>`}
      ${next && link(exerciseAt(context, next), exercise.next(excerpt(titleOf(next, context.language), 40)), "button primary")}
    </header>
    ${isLate(submission, standing.deadline) && markup`<p class="note warning">${exercise.lateAttempt}</p>`}
    ${attemptFeedback(context, shown, 3)}`;
  const score = work.report && MESSAGES[context.language].view.score(submission.earned, submission.possible);
  const causes = work.report?.causes ?? [];
  const marks = [
    ...causes.map((cause): LineMark => ({ ...cause, severity: "error", isCause: true })),
    ...(work.report ? annotationsBesideCauses(studentView(work.report)) : []),
  ].filter(({ file }) => file === code?.name);
  const { view } = MESSAGES[context.language];
  const told = causes[0] ? `. ${view.cause}, ${view.line(causes[0].line)}: ${causes[0].text}` : "";
  return {
    feedback: htmlOf(feedback),
    summary: `${verdictOf(context, submission)}. ${score ?? ""}${told}`,
    code,
    marks,
  };
}

function setupOf(
  { user, words }: CourseContext,
  { exercise, content, drafts: [draft], lastWork, shown }: Opening,
): EditorSetup {
  const { starters } = content;
  const submitted = lastWork && lastWork.files.length <= 1 ? entryIn(lastWork) : undefined;
  // Code that came from a terminal has no draft.
  const own = submitted && !draft ? { ...submitted, typed_at: lastWork!.at } : draft;
  const languages = languagesOf(content);
  const { text, language } = own ?? starters[0] ?? { text: "", language: languages[0]! };
  return {
    exercise: exercise.key,
    code: { text, language },
    age: own && Date.now() - own.typed_at,
    starters,
    languages,
    attempt: shown?.id,
    draftKey: user.draft_key,
    storagePrefix: `draft-${hashOf(user.draft_key + exercise.key).slice(0, 20)}-`,
    maxBytes: UPLOAD_LIMITS.megabytes * MEGABYTE,
    words: {
      ...words.editor,
      tooLarge: words.errors.tooLarge(UPLOAD_LIMITS.megabytes, UPLOAD_LIMITS.files),
    },
  };
}

/** A page writes out the characters that cannot be seen, and code must arrive as it is. */
function asciiJson(data: unknown): string {
  return JSON.stringify(data).replace(/[^ -~]/g, escapeCharacter);
}

function panels(context: CourseContext, opening: Opening): Markup {
  const { exercise } = context.words;
  const trial = markup`
    <form id="trial">
      <p class="soft">${exercise.tryHelp}</p>
      <div class="inline">
        <label class="field"><span>${exercise.call}</span><input name="call" maxlength="${MAX_CALL_LENGTH}" aria-describedby="call-help" autocomplete="off" autocapitalize="off" spellcheck="false"></label>
        <button>${exercise.run}</button>
      </div>
      <small id="call-help">${exercise.callHelp}</small>
      <details><summary>${exercise.giveInput}</summary>${textArea("stdin", exercise.stdin, { isOptional: true })}</details>
    </form>
    <div id="trial-result" aria-live="polite"></div>`;
  const all = [
    ["feedback", exercise.feedback, !opening.shown && empty(exercise.noFeedback)],
    ["try", exercise.try, trial],
    ["history", exercise.history, historyPart(context, opening)],
  ] as const;
  return markup`
    <div class="switch" role="tablist" aria-label="${exercise.results}">
      ${all.map(([name, title], index) => markup`<button type="button" role="tab" id="${name}-tab" aria-controls="${name}" aria-selected="${String(index === 0)}" tabindex="${index === 0 ? 0 : -1}">${title}</button>`)}
    </div>
    ${all.map(([name, , content], index) => markup`<div role="tabpanel" id="${name}" aria-labelledby="${name}-tab" tabindex="0"${index > 0 && markup` hidden`}>${content}</div>`)}`;
}

function workbench(context: CourseContext, opening: Opening): Markup {
  const { exercise } = context.words;
  const options = languagesOf(opening.content).map(
    (own) => markup`<option value="${own}">${LANGUAGE_NAMES[own]}</option>`,
  );
  return markup`
    <section id="workbench" data-setup="${asciiJson(setupOf(context, opening))}" aria-labelledby="your-work">
      <h2 id="your-work" class="unseen">${exercise.yourWork}</h2>
      <div class="desk">
        <div class="tools">
          <select id="language" aria-label="${exercise.language}" autocomplete="off">${options}</select>
          <span id="saved" class="soft"></span>
          <button type="button" id="restart" class="plain">${exercise.restart}</button>
        </div>
        <div id="editor"><noscript><p class="note warning">${exercise.noScript}</p></noscript></div>
        <div class="tools">
          <button type="button" id="submit" class="primary" aria-keyshortcuts="Control+Enter Meta+Enter">${exercise.submit}</button>
          <button type="button" id="upload">${exercise.upload}</button>
          <input type="file" id="files" multiple hidden>
          <small id="keys" class="soft">${exercise.keys}</small>
        </div>
      </div>
      <div id="error" role="alert"></div>
      <div id="progress" role="status"></div>
      ${panels(context, opening)}
    </section>`;
}

export function exercisePage(context: CourseContext, opening: Opening): SitePage {
  const { exercise: own, content } = opening;
  const { exercise } = context.words;
  const { title, html, language = context.language } = content.statements[context.language];
  const body = markup`
    <div class="split">
      <article>
        <p class="eyebrow">${link(at(context, "/"), own.series.title)}${context.seesAll && [" · ", link(overviewAt(context, own), exercise.toOverview)]}</p>
        <h1>${title}</h1>
        <div id="facts">${facts(context, opening)}</div>
        <p class="jump"><a href="#workbench">${exercise.toWorkbench}</a></p>
        ${html ? markup`<div class="statement" lang="${language}">${new Markup(html)}</div>` : empty(exercise.noStatement)}
      </article>
      ${workbench(context, opening)}
    </div>`;
  return { title, body, isWide: true, hasEditor: true };
}

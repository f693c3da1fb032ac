// The statement beside the editor.
import { languageOf } from "../../../analysis/source-file.ts";
import { MAX_CALL_LENGTH } from "../../../engine/try-out.ts";
import { MEGABYTE } from "../../../files/text.ts";
import { MESSAGES } from "../../../messages/catalogue.ts";
import { annotationsBesideCauses } from "../../../report/causes.ts";
import { type Content, Markup, htmlOf, markup } from "../../../report/html/markup.ts";
import { studentView } from "../../../report/report.ts";
import { escapeCharacter } from "../../../value/characters.ts";
import { excerpt } from "../../../value/show.ts";
import { hashOf } from "../../auth/credentials.ts";
import { exerciseAt, overviewAt } from "../../http/addresses.ts";
import { type Entry, type OpenEntry, isUsable, titleOf } from "../../catalogue/catalogue.ts";
import type { Page, CourseContext } from "../../http/route.ts";
import type { AttemptAnswer, EditorCode, EditorSetup, LineMark } from "../../protocol.ts";
import type { SubmissionRow } from "../../store/tables.ts";
import type { DraftText } from "../../models/drafts.ts";
import type { CommentNote } from "../../models/comments.ts";
import { type Standing, isLate } from "../../models/standing.ts";
import { UPLOAD_LIMITS } from "../../models/upload.ts";
import { type Shown, type Work, attemptFeedback, attemptList, attemptTags, verdictOf } from "../../layout/attempts.ts";
import { deadlineText } from "../course/page.ts";
import { textArea } from "../../layout/forms.ts";
import { empty, link, moment, points, table } from "../../layout/parts.ts";

interface OwnWork {
  entry: Entry;
  standing: Standing<SubmissionRow>;
}

interface History extends OwnWork {
  comments: CommentNote[];
  drafts: DraftText[];
}

interface Opening extends History {
  entry: OpenEntry;
  entries: Entry[];
  shown?: SubmissionRow;
  lastWork?: Work & { at: number };
}

const LANGUAGE_NAMES = { typescript: "TypeScript", javascript: "JavaScript" };

/** Those that the editor offers, TypeScript first. */
function languagesOf({ edition }: OpenEntry): EditorCode["language"][] {
  return (["typescript", "javascript"] as const).filter((own) => edition.face.languages.includes(own));
}

/** The file that was graded, with its name. */
function entryIn({ report, files }: Work): (EditorCode & { name: string }) | undefined {
  const file =
    files.find(({ name }) => name === report?.entry) ?? (files.length === 1 ? files[0] : undefined);
  return file?.text === undefined
    ? undefined
    : { name: file.name, text: file.text, language: languageOf(file.name) };
}

function facts(
  visit: CourseContext,
  { standing: { mark, deadline, attemptsLeft, adjustment, counted } }: OwnWork,
): Content {
  const { exercise, course } = visit.words;
  const items = [
    counted?.status === "correct" && markup`<b class="good">✓ ${course.progress.solved}</b>`,
    exercise.mark(points(visit, mark)),
    deadlineText(visit, deadline),
    attemptsLeft !== undefined && exercise.attemptsLeft(attemptsLeft),
  ];
  return [
    markup`<p class="facts">${items.filter(Boolean).map((item) => markup`<span>${item}</span>`)}</p>`,
    deadline !== undefined &&
      deadline < Date.now() &&
      markup`<p class="note warning">${exercise.pastDeadline}</p>`,
    adjustment &&
      markup`<p class="note"><b>* ${MESSAGES[visit.language].view.adjusted}</b> ${adjustment.reason}</p>`,
  ];
}

export function historyPart(visit: CourseContext, { drafts, ...rest }: History): Content {
  const { exercise } = visit.words;
  const draftRow = ({ id, typed_at: time, text }: DraftText): Content[] => [
    moment(visit, time),
    exercise.lines(text.trimEnd().split("\n").length),
    markup`<button type="button" data-draft="${id}">${exercise.open}</button>`,
  ];
  return [
    rest.standing.attempts.length > 0
      ? attemptList(visit, { ...rest, hrefOf: (attempt) => exerciseAt(rest.entry.id, { attempt }) })
      : empty(exercise.noAttempts),
    drafts.length > 0 &&
      markup`<h3>${exercise.drafts}</h3><p class="soft">${exercise.draftsHelp}</p>${table([exercise.typed, exercise.length, exercise.toEditor], drafts.map(draftRow))}`,
  ];
}

export function attemptParts(
  visit: CourseContext,
  given: OwnWork & Shown & { entries: Entry[] },
): Omit<AttemptAnswer, "history" | "isDone" | "causesPending"> {
  const { entry, entries, standing, submission, work } = given;
  const { exercise, attempts } = visit.words;
  const code = entryIn(work);
  const next =
    submission.status === "correct" &&
    entries.slice(entries.findIndex(({ id }) => id === entry.id) + 1).find(isUsable);
  const feedback = markup`
    <header class="heading attempt">
      <p><b>${attempts.numbered(submission.number)}</b> <span class="soft">${moment(visit, submission.received_at)}</span>${attemptTags(visit, submission, standing)}</p>
      ${code && markup`<button type="button" data-load hidden>${exercise.load}</button>`}
      ${next && link(exerciseAt(next.id), exercise.next(excerpt(titleOf(next, visit.language), 40)), "button primary")}
    </header>
    ${isLate(submission, standing.deadline) && markup`<p class="note warning">${exercise.lateAttempt}</p>`}
    ${attemptFeedback(visit, given, 3)}`;
  const score = work.report && MESSAGES[visit.language].view.score(submission.earned, submission.possible);
  const causes = work.report?.causes ?? [];
  const marks = [
    ...causes.map((cause): LineMark => ({ ...cause, severity: "error", isCause: true })),
    ...(work.report ? annotationsBesideCauses(studentView(work.report)) : []),
  ].filter(({ file }) => file === code?.name);
  const { view } = MESSAGES[visit.language];
  const told = causes[0] ? `. ${view.cause}, ${view.line(causes[0].line)}: ${causes[0].text}` : "";
  return {
    feedback: htmlOf(feedback),
    facts: htmlOf(facts(visit, given)),
    summary: `${verdictOf(visit, submission)}. ${score ?? ""}${told}`,
    code,
    marks,
  };
}

function setupOf({ user, words }: CourseContext, { entry, drafts: [draft], lastWork, shown }: Opening): EditorSetup {
  const { starters } = entry.edition.face;
  const submitted = lastWork?.files.length === 1 ? entryIn(lastWork) : undefined;
  // Code that came from a terminal has no draft.
  const own = submitted && !draft ? { ...submitted, typed_at: lastWork!.at } : draft;
  const languages = languagesOf(entry);
  const { text, language } = own ?? starters[0] ?? { text: "", language: languages[0]! };
  return {
    exercise: entry.id,
    code: { text, language },
    age: own && Date.now() - own.typed_at,
    starters,
    languages,
    attempt: shown?.id,
    draftKey: user.draft_key,
    storagePrefix: `draft-${hashOf(user.draft_key + entry.id).slice(0, 20)}-`,
    maxBytes: UPLOAD_LIMITS.megabytes * MEGABYTE,
    words: {
      ...words.editor,
      tooLarge: words.refusals.tooLarge(UPLOAD_LIMITS.megabytes, UPLOAD_LIMITS.files),
    },
  };
}

/** A page writes out the characters that cannot be seen, and code must arrive as it is. */
function asciiJson(data: unknown): string {
  return JSON.stringify(data).replace(/[^ -~]/g, escapeCharacter);
}

function panels(visit: CourseContext, opening: Opening): Markup {
  const { exercise } = visit.words;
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
    ["history", exercise.history, historyPart(visit, opening)],
  ] as const;
  return markup`
    <div class="switch" role="tablist" aria-label="${exercise.results}">
      ${all.map(([name, title], index) => markup`<button type="button" role="tab" id="${name}-tab" aria-controls="${name}" aria-selected="${String(index === 0)}" tabindex="${index === 0 ? 0 : -1}">${title}</button>`)}
    </div>
    ${all.map(([name, , content], index) => markup`<div role="tabpanel" id="${name}" aria-labelledby="${name}-tab" tabindex="0"${index > 0 && markup` hidden`}>${content}</div>`)}`;
}

function workbench(visit: CourseContext, opening: Opening): Markup {
  const { exercise } = visit.words;
  const options = languagesOf(opening.entry).map(
    (own) => markup`<option value="${own}">${LANGUAGE_NAMES[own]}</option>`,
  );
  return markup`
    <section id="workbench" data-setup="${asciiJson(setupOf(visit, opening))}" aria-labelledby="your-work">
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
          <input type="file" id="files" multiple accept=".ts,.js,.mts,.mjs,.cts,.cjs,.json,.zip" hidden>
          <small id="keys" class="soft">${exercise.keys}</small>
        </div>
      </div>
      <div id="trouble" role="alert"></div>
      <div id="progress" role="status"></div>
      ${panels(visit, opening)}
    </section>`;
}

export function exercisePage(visit: CourseContext, opening: Opening): Page {
  const { entry } = opening;
  const { exercise } = visit.words;
  const { title, html, language = visit.language } = entry.edition.face.statements[visit.language];
  const body = markup`
    <div class="split">
      <article>
        <p class="eyebrow">${link("/", entry.series.title)}${visit.seesAll && [" · ", link(overviewAt(entry.id), exercise.toOverview)]}</p>
        <h1>${title}</h1>
        <div id="facts">${facts(visit, opening)}</div>
        <p class="jump"><a href="#workbench">${exercise.toWorkbench}</a></p>
        ${html ? markup`<div class="statement" lang="${language}">${new Markup(html)}</div>` : empty(exercise.noStatement)}
      </article>
      ${workbench(visit, opening)}
    </div>`;
  return { title, body, isWide: true, hasEditor: true };
}

// The statement beside the editor.
import type { SourceLanguage } from "../../../analysis/source-file.ts";
import { MAX_CALL_LENGTH } from "../../../engine/try-out.ts";
import { MEGABYTE } from "../../../files/text.ts";

import { type Content, Markup, markup } from "../../../report/html/markup.ts";
import { escapeCharacter } from "../../../value/characters.ts";
import { hashOf } from "../../auth/credentials.ts";
import { filesInDraft } from "../../editor-files.ts";
import { at, overviewAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import type { SitePage } from "../../http/route.ts";
import { assetAddress } from "../../layout/assets.ts";
import { textArea } from "../../layout/forms.ts";
import { empty, link } from "../../layout/parts.ts";
import { callStepButton } from "../../layout/step-buttons.ts";
import { typedIn } from "../../models/drafts.ts";
import { type SubmittedWork, answersIn } from "../../models/handed-in.ts";
import type { Attempt } from "../../models/standing.ts";
import type { StudentContent } from "../../models/student-content.ts";
import { UPLOAD_LIMITS, megabytesFor } from "../../models/upload.ts";
import type { EditorSetup } from "../../protocol.ts";
import { type OwnWork, attemptsLeftText, factsPart, historyPart } from "./own-work.ts";
import { questionsForm } from "./questions.ts";

interface Opening extends OwnWork {
  content: StudentContent;
  result: Content;
  shown?: Attempt;
  lastWork?: SubmittedWork & { at: number };
}

const LANGUAGE_NAMES = { typescript: "TypeScript", javascript: "JavaScript" };

/** Those that the editor offers, TypeScript first. */
function languagesOf(content: StudentContent): SourceLanguage[] {
  return (["typescript", "javascript"] as const).filter((own) => content.languages.includes(own));
}

function setupOf(
  { user, words, course }: CourseContext,
  { exercise, content, drafts, lastWork, shown }: Opening,
): EditorSetup {
  const draft = drafts.find(({ language }) => language !== "answers");
  const typed = drafts.find(({ language }) => language === "answers");
  const handedIn =
    lastWork && !(typed && typed.typed_at > lastWork.at) ? answersIn(lastWork, content.questions) : {};
  const answers =
    Object.keys(handedIn).length > 0
      ? { text: JSON.stringify(handedIn), typed_at: lastWork!.at }
      : typed && { ...typed, text: JSON.stringify(typedIn(typed.text)) };
  const { starters, project, takes } = content;
  // Code that came from a terminal has no draft.
  const own = draft
    ? { files: filesInDraft(draft, takes.jsx), at: draft.typed_at }
    : lastWork?.editable && { files: lastWork.editable, at: lastWork.at };
  return {
    exercise: exercise.key,
    hasCode: content.takes.code,
    hasJsx: content.takes.jsx,
    hasAssist: content.takes.code && exercise.series.assist !== false && !course.isArchived,

    answers: content.takes.answers
      ? { text: answers?.text ?? "{}", age: answers && Date.now() - answers.typed_at }
      : undefined,
    files: own?.files,
    draft: draft?.id,
    age: own && Date.now() - own.at,
    starters,
    project,
    languages: languagesOf(content),
    attempt: shown?.id,
    draftKey: user.draft_key,
    storagePrefix: `draft-${hashOf(user.draft_key + exercise.key).slice(0, 20)}-`,
    maxBytes: megabytesFor(content.takes) * MEGABYTE,
    words: {
      ...words.editor,
      tooLarge: words.errors.tooLarge(megabytesFor(content.takes), UPLOAD_LIMITS.files),
    },
  };
}

/** A page writes out the characters that cannot be seen, and code must arrive as it is. */
function asciiJson(data: unknown): string {
  return JSON.stringify(data).replace(/[^ -~]/g, escapeCharacter);
}

function panels(context: CourseContext, opening: Opening): Markup {
  const { exercise } = context.words;
  const { examples = [] } = opening.content.statements[context.language];
  const exampleButton = (call: string): Markup =>
    markup`<button type="button" data-call="${call}"><code>${call.split(";\n").at(-1)}</code></button>`;
  const trial = markup`
    <form id="trial">
      <p class="soft">${exercise.tryHelp}</p>
      <div class="inline">
                <label class="field"><span>${exercise.call}</span><textarea name="call" rows="1" maxlength="${MAX_CALL_LENGTH}" aria-describedby="call-help" autocomplete="off" autocapitalize="off" spellcheck="false">${examples[0]}</textarea></label>
        <button>${exercise.runCall}</button>
        ${callStepButton(context)}
      </div>
      <small id="call-help">${exercise.callHelp}</small>
      <details><summary>${exercise.giveInput}</summary>${textArea("stdin", exercise.stdin, { isOptional: true })}</details>
    </form>
    <div id="trial-result" aria-live="polite"></div>
    ${examples.length > 0 && markup`<h3>${exercise.examples}</h3><div class="examples">${examples.map(exampleButton)}</div>`}`;
  const preview = markup`
    <div class="tools"><span id="preview-note" class="soft" role="status"></span><button type="button" id="reload" class="plain">${exercise.reload}</button><button type="button" id="forget" class="plain">${exercise.forget}</button></div>
    <div id="frames" data-address="${assetAddress("preview.html")}" data-title="${exercise.yourPage}"></div>
    <div id="console" role="log" aria-label="${exercise.console}" aria-live="off" tabindex="0"></div>`;
  const all = [
    ...(opening.content.takes.page && !context.course.isArchived
      ? [["preview", exercise.preview, preview] as const]
      : []),
    [
      "feedback",
      exercise.feedback,
      !opening.shown && empty(opening.content.takes.code ? exercise.noFeedback : exercise.nothingHandedIn),
    ],
    ...(opening.content.takes.code ? [["try", exercise.try, trial] as const] : []),
    ["history", exercise.history, historyPart(context, opening)],
  ] as const;
  return markup`
    <div class="switch" role="tablist" aria-label="${exercise.results}">
      ${all.map(([name, title], index) => markup`<button type="button" role="tab" id="${name}-tab" aria-controls="${name}" aria-selected="${String(index === 0)}" tabindex="${index === 0 ? 0 : -1}">${title}</button>`)}
    </div>
    ${all.map(([name, , content], index) => markup`<div role="tabpanel" id="${name}" aria-labelledby="${name}-tab" tabindex="0"${index > 0 && markup` hidden`}>${content}</div>`)}`;
}

function fileBar({ words: { exercise } }: CourseContext): Markup {
  const action = (name: "add" | "open" | "rename" | "delete"): Markup =>
    markup`<button type="button" id="${name}-file" class="plain">${exercise.fileActions[name]}</button>`;
  return markup`
    <div class="file-bar">
      <div id="file-tabs" role="tablist" aria-label="${exercise.yourFiles}"></div>
      <details id="file-menu"><summary>${exercise.files}</summary><div>${(["add", "open", "rename", "delete"] as const).map(action)}</div></details>
      <input type="file" id="opened-files" multiple hidden>
    </div>
    <form id="file-name" class="tools" hidden>
      <label>${exercise.fileName} <input name="name" required maxlength="100" autocomplete="off" autocapitalize="off" spellcheck="false"></label>
      <button>${exercise.useName}</button><button type="reset" class="plain">${exercise.cancel}</button>
    </form>`;
}

function workbench(context: CourseContext, opening: Opening): Markup {
  const { exercise } = context.words;
  const { takes, questions } = opening.content;
  const isTyped = takes.code || takes.answers;
  const saved = markup`<span id="saved" class="soft"></span>`;
  const options = languagesOf(opening.content).map(
    (own) => markup`<option value="${own}">${LANGUAGE_NAMES[own]}</option>`,
  );
  return markup`
    <section id="workbench" data-setup="${asciiJson(setupOf(context, opening))}" aria-labelledby="your-work">
      <h2 id="your-work" class="unseen">${exercise.yourWork}</h2>
            <div id="divider" role="separator" tabindex="0" aria-orientation="vertical" aria-valuenow="45" aria-label="${exercise.divider}"></div>
      <div class="desk">
        ${questionsForm(context, questions)}
        <div class="code"${!takes.code && markup` hidden`}>
          <div class="tools">
            <select id="language" aria-label="${exercise.language}" autocomplete="off">${options}</select>
            ${takes.code && saved}
            <button type="button" id="restart" class="plain">${exercise.restart}</button>
          </div>
          ${fileBar(context)}
                    <p id="replaced" hidden><span role="status"></span> <button type="button" class="plain">${exercise.bringBack}</button></p>
          <div id="editor" role="tabpanel"></div>
          <button type="button" id="problem" hidden></button>
        </div>
        <noscript><p class="note warning">${exercise.noScript}</p></noscript>
        <div class="tools">
          <button type="button" id="submit" class="primary" aria-keyshortcuts="Control+Enter Meta+Enter"${!isTyped && markup` hidden`}>${exercise.submit}</button>
                    ${takes.code && markup`<button type="button" id="run" aria-keyshortcuts="Control+Shift+Enter Meta+Shift+Enter">${exercise.run}</button>`}
          <span id="attempts-left" class="soft">${attemptsLeftText(context, opening)}</span>
          <button type="button" id="upload" class="${isTyped ? "plain" : "primary"}"${!takes.code && !takes.anyFiles && markup` hidden`}>${exercise.upload}</button>
          <input type="file" id="files" multiple hidden>
          ${!takes.code && saved}
          <small id="keys" class="soft">${takes.code ? exercise.keys : takes.anyFiles && exercise.anyFiles(megabytesFor(takes))}</small>
                </div>
        <div id="error" role="alert"></div>
        <div id="progress" role="status"></div>
      </div>
      <div id="results">${panels(context, opening)}</div>
    </section>`;
}

export function exercisePage(context: CourseContext, opening: Opening): SitePage {
  const { exercise: own, content } = opening;
  const { exercise } = context.words;
  const { title, html, language = context.language } = content.statements[context.language];
  const body = markup`
    <div class="split${content.takes.code && content.questions.length === 0 && " coding"}">
      <article>
        <p class="eyebrow">${link(at(context, "/"), own.series.title)}${context.seesAll && [" · ", link(overviewAt(context, own), exercise.toOverview)]}</p>
        <h1>${title}</h1>
        <div id="facts">${factsPart(context, opening)}</div>
        ${opening.result}
        <p class="jump"><a href="#workbench">${exercise.toWorkbench}</a></p>
        ${html ? markup`<div class="statement" lang="${language}">${new Markup(html)}</div>` : content.questions.length === 0 && empty(exercise.noStatement)}
        
      </article>
      ${workbench(context, opening)}
    </div>`;
  return { title, body, isWide: true, hasEditor: true };
}

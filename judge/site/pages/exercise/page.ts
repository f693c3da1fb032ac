// The statement beside the editor.
import { MAX_CALL_LENGTH } from "../../../engine/try-out.ts";
import { MEGABYTE } from "../../../files/text.ts";
import { isNamedAnswers } from "../../../hand-in/enclosures.ts";
import { type Content, Markup, markup } from "../../../report/html/markup.ts";
import { escapeCharacter } from "../../../value/characters.ts";
import { hashOf } from "../../auth/credentials.ts";
import { at, overviewAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import type { SitePage } from "../../http/route.ts";
import { textArea } from "../../layout/forms.ts";
import { empty, link } from "../../layout/parts.ts";
import { callStepButton } from "../../layout/step-buttons.ts";
import { type DraftText, typedIn } from "../../models/drafts.ts";
import { type SubmittedWork, answersIn } from "../../models/handed-in.ts";
import type { Attempt } from "../../models/standing.ts";
import type { StudentContent } from "../../models/student-content.ts";
import { UPLOAD_LIMITS, megabytesFor } from "../../models/upload.ts";
import type { EditorCode, EditorSetup } from "../../protocol.ts";
import { type OwnWork, attemptsLeftText, entryIn, factsPart, historyPart } from "./own-work.ts";
import { questionsForm } from "./questions.ts";

interface Opening extends OwnWork {
  content: StudentContent;
  result: Content;
  shown?: Attempt;
  lastWork?: SubmittedWork & { at: number };
}

const LANGUAGE_NAMES = { typescript: "TypeScript", javascript: "JavaScript" };

/** Those that the editor offers, TypeScript first. */
function languagesOf(content: StudentContent): EditorCode["language"][] {
  return (["typescript", "javascript"] as const).filter((own) => content.languages.includes(own));
}

function setupOf(
  { user, words, course }: CourseContext,
  { exercise, content, drafts, lastWork, shown }: Opening,
): EditorSetup {
  const draft = drafts.find((own): own is DraftText & EditorCode => own.language !== "answers");
  const typed = drafts.find(({ language }) => language === "answers");
  const handedIn =
    lastWork && !(typed && typed.typed_at > lastWork.at) ? answersIn(lastWork, content.questions) : {};
  const answers =
    Object.keys(handedIn).length > 0
      ? { text: JSON.stringify(handedIn), typed_at: lastWork!.at }
      : typed && { ...typed, text: JSON.stringify(typedIn(typed.text)) };
  const { starters } = content;
  const submitted =
    lastWork && lastWork.files.filter(({ name }) => !isNamedAnswers(name)).length <= 1
      ? entryIn(lastWork)
      : undefined;
  // Code that came from a terminal has no draft.
  const own = submitted && !draft ? { ...submitted, typed_at: lastWork!.at } : draft;
  const languages = languagesOf(content);
  const { text, language } = own ?? starters[0] ?? { text: "", language: languages[0]! };
  return {
    exercise: exercise.key,
    hasCode: content.takes.code,
    hasJsx: content.takes.jsx,
    hasAssist: content.takes.code && exercise.series.assist !== false && !course.isArchived,

    answers: content.takes.answers
      ? { text: answers?.text ?? "{}", age: answers && Date.now() - answers.typed_at }
      : undefined,
    code: { text, language },
    draft: draft?.id,
    age: own && Date.now() - own.typed_at,
    starters,
    languages,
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
  const all = [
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
                    <p id="replaced" hidden><span role="status"></span> <button type="button" class="plain">${exercise.bringBack}</button></p>
          <div id="editor"></div>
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

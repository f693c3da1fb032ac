import { annotationsBesideCauses } from "../causes.ts";
import { gradedTabs, isOnlyReceived } from "../report.ts";
import type { Annotation, Cause, Clue, Hint, Report } from "../schema.ts";
import { statusOf, summaryOf } from "../summary.ts";
import type { View } from "../view.ts";
import { type CaseAction, type FeedbackContext, answerBlock, questionText } from "./case.ts";
import { causeText } from "./cause-text.ts";
import { Headings, type Placement } from "./headings.ts";
import { clip, expandable, withoutRunaway } from "./long-text.ts";
import { type Content, type Markup, markup } from "./markup.ts";
import { bar, page } from "./page.ts";
import { type BelowLine, Listing } from "./source.ts";
import { tabsMarkup } from "./tabs.ts";

const MAX_ERRORS_ON_TOP = 5;

function titleOf({ title = {}, words }: View, outline: Headings): Content {
  const forWhom = title.student && words.view.feedbackFor(title.student);
  const main = title.exercise || forWhom;
  return [
    title.exercise && forWhom && markup`<p class="eyebrow">${forWhom}</p>`,
    main && outline.heading(0, "title", main),
  ];
}

function verdictCard({ report, words, title, judgement }: View, outline: Headings): Markup {
  const { earned, possible } = report.score;
  const adjusted = judgement?.points;
  // A fault of the judge is never a mark.
  const judged = report.status === "internal error" || isOnlyReceived(report) ? undefined : earned;
  const outOf = (adjusted === undefined ? undefined : judgement?.possible) ?? possible;
  const mark = adjusted ?? judged;
  const status = `${report.accepted ? "✓" : "✗"} ${statusOf(report, words)}`;
  const style = `status ${report.accepted ? "good" : "bad"}`;
  const hasTitle = title?.exercise || title?.student;
  const judgesOwn = judged !== undefined && ` ${words.view.judgesScore(judged, possible)}`;
  return markup`
    <div class="card verdict">
      <div>
        ${hasTitle ? markup`<p class="${style}">${status}</p>` : outline.heading(0, style, status)}
        ${mark !== undefined && markup`<p class="score">${words.view.score(mark, outOf)}</p>`}
      </div>
      ${mark !== undefined && outOf > 0 && bar(mark, outOf)}
      ${adjusted !== undefined && markup`<p><b>${words.view.adjusted}</b>${judgesOwn}</p>`}
      <p>${summaryOf(report, words, adjusted !== undefined)}</p>
    </div>`;
}

export function commentCard(written: string | undefined, words: View["words"]): Content {
  const comment = written?.replace(/\r\n?/g, "\n").trim();
  return (
    comment &&
    markup`<div class="card comment"><p class="kind">${words.view.teachersComment}</p><p>${comment}</p></div>`
  );
}

/** What follows a message's first line is output that it quotes. */
function message({ text }: Hint, { report, words }: View): Markup {
  const [sentence, ...rest] = text.split("\n");
  const quoted = clip(withoutRunaway(rest.join("\n"), report.status));
  const note = markup`<div class="note">${sentence}${rest.length > 0 && markup`<pre><code>${quoted.content}</code></pre>`}</div>`;
  return expandable([quoted], note, words);
}

/** The errors that no case shows, such as one in the syntax. Far down in the code, they would be missed. */
function errorsOnTop(report: Report): Annotation[] {
  const { status, messages } = report;
  const breaksRule = ({ text }: Annotation): boolean => messages.some((own) => own.text === text);
  return annotationsBesideCauses(report)
    .filter((own) => own.severity === "error" && (status === "compilation error" || breaksRule(own)))
    .slice(0, MAX_ERRORS_ON_TOP);
}

function errorCard(error: Annotation, { words, listing }: FeedbackContext): Markup {
  return markup`<div class="card"><p class="kind bad">✗ ${words.severity.error}</p><p>${error.text}</p>${listing.quote(error)}</div>`;
}

function causeCard(cause: Cause, { words, listing }: FeedbackContext): Markup {
  return markup`<div class="card cause"><p class="kind">${words.view.cause}</p>${listing.quote(cause)}<p>${causeText(cause)}</p></div>`;
}

function clueCard(clue: Clue, { words }: FeedbackContext): Markup {
  return markup`<div class="card clue"><p class="kind">${words.view.clue}</p><p>${causeText(clue)}</p></div>`;
}

function answersInWords({ manual }: Report, { words, outline }: FeedbackContext): Content {
  if (!manual?.answers.length) return false;
  return [
    outline.heading(1, "part", words.questions.byHand),
    manual.answers.map(
      ({ question, answer }) =>
        markup`<div class="card">${outline.heading(2, "call", questionText(question))}${answerBlock(answer, words)}</div>`,
    ),
  ];
}

/** The feedback without a document around it. It needs the style sheet, and no script or `style` attribute. */
export function feedbackBody(
  view: View,
  placement: Placement = {},
  belowLine?: BelowLine,
  caseAction?: CaseAction,
): Markup {
  const { report, words } = view;
  const outline = new Headings(placement);
  const listing = new Listing(view, outline, belowLine);
  const setting = { words, outline, listing, caseAction };
  const errors = errorsOnTop(report);
  return markup`
    <div class="feedback">
      ${titleOf(view, outline)}
      ${verdictCard(view, outline)}
      <div class="causes">${report.causes?.map((cause) => causeCard(cause, setting))}${report.clues?.map((clue) => clueCard(clue, setting))}</div>
      ${commentCard(view.judgement?.comment, words)}
      ${report.messages.map((own) => message(own, view))}
      <div class="errors">${errors.map((error) => errorCard(error, setting))}</div>
      ${gradedTabs(report).length > 0 && tabsMarkup(report, setting)}
      ${answersInWords(report, setting)}
      ${listing.render(errors)}
    </div>`;
}

export function renderHtml(view: View): string {
  const { report, words, title } = view;
  const subject = [title?.student, title?.exercise].filter(Boolean).join(" · ") || words.view.feedback;
  return page(words.code, `${subject}: ${statusOf(report, words)}`, feedbackBody(view));
}

import type { Messages } from "../../messages/catalogue.ts";
import { extraOutput, failedChecks, isUnexpectedError } from "../checks.ts";
import { spansOf } from "../code-spans.ts";
import type { FailedCase } from "../digest.ts";
import type { Check, Hint, ShownCase } from "../schema.ts";
import { isLimit } from "../status.ts";
import { type CaseInContext, setUpOf } from "../steps.ts";
import { caseTitle } from "../text-case.ts";
import { callAfter, comparison, textBlock } from "./blocks.ts";
import type { Headings } from "./headings.ts";
import { withoutRunaway } from "./long-text.ts";
import { type Content, type Markup, markup } from "./markup.ts";
import { fold } from "./page.ts";
import type { Listing } from "./source.ts";

/** What the reader can do with a failed case. */
export type CaseAction = (testCase: ShownCase) => Content;

/** What the parts of one feedback body share. */
export interface FeedbackContext {
  words: Messages;
  outline: Headings;
  listing: Listing;
  caseAction?: CaseAction;
}

function originOf({ place, status }: ShownCase, { words, listing }: FeedbackContext): Content {
  if (!place) return status === "runtime error" && listing.link();
  return markup`<p class="label">${words.view.thrownAt}</p>${listing.quote(place)}`;
}

export function answerBlock(answer: string, words: Messages): Markup {
  return markup`<p class="label">${words.questions.yourAnswer}</p><p class="answer">${answer || markup`<span class="soft">${words.questions.noAnswer}</span>`}</p>`;
}

const fullCallOf = ({ step, full }: ShownCase): string | undefined => (step ? undefined : full?.input);

const isProse = ({ question, isTest }: ShownCase): boolean => question !== undefined || isTest === true;

/** Of a question's Markdown, only its code is set apart. */
export function questionText(text: string): Markup {
  return markup`<span class="question">${spansOf(text).map((span) => (span.isCode ? markup`<code>${span.text}</code>` : span.text))}</span>`;
}

/** An error or a hint that `lead` shows already is left out. */
function details(testCase: ShownCase, setting: FeedbackContext, lead?: ShownCase): Content {
  const { words } = setting;
  const isNewCheck = (check: Check): boolean =>
    !isUnexpectedError(check) || !lead?.checks.some(({ actual }) => actual === check.actual);
  const isNewHint = (hint: Hint): boolean => !lead?.hints.some(({ text }) => text === hint.text);
  // More of what a loop printed until a limit stopped it helps nobody.
  const isRunaway = isLimit(testCase.status);
  const { full = {} } = testCase;
  const checks = failedChecks(testCase)
    .filter(isNewCheck)
    .map((check) => ({
      ...check,
      actual: withoutRunaway(check.actual, testCase.status, check.expected),
      full: isRunaway ? undefined : check.full,
    }));
  const output = withoutRunaway(extraOutput(testCase), testCase.status);
  return [
    testCase.code && textBlock(words.suites.test, testCase.code, words),
    testCase.stdin && textBlock(words.view.input, testCase.stdin, words, full.stdin),
    testCase.request && textBlock(words.web.request, testCase.request, words, full.request),
    testCase.response && textBlock(words.web.response, testCase.response, words, full.response),
    testCase.answer !== undefined && answerBlock(testCase.answer, words),
    checks.map((check) => comparison(check, words)),
    (!lead || checks.some(isUnexpectedError)) && originOf(testCase, setting),
    testCase.hints
      .filter(isNewHint)
      .map(({ text }) => markup`<p class="note"><b>${words.view.hint}:</b> ${text}</p>`),
    output && textBlock(words.view.printed, output, words, isRunaway ? undefined : full.output),
    testCase.page &&
      testCase.page !== lead?.page &&
      textBlock(words.web.page, testCase.page, words, full.page),
  ];
}

function caption(notes: (string | false | undefined)[]): string {
  return notes.filter(Boolean).join(" · ");
}

/** Cases of one context stand together, each below what ran since the one before it. */
function repeated({ testCase: lead, repeats }: FailedCase, setting: FeedbackContext): Markup[] {
  const { words, outline } = setting;
  const sequences: CaseInContext[][] = [];
  for (const [index, step] of repeats.entries())
    if (step.context === repeats[index - 1]?.context) sequences.at(-1)!.push(step);
    else sequences.push([step]);
  const frame = (code: Markup): Markup => outline.heading(3, "call", code);
  const item = (step: CaseInContext, previous: CaseInContext | undefined): Markup => {
    const { testCase, title } = step;
    const notes = caption([
      testCase.status !== lead.status && words.status[testCase.status],
      !previous && testCase.hidden && words.view.hiddenCase,
      !previous && title,
      testCase.description,
    ]);
    return markup`
      <div class="case">
        ${notes && markup`<p class="kind"><span class="soft">${notes}</span></p>`}
        ${isProse(testCase) ? frame(questionText(testCase.input)) : callAfter(setUpOf(step, previous), testCase.step ?? testCase.input, frame, words, fullCallOf(testCase))}
        ${details(testCase, setting, lead)}
        ${setting.caseAction?.(testCase)}
      </div>`;
  };
  return sequences.map(
    (steps) =>
      markup`<div class="sequence">${steps.map((step, index) => item(step, steps[index - 1]))}</div>`,
  );
}

export function failureCard(failure: FailedCase, setting: FeedbackContext): Markup {
  const { testCase, title, repeats } = failure;
  const { words, outline } = setting;
  const notes = caption([testCase.hidden && words.view.hiddenCase, title, testCase.description]);
  const heading = isProse(testCase)
    ? outline.heading(2, "call", questionText(testCase.input))
    : callAfter(
        setUpOf(failure),
        testCase.step ?? testCase.input,
        (code) => outline.heading(2, "call", code),
        words,
        fullCallOf(testCase),
      );
  return markup`
    <article class="card">
      <div class="case">
        <p class="kind bad">✗ ${words.status[testCase.status]}${notes && markup`<span class="soft"> · ${notes}</span>`}</p>
        ${heading}
        ${details(testCase, setting)}
        ${setting.caseAction?.(testCase)}
      </div>
      ${repeats.length > 0 && fold(words.view.sameCause(repeats.length), repeated(failure, setting))}
    </article>`;
}

export function passedItem(testCase: ShownCase, setting: FeedbackContext): Markup {
  if (isProse(testCase)) return markup`<li>${questionText(testCase.input)}${details(testCase, setting)}</li>`;
  const result = testCase.checks.find(({ channel }) => channel === "return")?.actual;
  return markup`
    <li>
      <code>${caseTitle(testCase, 300)}${result !== undefined && markup`<span class="soft"> → ${result}</span>`}</code>
      ${testCase.description && markup` <span class="soft">${testCase.description}</span>`}
      ${details({ ...testCase, stdin: undefined }, setting)}
    </li>`;
}

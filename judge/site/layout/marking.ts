// What both the marker and the student see of marking by hand.
import { byText } from "../../files/tree.ts";
import { MESSAGES } from "../../messages/catalogue.ts";
import type { ManualItem } from "../../plan/manual.ts";
import { Markup, markup } from "../../report/html/markup.ts";
import { renderMarkdown } from "../../statement/render.ts";
import { hashOf } from "../auth/credentials.ts";
import type { RequestContext } from "../http/context.ts";
import { parameter } from "../http/input.ts";
import type { SiteExercise } from "../models/exercises.ts";
import type { Member } from "../models/memberships.ts";
import type { MarkQuestionRow } from "../store/tables.ts";
import { moment } from "./parts.ts";

export function itemText({ language }: RequestContext, { text }: ManualItem): Markup {
  return markup`<div class="statement item">${new Markup(renderMarkdown(text[language]))}</div>`;
}

export function markQuestionNotes(
  context: RequestContext,
  { text, file, line, asked_at: time, answer }: MarkQuestionRow,
): Markup {
  const { markQuestions: words } = context.words;
  return markup`
    <div class="note remark"><p class="by"><b>${words.question}</b> ${moment(context, time)} ${line > 0 && `${file}, ${MESSAGES[context.language].view.line(line)}`}</p><p>${text}</p></div>
    ${answer !== null && markup`<div class="note remark done"><p class="by"><b>${words.answer}</b></p><p>${answer}</p></div>`}`;
}

/** The group, and whether names are hidden, go along from page to page. */
export function markingQuery(context: RequestContext): Record<string, string> {
  return { group: parameter(context, "group"), anonymous: parameter(context, "anonymous") };
}

/** The same for all markers, and another for each exercise. */
export const aliasOf = ({ key }: { key: string }, exercise: SiteExercise): string =>
  hashOf(key + exercise.key)
    .slice(0, 6)
    .toUpperCase();

/** With hidden names, the order must not tell them either. */
export function inMarkingOrder(
  context: RequestContext,
  students: Member[],
  exercise: SiteExercise,
): Member[] {
  if (!parameter(context, "anonymous")) return students;
  return students
    .map((own) => ({ own, alias: aliasOf(own, exercise) }))
    .sort((a, b) => byText(a.alias, b.alias))
    .map(({ own }) => own);
}

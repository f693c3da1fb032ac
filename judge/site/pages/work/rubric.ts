// The form in which a marker gives points.
import { pointsText } from "../../../gradebook/words.ts";
import type { ManualItem } from "../../../plan/manual.ts";
import { type Content, Markup, markup } from "../../../report/html/markup.ts";
import { at, workAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { button, form, hidden } from "../../layout/forms.ts";
import { itemText, markingQuery } from "../../layout/marking.ts";
import { helpText, link } from "../../layout/parts.ts";
import type { SiteExercise } from "../../models/exercises.ts";
import type { Member } from "../../models/memberships.ts";
import { creditOf, isLate } from "../../models/series-rules.ts";
import { type Attempt, type Standing, isSettled, itemPoints } from "../../models/standing.ts";
import type { TypedAnswers } from "../../protocol.ts";

interface RubricShown {
  person: Member;
  exercise: SiteExercise;
  standing: Standing;
  /** How many entries the mark's history has. */
  seen: number;
  attempt: Attempt;
  /** To the questions in words, by id. */
  answers: TypedAnswers;
}

export function rubricBox(
  context: CourseContext,
  { person, exercise, standing, seen, attempt, answers }: RubricShown,
): Content {
  const {
    words: { marking: words, exercise: exerciseWords },
    language,
  } = context;
  const { rubric, later, extension, deadline } = standing;
  const credit = creditOf(attempt, exercise.series, extension);
  if (exercise.items.length === 0 || context.course.isArchived) return false;
  if (!isSettled(attempt) || credit === 0) return markup`<p class="note warning">${words.cannotCount}</p>`;
  const marked = standing.attempts.find(({ id }) => id === rubric?.submission);
  const late = standing.attempts.findLast(
    (own) =>
      own.number > attempt.number &&
      isSettled(own) &&
      isLate(own, deadline) &&
      creditOf(own, exercise.series, extension) > 0,
  );
  const pointer = (text: string, { id, number }: Attempt): Markup =>
    markup`<p class="note warning">${text} ${link(workAt(context, person.key, exercise, { ...markingQuery(context), attempt: id }), context.words.attempts.numbered(number))}</p>`;
  const item = (own: ManualItem, index: number): Markup => {
    const given = itemPoints(rubric, own);
    const answer = Object.hasOwn(answers, own.id) ? String(answers[own.id]) : "";
    return markup`
      <div class="rubric-item">
        <div id="item-${index}">${itemText(context, own)}</div>
        <label><input name="item ${own.id}" inputmode="decimal" aria-labelledby="item-${index}" autocomplete="off" value="${given !== undefined && pointsText(given, language)}"${index === 0 && standing.needsMarker && markup` autofocus`}> / ${pointsText(own.points, language)}</label>
        ${own.kind === "question" && (answer ? markup`<blockquote>${answer}</blockquote>` : helpText(words.noAnswer))}
      </div>`;
  };
  const fields = [
    hidden("seen", String(seen)),
    hidden("submission", attempt.id),
    // One that comes in while this page is open has not been seen.
    hidden("last-attempt", String(standing.attempts.findLast(isSettled)!.number)),
    marked &&
      marked.id !== attempt.id &&
      markup`<p class="note warning">${(isLate(attempt, deadline) && marked.number < attempt.number ? words.otherMarkedLate : words.otherMarked)(marked.number, attempt.number)}</p>`,
    later ? later.id !== attempt.id && pointer(words.hasLater, later) : late && pointer(words.hasLate, late),
    credit < 100 && markup`<p class="note warning">${exerciseWords.lateCredit(credit)}</p>`,
    exercise.items.map(item),
  ];
  const buttons = [
    markup`<button type="button" id="save-and-next" class="primary">${words.saveAndNext}</button>`,
    button(words.save),
  ];
  const action = at(context, `/staff/people/${person.key}/rubric`, {
    exercise: exercise.id,
    ...markingQuery(context),
  });
  return markup`<section class="card" id="rubric" aria-label="${words.rubric}">${form(action, fields, buttons)}</section>`;
}

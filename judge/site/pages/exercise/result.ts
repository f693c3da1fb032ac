// A released mark: the points for each item, and the student's question about it.
import { pointsText } from "../../../gradebook/words.ts";
import { type Content, markup } from "../../../report/html/markup.ts";
import { sumOfPoints } from "../../../report/report.ts";
import { at } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { button, form, hidden, input, select, textArea } from "../../layout/forms.ts";
import { itemText, markQuestionNotes } from "../../layout/marking.ts";
import { helpText, points, table } from "../../layout/parts.ts";
import type { SiteExercise } from "../../models/exercises.ts";
import { creditOf } from "../../models/series-rules.ts";
import { type Standing, itemPoints, markFor } from "../../models/standing.ts";
import { needsRelease } from "../../policies/release.ts";
import type { MarkQuestionRow } from "../../store/tables.ts";

function questionPart(
  context: CourseContext,
  exercise: SiteExercise,
  { counted }: Standing,
  question: MarkQuestionRow | undefined,
  files: string[],
): Content {
  const { markQuestions: words, work } = context.words;
  if (question)
    return markup`<h2>${words.yours}</h2>${markQuestionNotes(context, question)}${question.answer === null && helpText(words.waits)}`;
  const place =
    counted &&
    files.length > 0 &&
    markup`
    <div class="inline">
      ${
        files.length > 1
          ? select(
              "file",
              work.file,
              files.map((name) => [name, name]),
            )
          : hidden("file", files[0]!)
      }
      ${input("line", work.line, { type: "number", isOptional: true, help: words.lineHelp })}
    </div>`;
  const fields = [textArea("text", words.question, { help: words.onlyOne }), place];
  return (
    !context.course.isArchived &&
    markup`<details class="card"><summary>${words.ask}</summary>${form(at(context, "/mark-questions", { exercise: exercise.id }), fields, button(words.send))}</details>`
  );
}

export function resultPart(
  context: CourseContext,
  exercise: SiteExercise,
  standing: Standing,
  question: MarkQuestionRow | undefined,
  files: string[],
): Content {
  const {
    words: { marking: words },
    language,
    membership,
  } = context;
  const { items, planPoints, series } = exercise;
  const { counted, rubric, extension } = standing;
  // A rubric's words may give the answer away.
  if (!needsRelease(exercise) || !exercise.isReleased || membership.role !== "student") return false;
  const isShown = counted !== undefined;
  const judged = sumOfPoints([planPoints, ...items.map((item) => -item.points)]);
  const cell = (earned: number | undefined, possible: number): string =>
    isShown ? points(context, { earned, possible }) : pointsText(possible, language);
  const rows = [
    ...(judged > 0 ? [[words.byJudge, cell(counted && markFor(counted, judged).earned, judged)]] : []),
    ...items.map((item) => [
      itemText(context, item),
      cell(rubric?.submission === counted?.id ? itemPoints(rubric, item) : undefined, item.points),
    ]),
  ];
  const credit = counted ? creditOf(counted, series, extension) : 100;
  return [
    items.length > 0 && table([words.item, words.points], rows, "attempts items"),
    isShown && credit < 100 && helpText(context.words.exercise.lateCredit(credit)),
    questionPart(context, exercise, standing, question, files),
  ];
}

import { totalOf } from "../gradebook/marks.ts";
import { COURSE_WORDS, markText, statusText } from "../gradebook/words.ts";
import { type Language, MESSAGES } from "../messages/catalogue.ts";
import { commentCard, feedbackBody, renderHtml } from "../report/html/feedback.ts";
import { type Markup, markup } from "../report/html/markup.ts";
import { page } from "../report/html/page.ts";
import { studentView } from "../report/report.ts";
import type { Report } from "../report/schema.ts";
import type { View } from "../report/view.ts";
import type { BatchContext, GradedPart } from "./batch.ts";
import type { Recipient } from "./student.ts";

export const anchorOf = (index: number): string => `exercise-${index + 1}`;

function viewOf({ files }: GradedPart, report: Report, language: Language): View {
  return { report: studentView(report), words: MESSAGES[language], files };
}

/** The teacher's comment, after why late work has fewer points than its score. */
function commentOn({ judgement, late, mark }: GradedPart, language: Language): string | undefined {
  const credit = judgement?.points === undefined ? late?.credit : undefined;
  const note =
    credit !== undefined &&
    credit < 100 &&
    COURSE_WORDS[language].lateCredit(credit, markText(mark, language));
  return [note, judgement?.comment].filter(Boolean).join("\n\n") || undefined;
}

function marksTable(works: GradedPart[], language: Language): Markup {
  const words = COURSE_WORDS[language];
  const total = totalOf(works.map(({ mark }) => mark));
  const row = ({ part, mark }: GradedPart, index: number): Markup => markup`
    <tr>
      <th scope="row"><a href="#${anchorOf(index)}">${part.title}</a></th>
      <td class="${mark.status === "correct" ? "good" : mark.status === "waiting" ? "soft" : "bad"}">${statusText(mark, language)}</td>
      <td class="number">${markText(mark, language)}</td>
    </tr>`;
  return markup`
    <div class="card">
      <table>
        <thead><tr><th scope="col">${words.exercise}</th><th scope="col">${words.status}</th><th scope="col" class="number">${words.mark}</th></tr></thead>
        <tbody>${works.map(row)}</tbody>
        <tfoot><tr><th scope="row" colspan="2">${words.total}</th><td class="number"><b>${markText({ ...total, isAdjusted: false }, language)}</b></td></tr></tfoot>
      </table>
      ${total.isAdjusted && markup`<p class="soft">* ${words.adjusted}</p>`}
    </div>`;
}

function section(work: GradedPart, index: number, language: Language): Markup {
  const { part, report, judgement } = work;
  if (!report) {
    const comment = commentCard(judgement?.comment, MESSAGES[language]);
    return markup`<div class="feedback" id="${anchorOf(index)}"><h2 class="title">${part.title}</h2><p class="card">${COURSE_WORDS[language].nothingFound}</p>${comment}</div>`;
  }
  // The score down here is on the plan's own scale, and the teacher's points are on the course's.
  const points = report.manual || report.score.possible === part.possible ? judgement?.points : undefined;
  const view = {
    ...viewOf(work, report, language),
    title: { exercise: part.title },
    judgement: { ...judgement, comment: commentOn(work, language), points, possible: part.possible },
  };
  return markup`<div class="feedback" id="${anchorOf(index)}">${feedbackBody(view, { idPrefix: anchorOf(index), headingLevel: 2 })}</div>`;
}

/** All of one student's feedback, safe to hand back. */
export function studentPage(
  person: Recipient,
  works: GradedPart[],
  { assignment: { title, isCourse }, language, adjustmentOf }: BatchContext,
): string {
  const student = person.name;
  if (!isCourse) {
    const [work] = works as [GradedPart];
    return renderHtml({
      ...viewOf(work, work.report!, language),
      title: { student, exercise: title },
      judgement: { ...work.judgement, comment: commentOn(work, language), possible: work.part.possible },
    });
  }
  const body = markup`
    <div class="feedback">
      <p class="eyebrow">${MESSAGES[language].view.feedbackFor(student)}</p>
      <h1>${title}</h1>
      ${commentCard(adjustmentOf(person)?.comment, MESSAGES[language])}
      ${marksTable(works, language)}
    </div>
    ${works.map((work, index) => section(work, index, language))}`;
  return page(language, `${student} · ${title}`, body);
}

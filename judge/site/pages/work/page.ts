import { writeMoment } from "../../../course/dates.ts";
import { type Content, type Markup, markup } from "../../../report/html/markup.ts";
import { at, overviewAt, personAt, workAt } from "../../http/addresses.ts";
import { type Entry, titleOf } from "../../catalogue/catalogue.ts";
import type { Page, CourseContext } from "../../http/route.ts";
import type { SubmissionRow, User } from "../../store/tables.ts";
import type { CommentNote } from "../../models/comments.ts";
import { type Standing, standingOf } from "../../models/standing.ts";
import { type Shown, attemptFeedback, attemptList, attemptTags } from "../../layout/attempts.ts";
import { deadlineText } from "../course/page.ts";
import { button, checkbox, form, hidden, input, otherButton, select, textArea } from "../../layout/forms.ts";
import { empty, link, moment, points } from "../../layout/parts.ts";

interface StudentsWork {
  person: User;
  entry: Entry;
  standing: Standing<SubmissionRow>;
  shown?: Shown;
  comments: CommentNote[];
}

function adjustmentBox(visit: CourseContext, { person, entry, standing }: StudentsWork): Markup {
  const { work } = visit.words;
  const { adjustment } = standing;
  const fields = [
    markup`<p class="soft">${work.judgeGave(points(visit, standingOf({ ...standing, adjustment: undefined }, entry).mark))}</p>`,
    input("points", work.points(entry.possible), { value: adjustment?.points }),
    textArea("reason", work.reason, { value: adjustment?.reason, help: work.reasonHelp }),
  ];
  const buttons = [button(work.adjust), adjustment && otherButton("undo", work.undoAdjustment)];
  return markup`<details class="card"${adjustment && markup` open`}><summary>${work.adjustment}</summary>${form(at(`${personAt(person.key)}/adjustment`, { exercise: entry.id }), fields, buttons)}</details>`;
}

function extensionBox(
  visit: CourseContext,
  { person, entry, standing: { extension, deadline } }: StudentsWork,
): Content {
  if (deadline === undefined) return false;
  const { work } = visit.words;
  const { timezone } = visit.site.catalogue.course;
  const value = writeMoment(new Date(deadline), timezone).slice(0, 16).replace(" ", "T");
  const fields = [
    input("deadline", work.deadline(timezone), { type: "datetime-local", value }),
    entry.series.exercises.length > 1 && checkbox("series", work.wholeSeries(entry.series.title), true),
  ];
  const buttons = [button(work.extend), extension !== undefined && otherButton("undo", work.undoExtension)];
  return markup`<details class="card"${extension !== undefined && markup` open`}><summary>${work.extension}</summary>${form(at(`${personAt(person.key)}/extension`, { exercise: entry.id }), fields, buttons)}</details>`;
}

function commentForm({ words: { work } }: CourseContext, { submission, work: { files } }: Shown): Markup {
  const file =
    files.length > 1
      ? select(
          "file",
          work.file,
          files.map(({ name }) => [name, name]),
        )
      : hidden("file", files[0]?.name ?? "");
  const fields = [
    textArea("text", work.comment),
    markup`<div class="inline">${file}${input("line", work.line, { type: "number", isOptional: true, help: work.lineHelp })}</div>`,
  ];
  return markup`<div class="card" id="new-comment">${form(`/staff/attempts/${submission.id}/comments`, fields, button(work.addComment, "primary"))}</div>`;
}

function attemptPart(visit: CourseContext, shown: Shown, standing: Standing<SubmissionRow>): Markup {
  const { attempts, work } = visit.words;
  const { submission } = shown;
  const removal = ({ id }: { id: string }): Content =>
    markup`<button class="plain" form="removal" formaction="/staff/comments/${id}/remove">${work.removeComment}</button>`;
  return markup`
    <header class="heading attempt">
      <h2>${attempts.numbered(submission.number)}</h2>
      <p><span class="soft">${moment(visit, submission.received_at)}</span>${attemptTags(visit, submission, standing)}</p>
    </header>
    ${attemptFeedback(visit, shown, 3, removal)}
    <form id="removal" method="post" data-question="${work.removeQuestion}"></form>
    ${commentForm(visit, shown)}`;
}

export function workPage(visit: CourseContext, given: StudentsWork): Page {
  const { person, entry, standing, shown, comments } = given;
  const { work, exercise } = visit.words;
  const title = titleOf(entry, visit.language);
  const hrefOf = (attempt: string): string => workAt(person.key, entry.id, { attempt });
  const body = markup`
    <div class="split review">
      <div>
        <p class="eyebrow">${link(overviewAt(entry.id), title)}</p>
        <h1>${link(personAt(person.key), person.name)}</h1>
        <p class="facts"><span>${exercise.mark(points(visit, standing.mark))}</span>${standing.deadline !== undefined && markup`<span>${deadlineText(visit, standing.deadline)}</span>`}</p>
        ${shown && attemptList(visit, { entry, standing, comments, hrefOf, current: shown.submission.id })}
        ${adjustmentBox(visit, given)}${extensionBox(visit, given)}
      </div>
      <div>${shown ? attemptPart(visit, shown, standing) : empty(work.nothing)}</div>
    </div>`;
  return { title: `${person.name}: ${title}`, section: "scoresheet", isWide: true, body };
}

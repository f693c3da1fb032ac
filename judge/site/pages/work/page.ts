import { writeMoment } from "../../../course/dates.ts";
import { MESSAGES } from "../../../messages/catalogue.ts";
import { type Content, Markup, markup } from "../../../report/html/markup.ts";
import { excerpt } from "../../../value/show.ts";
import { at, overviewAt, personAt, workAt } from "../../http/addresses.ts";
import type { CourseContext } from "../../http/context.ts";
import { parameter } from "../../http/input.ts";
import type { SitePage } from "../../http/route.ts";
import { type ShownAttempt, attemptFeedback, attemptList, attemptTags } from "../../layout/attempts.ts";
import { button, checkbox, form, hidden, input, otherButton, select, textArea } from "../../layout/forms.ts";
import { historyTable } from "../../layout/history.ts";
import { aliasOf, markQuestionNotes, markingQuery } from "../../layout/marking.ts";
import { deadlineText, empty, helpText, link, moment, points } from "../../layout/parts.ts";
import type { CommentNote, SignedComment } from "../../models/comments.ts";
import { type SiteExercise, titleOf } from "../../models/exercises.ts";
import { gradingsOf } from "../../models/gradings.ts";
import type { MarkEntry } from "../../models/mark-entries.ts";
import type { MarkingProgress } from "../../models/marking-queue.ts";
import type { Member } from "../../models/memberships.ts";
import { type Standing, standingOf } from "../../models/standing.ts";
import { holdsComments, needsRelease } from "../../policies/release.ts";
import { mayRemoveComment } from "../../policies/submissions.ts";
import type { TypedAnswers } from "../../protocol.ts";
import type { MarkQuestionRow } from "../../store/tables.ts";
import { rubricBox } from "./rubric.ts";

interface StudentsWork {
  person: Member;
  exercise: SiteExercise;
  standing: Standing;
  entries: MarkEntry[];
  shown?: ShownAttempt;
  /** Of the attempt that is shown. */
  gradings: Awaited<ReturnType<typeof gradingsOf>>;
  comments: CommentNote[];
  answers: TypedAnswers;
  /** Comments that staff wrote on this exercise before. */
  reused: string[];
  progress?: MarkingProgress;
  /** The name of another marker who has this student open. */
  otherMarker?: string;
  question?: MarkQuestionRow;
}

const actionAt = (context: CourseContext, { person, exercise }: StudentsWork, name: string): string =>
  at(context, `/staff/people/${person.key}/${name}`, { exercise: exercise.id, ...markingQuery(context) });

function adjustmentBox(context: CourseContext, given: StudentsWork): Markup {
  const { work } = context.words;
  const { exercise, standing, entries } = given;
  const { adjustment } = standing;
  const fields = [
    helpText(
      work.judgeGave(points(context, standingOf({ ...standing, adjustment: undefined }, exercise).mark)),
    ),
    hidden("seen", String(entries.length)),
    input("points", work.points(exercise.worth), { value: adjustment && standing.points }),
    textArea("reason", work.reason, { value: adjustment?.reason, help: work.reasonHelp }),
  ];
  const buttons = [button(work.adjust), adjustment && otherButton("undo", work.undoAdjustment)];
  return markup`<details class="card"${adjustment && markup` open`}><summary>${work.adjustment}</summary>${form(actionAt(context, given, "adjustment"), fields, buttons)}</details>`;
}

function extensionBox(context: CourseContext, given: StudentsWork): Content {
  const {
    exercise: { series, state },
    standing: { extension, deadline },
  } = given;
  if (deadline === undefined && series.attempts === undefined) return false;
  const { work } = context.words;
  const { timezone, exercises } = context.course;
  const fields = [
    deadline !== undefined &&
      input("deadline", work.deadline(timezone), {
        type: "datetime-local",
        value: writeMoment(new Date(Math.max(series.deadline!, extension?.deadline ?? 0)), timezone, "end")
          .slice(0, 16)
          .replace(" ", "T"),
      }),
    series.attempts !== undefined &&
      input("attempts", work.moreAttempts(series.attempts), {
        type: "number",
        value: extension?.attempts ?? 0,
        isOptional: true,
      }),
    state === "listed" &&
      exercises.filter((own) => own.state === "listed" && own.series.number === series.number).length > 1 &&
      checkbox("series", work.wholeSeries(series.title)),
  ];
  const buttons = [button(work.extend), extension && otherButton("undo", work.undoExtension)];
  return markup`<details class="card"${extension && markup` open`}><summary>${work.extension}</summary>${form(actionAt(context, given, "extension"), fields, buttons)}</details>`;
}

function commentForm(
  context: CourseContext,
  { submission, work: { files, others } }: ShownAttempt,
  reused: string[],
): Markup {
  const { work } = context.words;
  const names = [...files, ...others].filter(({ text }) => text !== undefined).map(({ name }) => name);
  const file =
    names.length > 1
      ? select(
          "file",
          work.file,
          names.map((name) => [name, name]),
        )
      : hidden("file", names[0] ?? "");
  const fields = [
    hidden("key", ""),
    textArea("text", work.comment),
    markup`<div class="reuse" role="group" aria-label="${context.words.marking.reuse}">${reused.map((text) => markup`<button type="button" data-reuse="${text}" hidden>${excerpt(text, 120)}</button>`)}</div>`,
    markup`<div class="inline">${file}${input("line", work.line, { type: "number", isOptional: true, help: work.lineHelp })}</div>`,
  ];
  return markup`<div id="comment-home"><div class="card" id="new-comment">${form(at(context, `/staff/attempts/${submission.id}/comments`, markingQuery(context)), fields, button(work.addComment, "primary"))}</div></div>`;
}

function attemptPart(
  context: CourseContext,
  shown: ShownAttempt,
  { exercise, standing, gradings, reused }: StudentsWork,
): Markup {
  const {
    words: { attempts, work },
    course,
    language,
  } = context;
  const { submission } = shown;
  const removal = (own: SignedComment): Content =>
    !course.isArchived &&
    mayRemoveComment(context, own) &&
    markup`<button class="plain" form="removal" formaction="${at(context, `/staff/comments/${own.id}/remove`, markingQuery(context))}">${work.removeComment}</button>`;
  const earlier = gradings
    .slice(0, -1)
    .map(
      (own) =>
        markup`<span>${moment(context, own.graded_at)}: ${MESSAGES[language].status[own.status]}, ${points(context, own)}</span>`,
    );
  return markup`
    <header class="heading attempt">
      <h2>${attempts.numbered(submission.number)}</h2>
      <p><span class="soft">${moment(context, submission.received_at)}</span>${attemptTags(context, exercise, submission, standing)}</p>
    </header>
    ${earlier.length > 0 && markup`<p class="facts"><span>${work.earlierGradings}</span>${earlier}</p>`}
    ${attemptFeedback(context, shown, 3, removal)}
    <form id="removal" method="post" data-question="${work.removeQuestion}"></form>
    ${!course.isArchived && commentForm(context, shown, reused)}`;
}

function steps(context: CourseContext, { person, exercise, progress, otherMarker }: StudentsWork): Markup {
  const { marking: words } = context.words;
  const query = { exercise: exercise.id, ...markingQuery(context), from: person.key };
  const marked = progress && progress.handedIn.length - progress.open.length;
  return markup`
    <nav class="steps" aria-label="${words.students}">
      <a id="previous-student" aria-keyshortcuts="p" href="${at(context, "/staff/marking/next", { ...query, back: "yes" })}">← ${words.previous}</a>
      <a id="next-student" aria-keyshortcuts="n" href="${at(context, "/staff/marking/next", query)}">${progress ? words.nextUnmarked : words.next} →</a>
      ${progress && markup`<span class="soft">${words.progress(marked!, progress.handedIn.length)}</span>`}
    </nav>
    ${otherMarker !== undefined && markup`<p class="note warning">${words.otherMarker(otherMarker)}</p>`}`;
}

export function workPage(context: CourseContext, given: StudentsWork): SitePage {
  const { person, exercise, standing, entries, shown, comments, answers, question } = given;
  const { work, exercise: words, marking } = context.words;
  const title = titleOf(exercise, context.language);
  const isAnonymous = parameter(context, "anonymous") !== "";
  const name = isAnonymous ? marking.alias(aliasOf(person, exercise)) : person.name;
  const hrefOf = (attempt: string): string =>
    workAt(context, person.key, exercise, { ...markingQuery(context), attempt });
  const facts = [
    words.mark(points(context, standing.mark)),
    !exercise.series.exam && deadlineText(context, standing.deadline),
    standing.attemptsLeft !== undefined && words.attemptsLeft(standing.attemptsLeft),
    holdsComments(exercise) && marking.held,
  ];
  const body = markup`
    <div class="split review" id="marking">
      <div>
        <p class="eyebrow">${link(overviewAt(context, exercise), title)}</p>
        <h1>${isAnonymous ? name : link(personAt(context, person.key), name)}</h1>
        <p class="facts" role="status">${facts.map((fact) => fact && markup`<span>${fact}</span>`)}</p>
        ${steps(context, given)}
        ${shown && rubricBox(context, { person, exercise, standing, seen: entries.length, attempt: shown.submission, answers })}
        ${shown && helpText(markup`<small>${exercise.items.length > 0 ? marking.keys : marking.plainKeys}</small>`)}
        ${question && markQuestionNotes(context, question)}
        ${shown && attemptList(context, { exercise, standing, comments, hrefOf, current: shown.submission.id })}
        ${!context.course.isArchived && [adjustmentBox(context, given), extensionBox(context, given)]}
        ${historyTable(context, isAnonymous ? entries.filter(({ reason }) => reason.kind !== "merge") : entries)}
      </div>
      <div>${shown ? attemptPart(context, shown, given) : empty(work.nothing)}</div>
    </div>`;
  return {
    title: `${name}: ${title}`,
    section: needsRelease(exercise) ? "marking" : "scoresheet",
    isWide: true,
    body,
  };
}

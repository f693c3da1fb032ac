// A list of attempts and the feedback on one, for students and for staff.
import type { SourceFile } from "../../analysis/source-file.ts";
import { MESSAGES } from "../../messages/catalogue.ts";
import { feedbackBody } from "../../report/html/feedback.ts";
import { type Content, type Markup, markup } from "../../report/html/markup.ts";
import { studentView } from "../../report/report.ts";
import type { Report } from "../../report/schema.ts";
import type { Entry } from "../catalogue/catalogue.ts";
import type { CourseContext } from "../http/route.ts";
import type { SubmissionRow } from "../store/tables.ts";
import type { CommentNote, SignedComment } from "../models/comments.ts";
import { type Standing, isLate, isSettled, markFor } from "../models/standing.ts";
import { moment, points, table, tag } from "./parts.ts";

export interface Work {
  report?: Report;
  files: SourceFile[];
}

export interface Shown {
  submission: SubmissionRow;
  work: Work;
  comments: SignedComment[];
}

export function verdictOf({ language, words }: CourseContext, { status }: SubmissionRow): string {
  return status === null ? words.attempts.waiting : MESSAGES[language].status[status];
}

export function attemptTags(
  { words }: CourseContext,
  submission: SubmissionRow,
  standing: Standing<SubmissionRow>,
): Content {
  return [
    submission.id === standing.counted?.id && tag(words.attempts.counts, "good"),
    isLate(submission, standing.deadline) && tag(words.attempts.late, "bad"),
  ];
}

interface Listed {
  entry: Entry;
  standing: Standing<SubmissionRow>;
  comments: CommentNote[];
  hrefOf: (attempt: string) => string;
  current?: string;
}

export function attemptList(visit: CourseContext, { entry, standing, comments, hrefOf, current }: Listed): Markup {
  const { attempts: words } = visit.words;
  const row = (submission: SubmissionRow): Content[] => {
    const { id, number, status } = submission;
    const own = comments.filter((comment) => comment.submission === id);
    return [
      markup`<a href="${hrefOf(id)}" data-attempt="${id}"${id === current && markup` aria-current="true"`}>${words.numbered(number)}</a><small>${moment(visit, submission.received_at)}</small>`,
      [
        markup`<span class="${status === "correct" ? "good" : status === null ? "soft" : "bad"}">${verdictOf(visit, submission)}</span>`,
        attemptTags(visit, submission, standing),
        own.length > 0 && tag(words.comments(own.length), own.some(({ seen }) => !seen) ? "accent" : ""),
      ],
      isSettled(submission) && points(visit, markFor(submission, entry)),
    ];
  };
  return table(
    [words.attempt, words.verdict, words.points],
    standing.attempts.toReversed().map(row),
    "attempts",
  );
}

/** `actionOf` adds to each comment what its reader can do with it. */
export function attemptFeedback(
  visit: CourseContext,
  { work: { report, files }, comments }: Shown,
  headingLevel: number,
  actionOf?: (comment: SignedComment) => Content,
): Content {
  const { words, language, seesAll } = visit;
  const placed = new Set<SignedComment>();
  const note = (comment: SignedComment, place?: Content): Markup => markup`
    <div class="note remark" id="comment-${comment.id}">
      <p class="by"><b>${comment.name ?? words.attempts.teacher}</b> ${moment(visit, comment.written_at)} ${place}${actionOf?.(comment)}</p>
      <p>${comment.text}</p>
    </div>`;
  const belowLine = (file: string, line: number): Content => {
    const here = comments.filter((own) => own.file === file && own.line === line);
    for (const own of here) placed.add(own);
    return here.map((own) => note(own));
  };
  const body = report
    ? feedbackBody(
        { report: seesAll ? report : studentView(report), words: MESSAGES[language], files },
        { headingLevel, idPrefix: "feedback" },
        belowLine,
      )
    : markup`<p class="card busy">${words.attempts.beingGraded}</p>`;
  const [first] = placed;
  return [
    comments
      .filter((own) => !placed.has(own))
      .map((own) => note(own, own.line > 0 && `${own.file}, ${MESSAGES[language].view.line(own.line)}`)),
    first &&
      markup`<p class="note remark"><a href="#comment-${first.id}">${words.attempts.commentsInCode(placed.size)}</a></p>`,
    report?.status === "internal error" &&
      !seesAll &&
      markup`<p class="note warning">${words.attempts.fault}</p>`,
    body,
  ];
}

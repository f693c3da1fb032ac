// A list of attempts and the feedback on one, for students and for staff.
import { MESSAGES } from "../../messages/catalogue.ts";
import { feedbackBody } from "../../report/html/feedback.ts";
import { type Content, Markup, markup } from "../../report/html/markup.ts";
import type { CourseContext } from "../http/context.ts";
import type { CommentNote, SignedComment } from "../models/comments.ts";
import type { SiteExercise } from "../models/exercises.ts";
import type { SubmittedWork } from "../models/handed-in.ts";
import { type Attempt, type Standing, isLate, isSettled, markFor } from "../models/standing.ts";
import { reportFor } from "../policies/submissions.ts";
import type { SubmissionRow } from "../store/tables.ts";
import { otherFiles } from "./handed-in.ts";
import { moment, points, table, tag } from "./parts.ts";

export interface ShownAttempt {
  submission: SubmissionRow;
  work: SubmittedWork;
  comments: SignedComment[];
}

export function verdictOf({ language, words }: CourseContext, { status }: Attempt): string {
  return status === null ? words.attempts.waiting : MESSAGES[language].status[status];
}

export function attemptTags({ words }: CourseContext, submission: Attempt, standing: Standing): Content {
  return [
    submission.id === standing.counted?.id && tag(words.attempts.counts, "good"),
    isLate(submission, standing.deadline) && tag(words.attempts.late, "bad"),
    submission.is_free === 1 && standing.attemptsLeft !== undefined && tag(words.attempts.free),
  ];
}

interface Listed {
  exercise: SiteExercise;
  standing: Standing;
  comments: CommentNote[];
  hrefOf: (attempt: string) => string;
  current?: string;
}

export function attemptList(
  context: CourseContext,
  { exercise, standing, comments, hrefOf, current }: Listed,
): Markup {
  const { attempts: words } = context.words;
  const row = (submission: Attempt): Content[] => {
    const { id, number, status } = submission;
    const own = comments.filter((comment) => comment.submission === id);
    return [
      markup`<a href="${hrefOf(id)}" data-attempt="${id}"${id === current && markup` aria-current="true"`}>${words.numbered(number)}</a><small>${moment(context, submission.received_at)}</small>`,
      [
        markup`<span class="${status === "correct" ? "good" : status === null ? "soft" : "bad"}">${verdictOf(context, submission)}</span>`,
        attemptTags(context, submission, standing),
        own.length > 0 && tag(words.comments(own.length), own.some(({ seen }) => !seen) ? "accent" : ""),
      ],
      isSettled(submission) && points(context, markFor(submission, exercise.worth)),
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
  context: CourseContext,
  { submission, work, comments }: ShownAttempt,
  headingLevel: number,
  actionOf?: (comment: SignedComment) => Content,
): Content {
  const { words, language, seesAll } = context;
  const { report, files } = work;
  const placed = new Set<SignedComment>();
  const note = (comment: SignedComment, place?: Content): Markup => markup`
    <div class="note remark" id="comment-${comment.id}">
      <p class="by"><b>${comment.name ?? words.attempts.teacher}</b> ${moment(context, comment.written_at)} ${place}${actionOf?.(comment)}</p>
      <p>${comment.text}</p>
    </div>`;
  const belowLine = (file: string, line: number): Content => {
    const here = comments.filter((own) => own.file === file && own.line === line);
    for (const own of here) placed.add(own);
    return here.map((own) => note(own));
  };
  const body = report
    ? feedbackBody(
        { report: reportFor(context, report), words: MESSAGES[language], files },
        { headingLevel, idPrefix: "feedback" },
        belowLine,
      )
    : markup`<p class="card busy">${words.attempts.beingGraded}</p>`;
  const rest = otherFiles(context, submission, work, belowLine, (name) =>
    comments.some(({ file }) => file === name),
  );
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
    rest,
  ];
}

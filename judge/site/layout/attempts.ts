// A list of attempts and the feedback on one, for students and for staff.
import { type Mark, withCredit } from "../../gradebook/marks.ts";
import { MESSAGES } from "../../messages/catalogue.ts";
import { feedbackBody } from "../../report/html/feedback.ts";
import { type Content, Markup, markup } from "../../report/html/markup.ts";
import type { CourseContext } from "../http/context.ts";
import type { CommentNote, SignedComment } from "../models/comments.ts";
import type { SiteExercise } from "../models/exercises.ts";
import type { SubmittedWork } from "../models/handed-in.ts";
import { creditOf, isLate } from "../models/series-rules.ts";
import { type Attempt, type Standing, isSettled, markFor } from "../models/standing.ts";
import { isVerdictHeld, reportFor } from "../policies/release.ts";
import type { SubmissionRow } from "../store/tables.ts";
import { otherFiles } from "./handed-in.ts";
import { helpText, moment, points, table, tag } from "./parts.ts";
import { caseStepButton } from "./step-buttons.ts";

export interface ShownAttempt {
  exercise: SiteExercise;
  submission: SubmissionRow;
  work: SubmittedWork;
  comments: SignedComment[];
  /** The page can step through its failed cases. */
  hasStepper?: boolean;
}

export function verdictOf({ language, words }: CourseContext, { status }: Attempt): string {
  return status === null ? words.attempts.waiting : MESSAGES[language].status[status];
}

export function attemptTags(
  { words }: CourseContext,
  { series }: SiteExercise,
  submission: Attempt,
  standing: Standing,
): Content {
  const credit = creditOf(submission, series, standing.extension);
  return [
    submission.id === standing.counted?.id && tag(words.attempts.counts, "good"),
    submission.kind === "practice"
      ? tag(words.attempts.practice)
      : isLate(submission, standing.deadline) &&
        tag(credit > 0 ? `${words.attempts.late}, ${credit}%` : words.attempts.late, "bad"),
    submission.kind === "draft" && tag(words.attempts.draft),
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
  const isHeld = isVerdictHeld(context, exercise);
  // Where staff give points too, an attempt has only the judge's.
  const scoreOf = (own: Attempt): Omit<Mark, "status"> =>
    exercise.items.length > 0
      ? own
      : {
          earned: withCredit(
            markFor(own, exercise.worth).earned!,
            own.kind === "practice" ? 100 : creditOf(own, exercise.series, standing.extension),
          ),
          possible: exercise.worth,
        };
  const row = (submission: Attempt): Content[] => {
    const { id, number, status } = submission;
    const own = comments.filter((comment) => comment.submission === id);
    return [
      markup`<a href="${hrefOf(id)}" data-attempt="${id}"${id === current && markup` aria-current="true"`}>${words.numbered(number)}</a><small>${moment(context, submission.received_at)}</small>`,
      [
        (isHeld && status !== null) ||
        (status === "correct" && submission.possible === 0 && exercise.items.length > 0)
          ? words.handedIn
          : markup`<span class="${status === "correct" ? "good" : status === null ? "soft" : "bad"}">${verdictOf(context, submission)}</span>`,
        attemptTags(context, exercise, submission, standing),
        own.length > 0 && tag(words.comments(own.length), own.some(({ seen }) => !seen) ? "accent" : ""),
      ],
      isSettled(submission) &&
        !isHeld &&
        (submission.possible > 0 || exercise.items.length === 0) &&
        points(context, scoreOf(submission)),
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
  { exercise, submission, work, comments, hasStepper }: ShownAttempt,
  headingLevel: number,
  actionOf?: (comment: SignedComment) => Content,
): Content {
  const { words, language, seesAll } = context;
  const [report, { files }] = [reportFor(context, exercise, work), work];
  // Without cases, the judge has nothing to say.
  const hasVerdict = report !== undefined && (report.tabs.length > 0 || report.status !== "correct");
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
  const body = hasVerdict
    ? feedbackBody(
        { report, words: MESSAGES[language], files },
        { headingLevel, idPrefix: "feedback" },
        belowLine,
        hasStepper ? caseStepButton(context, submission.id, report) : undefined,
      )
    : submission.state === "done"
      ? !seesAll && markup`<p class="card">${words.attempts.received}</p>`
      : markup`<p class="card busy">${words.attempts.beingGraded}</p>`;
  const rest = otherFiles(context, {
    submission: submission.id,
    files: hasVerdict
      ? work.others
      : [...files.map((own) => ({ ...own, bytes: own.text?.length ?? 0 })), ...work.others],
    isAll: !hasVerdict || files.length === 0,
    isForMarker: seesAll && exercise.items.length > 0,
    commented: comments.map(({ file }) => file),
    belowLine,
  });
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
    hasVerdict && isVerdictHeld(context, exercise) && helpText(words.attempts.visibleOnly),
    body,
    rest,
  ];
}

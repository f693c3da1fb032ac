import { MEGABYTE } from "../../files/text.ts";
import { MAX_HAND_IN_MEGABYTES } from "../../hand-in/enclosures.ts";
import { type Submission, isRejection } from "../../hand-in/read.ts";
import { MESSAGES, type Messages } from "../../messages/catalogue.ts";
import { hasCodeCases } from "../../plan/questions.ts";
import { sumOfPoints } from "../../report/report.ts";
import { rejectionText } from "../review/review.ts";
import { type WorkKind, extended } from "./kind.ts";

/** Why a marker would have nothing to read. Where there is code, its own report says so already. */
function objectionTo(submission: Submission, hasCode: boolean, words: Messages): string | undefined {
  const files = submission.enclosures?.files;
  const bytes = (files ?? []).reduce((sum, file) => sum + file.bytes, 0);
  if (bytes > MAX_HAND_IN_MEGABYTES * MEGABYTE) return words.questions.tooLarge(MAX_HAND_IN_MEGABYTES);
  if (hasCode || files?.length || !isRejection(submission)) return undefined;
  return submission.code === "no-source" ? words.questions.noFiles : rejectionText(submission, words);
}

export const RUBRIC: WorkKind = {
  isAskedBy: (plan) => plan.rubric !== undefined,

  grade({ exercise: { plan }, submission, options }, earlier) {
    const hasCode = hasCodeCases(plan);
    const objection = objectionTo(submission, hasCode, MESSAGES[options.language ?? "en"]);
    const { points = 0, answers = [] } = earlier.report.manual ?? {};
    return extended(earlier, {
      status: objection ? "wrong" : "correct",
      messages: objection ? [{ code: "hand-in", text: objection }] : [],
      manual: { points: sumOfPoints([points, ...plan.rubric!.map((item) => item.points)]), answers },
      files: hasCode || isRejection(submission) ? [] : submission.files,
    });
  },
};

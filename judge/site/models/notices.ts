// What staff must know of their course, on every page.
import type { Language } from "../../messages/language.ts";
import { needsRelease } from "../policies/release.ts";
import type { Site } from "../site.ts";
import { WORDS } from "../words/words.ts";
import type { SiteCourse } from "./courses.ts";
import type { SiteExercise } from "./exercises.ts";
import { markQuestionsIn } from "./mark-questions.ts";
import { exercisesWithLaterWork } from "./marking-queue.ts";
import { queueStatusOf } from "./queue-status.ts";
import { needingRegrade } from "./regrades.ts";

const MOST_NAMED = 5;

export interface StaffNotice {
  code:
    | "course-file"
    | "course-id"
    | "exercise-broken"
    | "exercise-left"
    | "needs-regrade"
    | "reference-fails"
    | "later-attempt"
    | "open-questions"
    | "judge-fault"
    | "no-worker";
  text: string;
}

export async function noticesOf(site: Site, course: SiteCourse, language: Language): Promise<StaffNotice[]> {
  if (course.isArchived) return [];
  const words = WORDS[language].notices;
  const { problem, proposedId, exercises, retired } = course;
  const about = (
    code: StaffNotice["code"],
    own: SiteExercise[],
    text: (names: string) => string,
  ): StaffNotice[] => {
    const names = own
      .slice(0, MOST_NAMED)
      .map(({ id }) => id)
      .join(", ");
    return own.length === 0
      ? []
      : [
          {
            code,
            text: text(own.length > MOST_NAMED ? words.andMore(names, own.length - MOST_NAMED) : names),
          },
        ];
  };
  const listed = exercises.filter(({ state }) => state === "listed");
  const { waiting, workers, faults } = await queueStatusOf(site, course.key);
  const [later, questions] = exercises.some(needsRelease)
    ? [await exercisesWithLaterWork(site.database), await markQuestionsIn(site.database, course.key, "open")]
    : [new Set(), []];
  const notices: (StaffNotice | false | undefined)[] = [
    problem && { code: "course-file", text: words.courseFile(problem.text) },
    proposedId !== undefined && { code: "course-id", text: words.courseId(course.id, proposedId) },
    ...about(
      "exercise-broken",
      listed.filter((own) => own.problem),
      words.broken,
    ),
    ...about(
      "exercise-left",
      exercises.filter(({ state }) => state === "left"),
      words.left,
    ),
    ...about(
      "exercise-left",
      retired.filter(({ state }) => state === "unlisted"),
      words.unlisted,
    ),
    ...about("needs-regrade", await needingRegrade(site.database, course), words.needsRegrade),
    ...about(
      "reference-fails",
      listed.filter((own) => own.referenceFault),
      words.referenceFails,
    ),
    ...about(
      "later-attempt",
      exercises.filter(({ key }) => later.has(key)),
      words.laterAttempt,
    ),
    questions.length > 0 && {
      code: "open-questions",
      text: WORDS[language].markQuestions.open(questions.length),
    },
    faults.length > 0 && { code: "judge-fault", text: words.faults(faults.length) },
    waiting > 0 && workers === 0 && { code: "no-worker", text: words.noWorker },
  ];
  return notices.flatMap((own) => own || []);
}

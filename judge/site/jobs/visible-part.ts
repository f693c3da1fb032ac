// An exercise without its hidden cases and questions. What a student hears during an exam is graded by this alone.
import type { Exercise } from "../../engine/exercise/exercise.ts";
import { Grader } from "../../engine/grader.ts";
import type { Submission } from "../../hand-in/read.ts";
import type { Language } from "../../messages/language.ts";
import { hasCodeCases, isQuestionTab } from "../../plan/questions.ts";
import type { Report } from "../../report/schema.ts";

const parts = new WeakMap<Exercise, Exercise>();

export function visiblePartOf(exercise: Exercise): Exercise {
  const { plan } = exercise;
  const tabs = plan.tabs
    .filter((_, index) => !isQuestionTab(plan, index))
    .map((tab) => ({
      ...tab,
      contexts: tab.contexts.filter(({ hidden }) => !hidden),
      generator: tab.generator?.hidden ? undefined : tab.generator,
    }))
    .filter(({ contexts, generator }) => contexts.length > 0 || generator);
  // The grader keeps what it has prepared for each exercise.
  if (!parts.has(exercise)) parts.set(exercise, { ...exercise, plan: { ...plan, tabs } });
  return parts.get(exercise)!;
}

/** `whole` is the report on all of it. */
export async function visibleReport(
  grader: Grader,
  exercise: Exercise,
  submission: Submission,
  whole: Report,
  language: Language,
): Promise<Report> {
  const { version, judge, sandbox } = whole;
  if (!hasCodeCases(exercise.plan))
    return {
      version,
      judge,
      accepted: true,
      status: "correct",
      score: { earned: 0, possible: 0 },
      sandbox,
      messages: [],
      annotations: [],
      tabs: [],
    };
  // A file that only hidden cases name must stay out of reach.
  const options = {
    language,
    withoutCauses: true,
    codeOnly: true,
    visibleFiles: await grader.visibleFiles(exercise),
  };
  return (await grader.grade(visiblePartOf(exercise), submission, options)).report;
}

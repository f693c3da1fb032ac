// Refuses the cases of a page whose verdict rests on what only a real browser could tell.
import type { Sources } from "../../compile/program.ts";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import type { Grader } from "../../engine/grader.ts";
import { type Remark, problem } from "../remark.ts";
import { type SolutionRun, runSolution } from "../run-solution.ts";

function withOtherGuesses(exercise: Exercise): Exercise {
  const tabs = exercise.plan.tabs.map((tab) => ({
    ...tab,
    contexts: tab.contexts.map((context) => ({
      ...context,
      world: { ...context.world, guessesOther: true },
    })),
  }));
  return { ...exercise, plan: { ...exercise.plan, tabs } };
}

/** A case is refused if it asks for such a thing itself, or if the reference's result changes with the answer. */
export async function remarksOnLayout(
  exercise: Exercise,
  sources: Sources,
  trial: SolutionRun,
  grader: Grader,
): Promise<Remark[]> {
  if (!trial.cases.some(({ outcome }) => outcome.seen?.guessed?.length)) return [];
  const other = await runSolution(withOtherGuesses(exercise), sources, grader);
  return trial.cases.flatMap(({ testCase, outcome, verdict, shown }) => {
    const { guessed = [] } = outcome.seen ?? {};
    const again = other.cases.find((own) => own.testCase === testCase)?.verdict;
    const differs =
      again &&
      JSON.stringify([again.status, again.checks]) !== JSON.stringify([verdict.status, verdict.checks]);
    const named = guessed.find((name) => /^[a-z]+[A-Z]/.test(name) && shown.input.includes(`.${name}`));
    const subject = named ?? (differs && guessed.join(", "));
    return subject
      ? problem(
          testCase.place,
          `this case depends on ${subject}. Only a real browser knows that: the judge's page has no layout, canvas, images, sound or permissions. Test something else, such as a class or a text`,
        )
      : [];
  });
}

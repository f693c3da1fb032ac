// Holds the reference against a statement's doctests.
import type { Sources } from "../../compile/program.ts";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import type { Grader } from "../../engine/grader.ts";
import { readText } from "../../files/text.ts";
import { importDoctests } from "../../import/doctest/import.ts";
import { type Remark, problem } from "../remark.ts";
import { runSolution } from "../run-solution.ts";
import { disagreementText, notChecked } from "./example-remarks.ts";
import { examplesAsExercise } from "./examples-as-exercise.ts";

export async function verifyDoctests(
  exercise: Exercise,
  file: string,
  reference: Sources,
  grader: Grader,
): Promise<Remark[]> {
  const statement = readText(file);
  const disagreements = async (oneContext: boolean): Promise<Remark[]> => {
    const { text, kept, exampleLine } = importDoctests(file, statement, oneContext);
    if (kept.length === 0) return [];
    const { cases } = await runSolution(examplesAsExercise(exercise, file, text), reference, grader);
    return cases
      .filter(({ verdict }) => verdict.status !== "correct")
      .map(({ testCase, shown }) =>
        problem({ file, line: exampleLine(testCase.place.line) }, disagreementText(shown)),
      );
  };
  const apart = await disagreements(false);
  // Examples may build on each other through the module's own state, as they do under Python's doctest.
  const together = apart.length > 0 ? await disagreements(true) : [];
  const unchecked = importDoctests(file, statement).leftOut.map(notChecked);
  return [...(together.length < apart.length ? together : apart), ...unchecked];
}

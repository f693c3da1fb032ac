import type { Exercise } from "../../engine/exercise/exercise.ts";
import type { Grader } from "../../engine/grader.ts";
import { type Remark, problem } from "../remark.ts";
import { runSolution } from "../run-solution.ts";

export async function verifyEmptyFile(exercise: Exercise, grader: Grader): Promise<Remark[]> {
  const entry = exercise.plan.config.languages.includes("typescript") ? "empty.ts" : "empty.js";
  const { report } = await runSolution(exercise, { entry, files: [{ name: entry, text: "" }] }, grader, {
    stopAtFirstFailure: true,
  });
  const text = "an empty file passes the testplan. Add a case that needs the student's code";
  return report.accepted ? [problem({ file: exercise.layout.planFile, line: 1 }, text)] : [];
}

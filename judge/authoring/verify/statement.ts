import type { Sources } from "../../compile/program.ts";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import type { Grader } from "../../engine/grader.ts";
import { InputError } from "../../files/input-error.ts";
import { type Remark, note } from "../remark.ts";
import { verifyDoctests } from "./doctests.ts";
import { verifyExamples } from "./examples.ts";

export async function verifyStatement(
  exercise: Exercise,
  file: string,
  reference: Sources,
  grader: Grader,
): Promise<Remark[]> {
  const ofDoctests = await verifyDoctests(exercise, file, reference, grader);
  try {
    return [...ofDoctests, ...(await verifyExamples(exercise, file, reference, grader))];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [...ofDoctests, note({ file }, `its examples in TypeScript are not checked: ${error.reason}`)];
  }
}

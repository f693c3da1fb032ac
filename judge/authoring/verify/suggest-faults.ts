// For an exercise in which students write the tests: small changes to the module that would make further faults.
import path from "node:path";
import { textOfModule } from "../../compile/library.ts";
import type { Sources } from "../../compile/program.ts";
import { mutantsOf } from "../../edits/mutants.ts";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import type { Grader } from "../../engine/grader.ts";
import { moduleUnderTest } from "../../engine/suites/faults.ts";
import type { Catches } from "../../plan/plan.ts";
import { type Remark, note } from "../remark.ts";

const MAX_SUGGESTIONS = 5;
/** A mutant that needs longer than this for one test is taken to hang. */
const PATIENCE_SECONDS = 1;

/**
 * A mutant is worth suggesting if each fault is also caught by a test of the reference that misses the mutant.
 * A student could then catch every fault, and still miss it.
 */
export async function suggestFaults(
  exercise: Exercise,
  catches: Catches,
  reference: Sources,
  grader: Grader,
  progress: (done: number, total: number) => void,
): Promise<{ remarks: Remark[]; killed: number; total: number }> {
  const module = exercise.library.modules.find(
    ({ name }) => name === moduleUnderTest(catches, exercise.library),
  )!;
  const name = path.posix.basename(module.name);
  const mutants = mutantsOf(name, textOfModule(module)!);
  const { settings } = catches;
  const hurried = {
    ...settings,
    heedsTimeouts: false,
    config: { ...settings.config, timeLimit: Math.min(settings.config.timeLimit, PATIENCE_SECONDS) },
  };
  const faults = [
    ...catches.faults,
    ...mutants.map(({ text }) => ({ name, text, place: catches.module.place })),
  ];
  const catchers = await grader.testsThatCatch(
    exercise,
    { ...catches, faults, settings: hurried },
    reference,
    progress,
  );
  const known = catchers.slice(0, catches.faults.length).filter((own) => own !== undefined);
  const found = mutants
    .flatMap((mutant, index) => {
      const tests = catchers[catches.faults.length + index];
      return tests ? { ...mutant, tests } : [];
    })
    .sort((a, b) => a.tests.length - b.tests.length);

  const remarks: Remark[] = [];
  for (const { line, column, change, tests } of found) {
    const place = { file: module.file, line, column };
    if (tests.length === 0)
      remarks.push(note(place, `this mutant survives the reference's tests: ${change}`));
    else if (
      known.length < catches.faults.length + MAX_SUGGESTIONS &&
      !known.some((own) => own.every((test) => tests.includes(test)))
    ) {
      known.push(tests);
      remarks.push(
        note(
          place,
          `this would make a further fault: ${change}\nThe reference catches it with "${tests[0]}"`,
        ),
      );
    }
  }
  return { remarks, killed: found.filter(({ tests }) => tests.length > 0).length, total: found.length };
}

import { findExercises } from "../authoring/course.ts";
import { verifyExercise } from "../authoring/verify.ts";
import { withGrader } from "../engine/grader.ts";
import { InputError, showPlace } from "../files/input-error.ts";
import { paint } from "../report/text-case.ts";
import { visible } from "../report/visible.ts";
import { EXIT } from "./exit.ts";
import { print, progressBar, terminalOf, warn } from "./terminal.ts";

export async function verifyCommand(
  paths: string[],
  { mutate, minKilled }: { mutate?: boolean; minKilled?: number },
): Promise<number> {
  const exercises = paths.flatMap((location) => {
    const found = findExercises(location);
    if (found.length === 0)
      throw new InputError(
        { file: location },
        "there is no exercise here: no folder with a testplan.yaml or an evaluation/ folder",
      );
    return found;
  });
  const terminal = terminalOf(process.stdout);
  let faulty = 0;
  await withGrader({ warn }, async (grader) => {
    for (const location of exercises) {
      const options = {
        mutate: mutate === true || minKilled !== undefined,
        minKilled,
        progress: progressBar("mutants"),
      };
      const remarks = await verifyExercise(location, grader, options);
      const hasProblem = remarks.some(({ isProblem }) => isProblem);
      if (hasProblem) faulty++;
      print(
        `${paint(terminal, hasProblem ? "red" : "green", hasProblem ? "✗" : "✓")} ${visible(location)}\n`,
      );
      for (const { isProblem, place, text } of remarks) {
        print(
          `  ${visible(`${showPlace(place)}: ${isProblem ? "" : "note: "}${text}`).replaceAll("\n", "\n      ")}\n`,
        );
      }
    }
  });
  print(
    `${exercises.length - faulty} of ${exercises.length} verified${faulty > 0 ? `, ${faulty} with problems` : ""}\n`,
  );
  return faulty > 0 ? EXIT.rejected : EXIT.ok;
}

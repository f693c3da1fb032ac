import type { Remark } from "../authoring/trial.ts";
import { verifyCourseFile, verifyExercise } from "../authoring/verify.ts";
import { NO_EXERCISE, courseFileFor, courseFilesBelow, findExercises } from "../course/find.ts";
import { withGrader } from "../engine/grader.ts";
import { InputError, showPlace } from "../files/input-error.ts";
import { paint } from "../report/text-case.ts";
import { visible } from "../report/visible.ts";
import { EXIT } from "./exit.ts";
import { print, progressBar, terminalOf, warn } from "./terminal.ts";

/** Tells whether there is a problem among the remarks. */
function printRemarks(location: string, remarks: Remark[]): boolean {
  const hasProblem = remarks.some(({ isProblem }) => isProblem);
  const mark = paint(terminalOf(process.stdout), hasProblem ? "red" : "green", hasProblem ? "✗" : "✓");
  print(`${mark} ${visible(location)}\n`);
  for (const { isProblem, place, text } of remarks) {
    print(
      `  ${visible(`${showPlace(place)}: ${isProblem ? "" : "note: "}${text}`).replaceAll("\n", "\n      ")}\n`,
    );
  }
  return hasProblem;
}

export async function verifyCommand(
  paths: string[],
  { mutate, minKilled }: { mutate?: boolean; minKilled?: number },
): Promise<number> {
  const exercises = paths.flatMap((location) => {
    const found = findExercises(location);
    if (found.length === 0) throw new InputError({ file: location }, NO_EXERCISE);
    return found;
  });
  const courseFiles = paths
    .filter((location) => !exercises.includes(location))
    .flatMap((folder) => [courseFileFor(folder) ?? [], courseFilesBelow(folder)].flat());
  const faultyCourses = [...new Set(courseFiles)].filter((file) =>
    printRemarks(file, verifyCourseFile(file)),
  );
  let faulty = 0;
  await withGrader({ warn }, async (grader) => {
    for (const location of exercises) {
      const options = {
        mutate: mutate === true || minKilled !== undefined,
        minKilled,
        progress: progressBar("mutants"),
      };
      if (printRemarks(location, await verifyExercise(location, grader, options))) faulty++;
    }
  });
  const tally = [
    `${exercises.length - faulty} of ${exercises.length} verified`,
    ...(faulty > 0 ? [`${faulty} with problems`] : []),
    ...faultyCourses.map((file) => `${visible(file)} has a problem`),
  ];
  print(`${tally.join(", ")}\n`);
  return faulty + faultyCourses.length > 0 ? EXIT.rejected : EXIT.ok;
}

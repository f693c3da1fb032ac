// From a repository of exercises to a course.
import path from "node:path";
import type { Grader } from "../../../engine/grader.ts";
import { InputError, onUserPath } from "../../../files/input-error.ts";
import { isInside, realPath } from "../../../files/tree.ts";
import { skippedIn } from "../../../import/suites/read.ts";
import { refuseToOverwrite, writeExercise } from "../new.ts";
import { type MadeExercise, makeExercise } from "./exercise.ts";
import { findTests } from "./find.ts";
import { courseText, exerciseIds } from "./outline.ts";
import { Repository } from "./repository.ts";
import { VersionFinder } from "./versions.ts";

export interface MadeCourse {
  exercises: MadeExercise[];
  /** Why each of the other test files makes no exercise. */
  leftOut: string[];
  /** How many skipped tests now count. */
  switchedOn: number;
}

interface CourseOptions {
  keepsSuites: boolean;
  progress: (done: number, total: number) => void;
}

export async function makeCourse(
  folder: string,
  from: string,
  grader: Grader,
  { keepsSuites, progress }: CourseOptions,
): Promise<MadeCourse> {
  const repository = new Repository(from);
  const refuseInside = (target: string): void => {
    if (
      isInside(
        repository.root,
        onUserPath(target, () => realPath(target)),
      )
    )
      throw new InputError(
        { file: target },
        `this lies in ${from}, which is only read. Choose a folder outside it`,
      );
  };
  refuseInside(folder);
  const findings = findTests(repository);
  const { tests, faults } = findings;
  const title = path.basename(repository.root);
  const ids = exerciseIds(
    tests.map(({ links }) => path.relative(repository.root, links.test.file)),
    title,
  );
  const targets = ["course.yaml", "course.yml", ...ids].map((name) => path.join(folder, name));
  refuseToOverwrite(targets);
  targets.forEach(refuseInside);

  const finder = new VersionFinder(repository, findings);
  const tools = { repository, finder, grader, keepsSuites, hasOneTest: tests.length === 1 };
  const exercises: MadeExercise[] = [];
  let switchedOn = 0;
  for (const [index, test] of tests.entries()) {
    progress(index, tests.length);
    try {
      exercises.push(await makeExercise(test, ids[index]!, path.join(folder, ids[index]!), tools));
      switchedOn += skippedIn(test.links);
    } catch (error) {
      // A fault that is not in the repository is in the course's folder, and will recur.
      if (!(error instanceof InputError) || isInside(path.resolve(folder), path.resolve(error.place.file)))
        throw error;
      faults.push(error);
    }
  }
  progress(tests.length, tests.length);
  const shown = faults.map(
    ({ place, reason }) => new InputError({ ...place, file: repository.show(place.file) }, reason),
  );
  if (exercises.length === 0)
    throw (
      shown[0] ??
      new InputError(
        { file: from },
        "it has no test file for Jest, vitest, Mocha, Jasmine or node:test, and none about types",
      )
    );
  writeExercise(folder, {
    "course.yaml": courseText(
      title,
      exercises.map(({ id }) => id),
    ),
  });
  return { exercises, leftOut: shown.map(({ message }) => message), switchedOn };
}

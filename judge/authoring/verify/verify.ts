import path from "node:path";
import { PAGE_FILE, SOURCE_FILE } from "../../analysis/source-file.ts";
import { firstOfEach } from "../../collections.ts";
import { readCourseFile } from "../../course/course-file.ts";
import { statementsIn } from "../../course/find.ts";
import type { Exercise } from "../../engine/exercise/exercise.ts";
import { readExercise } from "../../engine/exercise/read.ts";
import { type ReferenceFile, referencesIn } from "../../engine/exercise/references.ts";
import type { Grader } from "../../engine/grader.ts";
import { InputError } from "../../files/input-error.ts";
import { isFolder } from "../../files/tree.ts";
import { readSubmission } from "../../hand-in/read.ts";
import { LANGUAGES } from "../../messages/catalogue.ts";
import { hasCatches } from "../../plan/plan.ts";
import { hasCodeCases } from "../../plan/questions.ts";
import { type Remark, note, problem } from "../remark.ts";
import { runSolution } from "../run-solution.ts";
import { wrongSolutionsIn } from "../solutions.ts";
import { remarksOnBuiltIns } from "./built-ins.ts";
import { verifyEmptyFile } from "./empty-file.ts";
import { type MutationTarget, mutate } from "./mutate.ts";
import { isForAnotherLanguage } from "./other-language.ts";
import { remarksOnQuestions } from "./questions.ts";
import { verifyAlternatives, verifyReference } from "./reference.ts";
import { verifyStatement } from "./statement.ts";
import { suggestFaults } from "./suggest-faults.ts";

interface VerifyOptions {
  mutate: boolean;
  minKilled?: number;
  progress: (done: number, total: number) => void;
}

export interface Verification {
  /** An exercise that is broken and has no reference either is broken. */
  result: "verified" | "no reference" | "broken";
  remarks: Remark[];
}

const NO_REFERENCE =
  "there is no reference in TypeScript or JavaScript: add solution.ts, or such a file in solution/";

async function verifyRejected(exercise: Exercise, file: string, grader: Grader): Promise<Remark[]> {
  // Dodona's boilerplate has no extension.
  const name =
    SOURCE_FILE.test(file) || PAGE_FILE.test(file) || isFolder(file) ? undefined : "boilerplate.ts";
  const { report } = await runSolution(exercise, await readSubmission(file, name), grader, {
    stopAtFirstFailure: true,
  });
  const isMistake = path.basename(path.dirname(file)) === "mistakes";
  if (report.accepted) {
    return [
      problem(
        { file, line: 1 },
        isMistake
          ? "the testplan accepts this known mistake. Add a case that it fails"
          : "the starter passes the testplan as it is",
      ),
    ];
  }
  const [first] = report.annotations;
  return isMistake && report.status === "compilation error"
    ? [
        note(
          { file, line: first?.line },
          `this mistake tests nothing, since it does not compile: ${first?.text}`,
        ),
      ]
    : [];
}

async function remarksOnMutants(
  target: MutationTarget,
  folder: string,
  progress: VerifyOptions["progress"],
): Promise<{ remarks: Remark[]; killed: number; total: number }> {
  const { exercise, reference, grader } = target;
  if (hasCatches(exercise.plan)) {
    const all = { remarks: [] as Remark[], killed: 0, total: 0 };
    for (const catches of exercise.plan.tabs.flatMap((tab) => tab.catches ?? [])) {
      const own = await suggestFaults(exercise, catches, reference, grader, progress);
      all.remarks.push(...own.remarks);
      all.killed += own.killed;
      all.total += own.total;
    }
    return all;
  }
  const { total, survivors } = await mutate(target, progress);
  const remarks = survivors.map(({ file, line, column, change, killer }) =>
    note(
      { file: path.join(folder, file), line, column },
      `this mutant survives: ${change}${killer ? `\nThis case kills it:\n${killer}` : ""}`,
    ),
  );
  return { remarks, killed: total - survivors.length, total };
}

async function verifyMutants(
  target: MutationTarget,
  { file, folder }: ReferenceFile,
  { minKilled, progress }: VerifyOptions,
): Promise<Remark[]> {
  const { remarks, killed, total } = await remarksOnMutants(target, folder, progress);
  const percentage = total > 0 ? (100 * killed) / total : 100;
  const killer = hasCatches(target.exercise.plan) ? "the reference" : "the testplan";
  const tally = `${killer} kills ${killed} of ${total} mutants (${Math.floor(percentage)}%)`;
  return [
    ...remarks,
    minKilled !== undefined && percentage < minKilled
      ? problem({ file, line: 1 }, `${tally}, and ${minKilled}% is required`)
      : note({ file }, tally),
  ];
}

/** What students would miss in a statement, such as an image that is not there. */
async function remarksOnPages(folder: string): Promise<Remark[]> {
  const { renderStatement } = await import("../../statement/render.ts");
  const rendered = LANGUAGES.map((language) =>
    renderStatement(folder, language, { mediaUrl: ({ name }) => name }),
  );
  return firstOfEach(rendered, ({ file }) => file)
    .flatMap(({ warnings }) => warnings)
    .map(({ place, text }) => note(place, text));
}

async function remarksOnHiddenFiles(exercise: Exercise, grader: Grader): Promise<Remark[]> {
  const text =
    "only hidden cases name this file, but students can read it, since a visible case fails without it";
  return (await grader.visibleFiles(exercise)).needed
    .filter(({ content }) => content)
    .map((file) => note({ file: path.join(exercise.layout.workdir, file.path) }, text));
}

async function* remarksOn(
  exercise: Exercise,
  references: ReferenceFile[],
  grader: Grader,
  options: VerifyOptions,
): AsyncGenerator<Remark> {
  const { folder } = exercise.layout;
  yield* exercise.plan.warnings.map(({ place, text }) => note(place, text));
  yield* remarksOnBuiltIns(exercise);
  yield* await remarksOnPages(folder);
  yield* remarksOnQuestions(exercise.plan);
  if (!hasCodeCases(exercise.plan)) return;
  // No grading of a reference will load the teacher's own code.
  if (references.length === 0) await grader.check(exercise);
  for (const [index, reference] of references.entries()) {
    const { sources } = reference;
    const { trial, remarks } = await verifyReference(exercise, reference, grader);
    yield* remarks;
    if (index > 0 || trial.report.status === "compilation error") continue;
    // Where students write tests, the examples are not of their code.
    for (const statement of hasCatches(exercise.plan) ? [] : statementsIn(folder))
      yield* await verifyStatement(exercise, statement, sources, grader);
    if (options.mutate && trial.report.accepted)
      yield* await verifyMutants({ exercise, reference: sources, trial, grader }, reference, options);
  }
  yield* await verifyAlternatives(exercise, grader);
  yield* await remarksOnHiddenFiles(exercise, grader);
  yield* await verifyEmptyFile(exercise, grader);
  for (const file of wrongSolutionsIn(folder)) yield* await verifyRejected(exercise, file, grader);
}

/** All that there is to say about one exercise. One that cannot be read is broken like any other. */
export async function verifyExercise(
  location: string,
  grader: Grader,
  options: VerifyOptions,
): Promise<Verification> {
  const remarks: Remark[] = [];
  let lack: Remark | undefined;
  try {
    const exercise = await grader.list(readExercise(location));
    const hasCode = hasCodeCases(exercise.plan);
    const references = hasCode ? referencesIn(exercise.layout.folder, exercise.plan) : [];
    if (hasCode && references.length === 0)
      lack = problem({ file: exercise.layout.planFile, line: 1 }, NO_REFERENCE);
    for await (const remark of remarksOn(exercise, references, grader, options)) remarks.push(remark);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (isForAnotherLanguage(location, error)) lack = problem(error.place, error.reason);
    else remarks.push(problem(error.place, error.reason));
  }
  const isBroken = remarks.some(({ isProblem }) => isProblem);
  return {
    result: isBroken ? "broken" : lack ? "no reference" : "verified",
    remarks: lack ? [lack, ...remarks] : remarks,
  };
}

export function verifyCourseFile(file: string): Verification {
  try {
    const remarks = readCourseFile(file).warnings.map(({ place, text }) => note(place, text));
    return { result: "verified", remarks };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { result: "broken", remarks: [problem(error.place, error.reason)] };
  }
}

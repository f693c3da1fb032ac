import path from "node:path";
import { statementsIn } from "../course/find.ts";
import { readCourseFile } from "../course/course-file.ts";
import { type Exercise, readExercise } from "../engine/exercise.ts";
import type { Grader } from "../engine/grader.ts";
import { InputError } from "../files/input-error.ts";
import { isFolder } from "../files/tree.ts";
import { LANGUAGES } from "../messages/catalogue.ts";
import { SOURCE_FILE } from "../submission/program.ts";
import { readSubmission } from "../hand-in/read.ts";
import { type MutationTarget, mutate } from "./mutate.ts";
import { referencesIn, wrongSolutionsIn } from "./solutions.ts";
import { type Remark, note, problem, runTrial } from "./trial.ts";
import { verifyReference } from "./verify-reference.ts";
import { verifyStatement } from "./verify-statement.ts";

export interface VerifyOptions {
  mutate: boolean;
  minKilled?: number;
  progress: (done: number, total: number) => void;
}

async function verifyRejected(exercise: Exercise, file: string, grader: Grader): Promise<Remark[]> {
  // Dodona's boilerplate has no extension.
  const name = SOURCE_FILE.test(file) || isFolder(file) ? undefined : "boilerplate.ts";
  const { report } = await runTrial(exercise, await readSubmission(file, name), grader, {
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

async function verifyMutants(
  target: MutationTarget,
  file: string,
  { minKilled, progress }: VerifyOptions,
): Promise<Remark[]> {
  const { total, survivors } = await mutate(target, progress);
  const killed = total - survivors.length;
  const percentage = total > 0 ? (100 * killed) / total : 100;
  const tally = `the testplan kills ${killed} of ${total} mutants (${Math.floor(percentage)}%)`;
  return [
    ...survivors.map(({ line, column, change, killer }) =>
      note(
        { file, line, column },
        `this mutant survives: ${change}${killer ? `\nThis case kills it:\n${killer}` : ""}`,
      ),
    ),
    minKilled !== undefined && percentage < minKilled
      ? problem({ file, line: 1 }, `${tally}, and ${minKilled}% is required`)
      : note({ file }, tally),
  ];
}

/** What students would miss in a statement, such as an image that is not there. */
async function remarksOnPages(folder: string): Promise<Remark[]> {
  const { renderStatement } = await import("../course/statement/render.ts");
  const rendered = LANGUAGES.map((language) =>
    renderStatement(folder, language, { mediaUrl: ({ name }) => name }),
  );
  return [...new Map(rendered.map(({ file, warnings }) => [file, warnings])).values()]
    .flat()
    .map(({ place, text }) => note(place, text));
}

async function* remarksOn(
  exercise: Exercise,
  grader: Grader,
  options: VerifyOptions,
): AsyncGenerator<Remark> {
  const { folder, planFile } = exercise.layout;
  yield* exercise.plan.warnings.map(({ place, text }) => note(place, text));
  yield* await remarksOnPages(folder);
  const references = referencesIn(folder);
  if (references.length === 0)
    yield problem(
      { file: planFile, line: 1 },
      "there is no reference: add solution.ts, or a TypeScript or JavaScript file in solution/",
    );
  for (const [index, { file, sources }] of references.entries()) {
    const { trial, remarks } = await verifyReference(exercise, file, sources, grader);
    yield* remarks;
    if (index > 0 || trial.report.status === "compilation error") continue;
    for (const statement of statementsIn(folder))
      yield* await verifyStatement(exercise, statement, sources, grader);
    if (options.mutate && trial.report.accepted)
      yield* await verifyMutants({ exercise, reference: sources, trial, grader }, file, options);
  }
  for (const file of wrongSolutionsIn(folder)) yield* await verifyRejected(exercise, file, grader);
}

/** All that there is to say about one exercise. One that cannot be read is a problem like any other. */
export async function verifyExercise(
  location: string,
  grader: Grader,
  options: VerifyOptions,
): Promise<Remark[]> {
  const remarks: Remark[] = [];
  try {
    for await (const remark of remarksOn(readExercise(location), grader, options)) remarks.push(remark);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    remarks.push(problem(error.place, error.reason));
  }
  return remarks;
}

export function verifyCourseFile(file: string): Remark[] {
  try {
    return readCourseFile(file).warnings.map(({ place, text }) => note(place, text));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [problem(error.place, error.reason)];
  }
}

// Makes one exercise of a test file, and says what it still needs.
import path from "node:path";
import { readExercise } from "../../../engine/exercise/read.ts";
import type { Grader } from "../../../engine/grader.ts";
import { showPlace } from "../../../files/input-error.ts";
import { foldersUpFrom, isFolder } from "../../../files/tree.ts";
import { verifyStatement } from "../../verify/statement.ts";
import { type ExerciseFiles, emptyStatement, writeExercise } from "../new.ts";
import type { CodeVersion } from "./code-version.ts";
import type { FoundTest } from "./find.ts";
import { type PlanChoice, plansFor } from "./plans.ts";
import type { Repository } from "./repository.ts";
import { statementFor } from "./statement.ts";
import { type Sorting, Trials, filesAs } from "./trials.ts";
import type { VersionFinder } from "./versions.ts";

export interface Chore {
  kind: "package" | "plan" | "empty" | "reference" | "undecided" | "borrowed" | "example" | "statement";
  detail?: string;
}

export interface MadeExercise {
  id: string;
  isSuite: boolean;
  /** A reference passed its tests. */
  isConfirmed: boolean;
  hasStarter: boolean;
  chores: Chore[];
}

interface CourseTools {
  repository: Repository;
  finder: VersionFinder;
  grader: Grader;
  keepsSuites: boolean;
  hasOneTest: boolean;
}

const installedAt = (name: string, folder: string): string | undefined =>
  foldersUpFrom(path.resolve(folder))
    .map((own) => path.join(own, "node_modules", name))
    .find(isFolder);

/** What `verify` would say of the examples in a README. */
async function choresOfStatement(folder: string, grader: Grader): Promise<Chore[]> {
  const exercise = readExercise(folder);
  const file = path.join(folder, "description.en.md");
  const remarks = exercise.reference ? await verifyStatement(exercise, file, exercise.reference, grader) : [];
  return remarks
    .filter(({ isProblem }) => isProblem)
    .map(({ place, text }) => ({ kind: "example", detail: `line ${place.line}: ${text}` }));
}

/** Nothing can run without its packages, so the likeliest reference is taken on trust, and no starter. */
function untried(plans: PlanChoice[], [reference, ...others]: CodeVersion[]): Sorting {
  const plan = plans.find(({ isSuite }) => isSuite)!;
  return { plan, reference, others: others.map((version) => ({ version })) };
}

function choresOf({ reference, others, acceptsEmptyFile, fault }: Sorting, repository: Repository): Chore[] {
  const shown = ({ files }: CodeVersion): string => repository.show(files[0]!.source);
  const chores: Chore[] = [];
  if (fault) chores.push({ kind: "plan", detail: `${showPlace(fault.place)}: ${fault.reason}` });
  if (acceptsEmptyFile) chores.push({ kind: "empty" });
  if (!reference) chores.push({ kind: "reference" });
  for (const { version, score } of others) {
    const result = score ? `earns ${score.earned} of ${score.possible}` : "was not run";
    const failure = !reference && score?.failure ? `. ${score.failure}` : "";
    chores.push({ kind: "undecided", detail: `${shown(version)} ${result}${failure}` });
  }
  for (const { source, isBorrowed } of reference?.files ?? [])
    if (isBorrowed) chores.push({ kind: "borrowed", detail: repository.show(source) });
  return chores;
}

export async function makeExercise(
  test: FoundTest,
  id: string,
  folder: string,
  tools: CourseTools,
): Promise<MadeExercise> {
  const { repository, finder, grader } = tools;
  const code = finder.codeFor(test);
  const plans = plansFor(test, code, tools.keepsSuites, repository);
  const statement = statementFor(test, repository, tools.hasOneTest);
  // A test that reads the student's file, or works out its name, needs it under that name.
  const { hasComputedImport, imports } = test.links.test.facts;
  const needsNames = hasComputedImport || imports.some(({ specifier }) => /^(node:)?fs\b/.test(specifier));
  const asFolder =
    needsNames || code.page?.file !== undefined || code.versions.some(({ files }) => files.length > 1);
  const filesFor = (plan: PlanChoice, reference?: CodeVersion): ExerciseFiles => ({
    ...plan.files,
    ...Object.fromEntries(Object.entries(code.support).map(([name, text]) => [`support/${name}`, text])),
    ...filesAs("solution", reference?.files ?? [], asFolder),
  });
  const missing = code.packages.filter((name) => !installedAt(name, folder));
  const sorting =
    missing.length > 0
      ? untried(plans, code.versions)
      : await new Trials(grader, folder, filesFor).sort(plans, code.versions);

  const { plan, reference, starter, others } = sorting;
  // A main file that the starter shares with the reference holds no answer.
  const starterFiles = (starter?.files ?? []).filter(
    ({ source, isBorrowed }, index) =>
      !isBorrowed && (index === 0 || !reference?.files.some((own) => own.source === source)),
  );
  const undecided = others.map(({ version }, index) =>
    filesAs(`undecided/${index + 1}`, version.files, asFolder),
  );
  writeExercise(folder, {
    ...(statement?.files ?? emptyStatement(path.basename(id))),
    ...filesFor(plan, reference),
    ...filesAs("starter", starterFiles, asFolder),
    ...Object.assign({}, ...undecided),
  });
  const isConfirmed = reference !== undefined && missing.length === 0;
  const packageChore = (name: string): Chore => {
    const copy = installedAt(name, path.dirname(test.links.test.file));
    return { kind: "package", detail: copy ? `${name}, of which ${repository.show(copy)} is a copy` : name };
  };
  return {
    id,
    isSuite: plan.isSuite,
    isConfirmed,
    hasStarter: starterFiles.length > 0,
    chores: [
      ...missing.map(packageChore),
      ...choresOf(sorting, repository),
      ...(statement && isConfirmed ? await choresOfStatement(folder, grader) : []),
      ...(statement ? [] : [{ kind: "statement" } as const]),
    ],
  };
}

// Runs the versions of the code, in the sandbox, to find the reference and the starter among them.
import path from "node:path";
import { readExercise } from "../../../engine/exercise/read.ts";
import type { Grader } from "../../../engine/grader.ts";
import { InputError } from "../../../files/input-error.ts";
import { removeTree } from "../../../files/tree.ts";
import { submissionOf } from "../../../hand-in/read.ts";
import type { Exercise } from "../../../engine/exercise/exercise.ts";
import { failureText, runSolution } from "../../run-solution.ts";
import { type ExerciseFiles, writeExercise } from "../new.ts";
import type { CodeVersion, VersionFile } from "./code-version.ts";
import type { PlanChoice } from "./plans.ts";

interface TrialScore {
  isAccepted: boolean;
  earned: number;
  possible: number;
  /** The first thing that went wrong. */
  failure?: string;
  /** It has a syntax error, or throws as it loads. */
  isBroken: boolean;
}

export interface Sorting {
  plan: PlanChoice;
  reference?: CodeVersion;
  starter?: CodeVersion;
  /** Neither of those, so it may be a worked answer. */
  others: { version: CodeVersion; score?: TrialScore }[];
  acceptsEmptyFile?: boolean;
  /** Why the plan cannot be graded. */
  fault?: InputError;
}

/** One file is `solution.js`, and several are `solution/`. */
export function filesAs(role: string, files: VersionFile[], isFolder: boolean): ExerciseFiles {
  return Object.fromEntries(
    files.map(({ name, text }) => [isFolder ? `${role}/${name}` : role + path.extname(name), text]),
  );
}

export class Trials {
  /** `folder` is the exercise's own, which does not exist yet. Only there does it find the teacher's packages. */
  constructor(
    private readonly grader: Grader,
    private readonly folder: string,
    private readonly filesFor: (plan: PlanChoice, reference?: CodeVersion) => ExerciseFiles,
  ) {}

  async sort(plans: PlanChoice[], versions: CodeVersion[]): Promise<Sorting> {
    const scores = new Map<CodeVersion, TrialScore>();
    for (const version of versions)
      for (const plan of plans) {
        // Only the reference can tell which tests a suite has, so each version is tried in that place.
        const found = await this.withExercise(plan, version, async (exercise) => {
          const score = await this.score(exercise, version.files);
          scores.set(version, score);
          return score.isAccepted
            ? this.sortRest(exercise, { plan, reference: version }, versions)
            : undefined;
        });
        if (found && !(found instanceof InputError)) return found;
      }
    // Without a reference to confirm a translation, the test file itself is the safer plan.
    const plan = plans.find(({ isSuite }) => isSuite)!;
    const rest = await this.withExercise(plan, undefined, (exercise) =>
      this.sortRest(exercise, { plan }, versions),
    );
    if (!(rest instanceof InputError)) return rest;
    return {
      plan,
      others: versions.map((version) => ({ version, score: scores.get(version) })),
      fault: rest,
    };
  }

  private async sortRest(
    exercise: Exercise,
    known: Pick<Sorting, "plan" | "reference">,
    versions: CodeVersion[],
  ): Promise<Sorting> {
    const extension = versions[0]?.files[0]!.name.endsWith("js") ? "js" : "ts";
    const empty = await this.score(exercise, [{ name: `empty.${extension}`, text: "" }]);
    const sorting: Sorting = { ...known, others: [], acceptsEmptyFile: empty.isAccepted };
    for (const version of versions.filter((own) => own !== known.reference)) {
      const score = await this.score(exercise, version.files);
      if (score.isAccepted && version.isCalledSolution) continue;
      // Where there is no other answer, code that cannot load may be the answer with one slip.
      const mayBeAnswer =
        version.isCalledSolution || score.isAccepted || (score.isBroken && !known.reference);
      if (score.earned <= empty.earned && !mayBeAnswer) sorting.starter ??= version;
      else sorting.others.push({ version, score });
    }
    return sorting;
  }

  private async withExercise<Result>(
    plan: PlanChoice,
    reference: CodeVersion | undefined,
    work: (exercise: Exercise) => Promise<Result>,
  ): Promise<Result | InputError> {
    writeExercise(this.folder, this.filesFor(plan, reference));
    try {
      return await work(readExercise(this.folder));
    } catch (error) {
      if (error instanceof InputError) return error;
      throw error;
    } finally {
      removeTree(this.folder);
    }
  }

  private async score(exercise: Exercise, files: Pick<VersionFile, "name" | "text">[]): Promise<TrialScore> {
    const handIn = await submissionOf(Object.fromEntries(files.map(({ name, text }) => [name, text])));
    const { report, cases } = await runSolution(exercise, handIn, this.grader);
    const failed = cases.find(({ shown }) => shown.status !== "correct");
    const error = report.annotations.find(({ severity }) => severity === "error");
    return {
      ...report.score,
      isAccepted: report.accepted,
      isBroken:
        failed?.shown.hints.some(({ code }) => code === "while-loading") ||
        (report.status === "compilation error" && exercise.plan.config.typecheck !== "error"),
      failure: error?.text ?? (failed && failureText(failed.shown)),
    };
  }
}

import { type Sources, textOf } from "../../compile/program.ts";
import { type Mutant, mutantsOf } from "../../edits/mutants.ts";
import { type Exercise, withConfig } from "../../engine/exercise/exercise.ts";
import { casesOnly } from "../../engine/exercise/exercise.ts";
import { SEED } from "../../engine/generated/samples.ts";
import type { Grader } from "../../engine/grader.ts";
import { inParallel } from "../../engine/pool.ts";
import { readText } from "../../files/text.ts";
import { ownWorkAmong } from "../../hand-in/roles.ts";
import { isNativePlan } from "../../plan/language.ts";
import { type Case, type Generator, generatorsOf, mapPlan } from "../../plan/plan.ts";
import { YamlFile } from "../../plan/yaml.ts";
import { defaultJobs } from "../../processes/memory.ts";
import { type SolutionRun, runSolution } from "../run-solution.ts";
import { caseText } from "./killing-case.ts";

/** A mutant that needs this much longer than the reference is taken to hang. */
const PATIENCE = { factor: 10, leastSeconds: 0.2 };
/** The plan's own draw did not tell the survivors apart, so the search draws anew. */
const SEARCH = { seed: SEED + 1, count: 500 };

interface FileMutant extends Mutant {
  file: string;
}

interface Survivor extends FileMutant {
  /** A case that tells it from the reference, ready to paste. */
  killer?: string;
}

interface MutationResult {
  total: number;
  survivors: Survivor[];
}

export interface MutationTarget {
  exercise: Exercise;
  reference: Sources;
  /** The reference's own run. */
  trial: SolutionRun;
  grader: Grader;
}

/** The exercise with time limits that cut a hanging mutant short. */
function impatient(exercise: Exercise, trial: SolutionRun): Exercise {
  const needed = new Map(trial.cases.map(({ testCase, seconds }) => [testCase.place, seconds]));
  const hurried = <Part extends Case | Generator>(part: Part): Part => {
    const patience = Math.max(PATIENCE.leastSeconds, PATIENCE.factor * (needed.get(part.place) ?? 0));
    return { ...part, config: { ...part.config, timeLimit: Math.min(part.config.timeLimit, patience) } };
  };
  const plan = mapPlan(exercise.plan, hurried);
  return {
    ...exercise,
    plan: {
      ...plan,
      tabs: plan.tabs.map((tab) => ({ ...tab, generator: tab.generator && hurried(tab.generator) })),
    },
  };
}

/** For each generator, an exercise of nothing but new inputs from it. */
function searchesIn(exercise: Exercise): [Generator, Exercise][] {
  const unhurried = withConfig(exercise, { totalTimeLimit: Infinity });
  return generatorsOf(exercise.plan).map((generator) => {
    const tabs = [
      {
        name: generator.function,
        rules: { forbid: [], require: [] },
        contexts: [],
        generator: { ...generator, ...SEARCH },
      },
    ];
    return [generator, { ...unhurried, plan: { ...unhurried.plan, tabs } }];
  });
}

export async function mutate(
  { exercise: full, reference, trial, grader }: MutationTarget,
  progress: (done: number, total: number) => void,
): Promise<MutationResult> {
  const exercise = impatient(casesOnly(full), trial);
  const searches = searchesIn(exercise);
  const { planFile } = exercise.layout;
  const isNative = searches.length > 0 && isNativePlan(new YamlFile(planFile, readText(planFile)).root);
  const sourcesOf = ({ text, file: name }: FileMutant): Sources => ({
    ...reference,
    files: reference.files.map((file) => (file.name === name ? { ...file, text } : file)),
  });
  async function findKiller(mutant: FileMutant): Promise<string | undefined> {
    for (const [generator, search] of searches) {
      const [result] = (await runSolution(search, sourcesOf(mutant), grader)).cases;
      if (result && result.verdict.status !== "correct")
        return caseText(generator, result.drawn!.sample, isNative);
    }
    return undefined;
  }

  // A suite may import any of the reference's files.
  const names = exercise.suites ? ownWorkAmong(reference.files.map(({ name }) => name)) : [reference.entry];
  const mutants = names.flatMap((file) =>
    mutantsOf(file, textOf(reference, file)!).map((own) => ({ ...own, file })),
  );
  const survivors = new Map<Mutant, Survivor>();
  let [done, total] = [0, 0];
  await inParallel(mutants, defaultJobs(exercise.plan.config.memoryLimit), async (mutant) => {
    const { report } = await runSolution(exercise, sourcesOf(mutant), grader, { stopAtFirstFailure: true });
    if (report.status !== "compilation error") total++;
    if (report.accepted) survivors.set(mutant, { ...mutant, killer: await findKiller(mutant) });
    progress(++done, mutants.length);
  });
  return { total, survivors: mutants.flatMap((mutant) => survivors.get(mutant) ?? []) };
}

import os from "node:os";
import { yamlCode, yamlValue } from "../doctest/yaml-text.ts";
import { Budget } from "../engine/budget.ts";
import { ContextRunner } from "../engine/context-runner.ts";
import { CustomChecks } from "../engine/custom-checks.ts";
import type { Exercise } from "../engine/exercise.ts";
import { findCounterexample, shrink } from "../engine/generated.ts";
import { inParallel } from "../engine/pool.ts";
import { SEED, type Sample, Sampler, withSampler } from "../engine/samples.ts";
import { MESSAGES } from "../messages/catalogue.ts";
import { type Case, type Generator, generatorsOf } from "../plan/plan.ts";
import { toPython } from "../python/from-value.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { compileSources } from "../submission/compile.ts";
import { type Sources, textOf } from "../submission/program.ts";
import { type Mutant, mutantsOf } from "./mutants.ts";
import { type Trial, casesOnly, runTrial } from "./trial.ts";

/** A mutant that needs this much longer than the reference is taken to hang. */
const PATIENCE = { factor: 10, leastSeconds: 0.2 };
/** The plan's own draw did not tell the survivors apart, so the search draws anew. */
const SEARCH = { seed: SEED + 1, count: 500 };

export interface Survivor extends Mutant {
  /** A case that tells it from the reference, ready to paste. */
  killer?: string;
}

export interface MutationResult {
  total: number;
  survivors: Survivor[];
}

export interface MutationTarget {
  exercise: Exercise;
  reference: Sources;
  /** The reference's own run. */
  trial: Trial;
  sandbox: Sandbox;
}

function caseText({ function: name }: Generator, sample: Sample): string {
  const call = `${name}(${sample.arguments.map((value) => toPython(value)).join(", ")})`;
  return `- expression: ${yamlCode(call)}\n  return: ${yamlValue(sample.expected)}`;
}

export async function mutate(
  { exercise: full, reference, trial, sandbox }: MutationTarget,
  progress: (done: number, total: number) => void,
): Promise<MutationResult> {
  const exercise = casesOnly(full);
  const sourcesOf = ({ text }: Mutant): Sources => ({
    ...reference,
    files: reference.files.map((file) => (file.name === reference.entry ? { ...file, text } : file)),
  });
  const mutants = mutantsOf(reference.entry, textOf(reference, reference.entry)!).filter(
    (mutant) => compileSources(sourcesOf(mutant)).program,
  );
  const needed = new Map(
    trial.cases.map(({ testCase, observation }) => [testCase.place, observation.seconds]),
  );
  const timeLimitOf = ({ place, config }: Case): number =>
    Math.min(config.timeLimit, Math.max(PATIENCE.leastSeconds, PATIENCE.factor * (needed.get(place) ?? 0)));

  const draws = new Map<Generator, Promise<Sample[]>>();
  async function findKiller(mutant: Mutant): Promise<string | undefined> {
    const setting = {
      exercise,
      sandbox,
      checks: new CustomChecks(exercise, sandbox),
      words: MESSAGES.en,
      timeLimitOf,
    };
    const runner = new ContextRunner(setting, compileSources(sourcesOf(mutant)).program!);
    try {
      for (const generator of generatorsOf(exercise.plan)) {
        if (!draws.has(generator))
          draws.set(
            generator,
            withSampler(new Sampler(exercise, generator, sandbox, SEARCH.seed), (sampler) =>
              sampler.draw(SEARCH.count),
            ),
          );
        const samples = await draws.get(generator)!;
        const failure = await findCounterexample(runner, generator, samples, new Budget(Infinity));
        if (failure)
          return caseText(
            generator,
            (
              await shrink(runner, generator, {
                failure,
                index: samples.indexOf(failure.sample),
                seed: SEARCH.seed,
              })
            ).sample,
          );
      }
      return undefined;
    } finally {
      await runner.close();
    }
  }

  const survivors = new Map<Mutant, Survivor>();
  let done = 0;
  await inParallel(mutants, os.availableParallelism(), async (mutant) => {
    const { report } = await runTrial(exercise, sourcesOf(mutant), sandbox, {
      stopAtFirstFailure: true,
      timeLimitOf,
    });
    if (report.accepted) survivors.set(mutant, { ...mutant, killer: await findKiller(mutant) });
    progress(++done, mutants.length);
  });
  return { total: mutants.length, survivors: mutants.flatMap((mutant) => survivors.get(mutant) ?? []) };
}

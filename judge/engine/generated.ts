import type { Case, Context, Generator } from "../plan/plan.ts";
import { isLimit } from "../report/status.ts";
import { Budget } from "./budget.ts";
import type { CaseResult, ContextRunner } from "./context-runner.ts";
import { SEED, type Sample, Sampler, withSampler } from "./samples.ts";
import { callOf } from "./teacher-code.ts";

const SHRINK = { steps: 500, seconds: 3, wallMilliseconds: 10_000, hangSeconds: 0.2 };

export interface Counterexample extends CaseResult {
  sample: Sample;
  context: Context;
}

export function contextFor(
  { place, config, weight, hidden, function: name }: Generator,
  sample: Sample,
): Context {
  const testCase: Case = {
    place,
    action: { kind: "python", statement: callOf(name, sample.arguments) },
    isStatement: false,
    inputFiles: [],
    expected: { return: { value: sample.expected }, files: [] },
    expectsNothing: false,
    config,
    weight,
  };
  return { hidden, cases: [testCase] };
}

async function attempt(
  runner: ContextRunner,
  generator: Generator,
  sample: Sample,
  budget: Budget,
): Promise<Counterexample | undefined> {
  const context = contextFor(generator, sample);
  const result: CaseResult = (await runner.run(context, budget).next()).value;
  return result.verdict.status === "correct" ? undefined : { ...result, sample, context };
}

/** The first sample that the submission gets wrong. */
export async function findCounterexample(
  runner: ContextRunner,
  generator: Generator,
  samples: Sample[],
  budget: Budget,
): Promise<Counterexample | undefined> {
  for (const sample of samples) {
    const failure = await attempt(runner, generator, sample, budget);
    if (failure) return failure;
  }
  return undefined;
}

/** Looks for a smaller input that fails in the same way. Its time is the judge's, not the student's. */
export async function shrink(
  runner: ContextRunner,
  generator: Generator,
  found: { failure: Counterexample; index: number; seed?: number },
  deadline = Infinity,
): Promise<Counterexample> {
  const { failure, index, seed = SEED } = found;
  const { status } = failure.verdict;
  const budget = new Budget(SHRINK.seconds, Math.min(deadline, performance.now() + SHRINK.wallMilliseconds));
  // Waiting out each hang in full would leave time for one candidate.
  const timeLimit =
    status === "time limit exceeded"
      ? Math.min(generator.config.timeLimit, SHRINK.hangSeconds)
      : generator.config.timeLimit;
  const hasty = { ...generator, config: { ...generator.config, timeLimit } };
  let smallest = failure;
  let steps = 0;
  await withSampler(
    new Sampler(runner.setting.exercise, generator, runner.setting.sandbox, seed),
    (sampler) =>
      sampler.shrink(index, async (sample) => {
        const candidate = ++steps > SHRINK.steps ? undefined : await attempt(runner, hasty, sample, budget);
        if (steps > SHRINK.steps || budget.isUsedUp) return undefined;
        if (candidate?.verdict.status === status) smallest = candidate;
        return smallest === candidate;
      }),
  );
  if (smallest === failure || !isLimit(status)) return smallest;
  const lastBudget = new Budget(Infinity, deadline);
  const confirmed = await attempt(runner, generator, smallest.sample, lastBudget);
  return confirmed?.verdict.status === status && !lastBudget.isUsedUp ? confirmed : failure;
}

import type { Case, Context, Generator } from "../plan/plan.ts";
import { isLimit } from "../report/status.ts";
import { now } from "../sandbox/clock.ts";
import { Budget } from "./budget.ts";
import type { CaseResult, ContextRunner } from "./context-runner.ts";
import { after } from "./foresight.ts";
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

/** The first sample that the submission gets wrong. */
export async function findCounterexample(
  runner: ContextRunner,
  generator: Generator,
  samples: Sample[],
  budget: Budget,
): Promise<Counterexample | undefined> {
  const contexts = samples.map((sample) => contextFor(generator, sample));
  for (const [index, context] of contexts.entries()) {
    const result: CaseResult = (await runner.run(context, budget, { later: after(contexts, index) }).next())
      .value;
    if (result.verdict.status === "correct") continue;
    runner.changeCourse();
    return { ...result, sample: samples[index]!, context };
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
  const budget = new Budget(SHRINK.seconds, Math.min(deadline, now() + SHRINK.wallMilliseconds));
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
        const candidate =
          ++steps > SHRINK.steps ? undefined : await findCounterexample(runner, hasty, [sample], budget);
        if (steps > SHRINK.steps || budget.isUsedUp) return undefined;
        if (candidate?.verdict.status === status) smallest = candidate;
        return smallest === candidate;
      }),
  );
  if (smallest === failure || !isLimit(status)) return smallest;
  const lastBudget = new Budget(Infinity, deadline);
  const confirmed = await findCounterexample(runner, generator, [smallest.sample], lastBudget);
  return confirmed?.verdict.status === status && !lastBudget.isUsedUp ? confirmed : failure;
}

import type { Case, Context, Generator } from "../../plan/plan.ts";
import { type Status, isLimit } from "../../report/status.ts";
import { Budget } from "../../sandbox/budget.ts";
import type { CaseRunner } from "../run/case-runner.ts";
import { inReading, passes } from "../run/readings.ts";
import type { CaseResult, Sample } from "../run/results.ts";
import { callOf } from "../run/teacher-code.ts";
import { withSampler } from "./samples.ts";

const SHRINK = { steps: 500, seconds: 3, hangSeconds: 0.2 };

export function contextFor(
  { place, config, weight, hidden, world, function: name }: Generator,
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
  return { hidden, world, cases: [testCase] };
}

/**
 * The result of the first sample that the submission gets wrong, or else that of the first of all.
 * No output is expected, so a sample that fails without its prompts fails in each reading.
 */
async function trySamples(
  runner: CaseRunner,
  generator: Generator,
  samples: Sample[],
  budget: Budget,
  loadBudget: Budget = budget,
): Promise<CaseResult> {
  const contexts = samples.map((sample) => contextFor(generator, sample));
  let first: CaseResult | undefined;
  let failsAsPrinted: CaseResult | undefined;
  let failsWithEvery: CaseResult | undefined;
  let index = 0;
  for (const run of runner.run(contexts, budget, loadBudget))
    for await (const result of run) {
      const drawn = { sample: samples[index]!, context: contexts[index++]! };
      const [none, every] = (["none", "every"] as const).map((own) => ({ ...inReading(result, own), drawn }));
      if (!passes(result, "none")) return { ...result, drawn, rereadings: { none, every } };
      first ??= none;
      if (!passes(result, "printed")) failsAsPrinted ??= { ...result, drawn };
      if (!passes(result, "every")) failsWithEvery ??= every;
    }
  return { ...(failsAsPrinted ?? first!), rereadings: { none: first, every: failsWithEvery ?? first } };
}

/** Looks for a smaller input that fails in the same way. Its time is the judge's, not the student's. */
async function shrink(
  runner: CaseRunner,
  generator: Generator,
  failure: CaseResult,
  index: number,
  deadline: number | undefined,
): Promise<CaseResult> {
  const { exercise, tools } = runner.runContext;
  const statusOf = (result: CaseResult): Status => inReading(result, "none").verdict.status;
  const status = statusOf(failure);
  const budget = new Budget(SHRINK.seconds, deadline);
  // Waiting out each hang in full would leave time for one candidate.
  const timeLimit = Math.min(
    generator.config.timeLimit,
    status === "time limit exceeded" ? SHRINK.hangSeconds : Infinity,
  );
  const hasty = { ...generator, config: { ...generator.config, timeLimit } };
  let smallest = failure;
  let steps = 0;
  await withSampler(exercise, generator, tools, (sampler) =>
    sampler.shrink(index, async (sample) => {
      if (++steps > SHRINK.steps) return undefined;
      const candidate = await trySamples(runner, hasty, [sample], budget);
      if (budget.isUsedUp) return undefined;
      if (statusOf(candidate) === status) smallest = candidate;
      return smallest === candidate;
    }),
  );
  if (smallest === failure || !isLimit(status)) return smallest;
  // Haste may have caused this failure.
  const lastBudget = new Budget(Infinity, deadline);
  const confirmed = await trySamples(runner, generator, [smallest.drawn!.sample], lastBudget);
  return statusOf(confirmed) === status && !lastBudget.isUsedUp ? confirmed : failure;
}

/** All of a generator's inputs count as one case. Each meets a newly loaded submission, and those loads have their own time. */
export async function runGenerated(
  runner: CaseRunner,
  planned: Generator,
  budget: Budget,
  { mayShrink, asHidden }: { mayShrink: boolean; asHidden?: boolean },
): Promise<CaseResult> {
  const { exercise, tools } = runner.runContext;
  const samples = await tools.preparations.samples(exercise, planned);
  const generator = asHidden ? { ...planned, hidden: true } : planned;
  const loadBudget = new Budget(exercise.plan.config.totalTimeLimit, budget.deadline);
  const result = await trySamples(runner, generator, samples, budget, loadBudget);
  const isWorthShrinking =
    !passes(result, "none") && result.outcome.kind !== "missing" && !budget.isUsedUp && !loadBudget.isUsedUp;
  return mayShrink && isWorthShrinking
    ? shrink(runner, generator, result, samples.indexOf(result.drawn!.sample), budget.deadline)
    : result;
}

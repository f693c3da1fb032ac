// Runs a context under the tracer, in a process of its own.
import { LIMITS_PER_TAB } from "../../report/status.ts";
import { Budget } from "../../sandbox/budget.ts";
import type { CaseObservation } from "../../sandbox/observation.ts";
import { Runtime } from "../../sandbox/runtime.ts";
import type { ContextScript } from "../../sandbox/script.ts";
import type { RunContext } from "../run/case-runner.ts";
import type { TraceScript } from "./script.ts";

/** The time of a whole run, beyond the plan's own total. */
const EXTRA_SECONDS = 20;

async function observe(
  script: ContextScript,
  { exercise, program, tools }: RunContext,
): Promise<CaseObservation[]> {
  const { memoryLimit, totalTimeLimit } = exercise.plan.config;
  const runtime = new Runtime(tools, program, memoryLimit);
  const observations: CaseObservation[] = [];
  try {
    const [run] = runtime.run([script], new Budget(totalTimeLimit + EXTRA_SECONDS));
    for await (const observation of run!) {
      observations.push(observation);
      const { outcome } = observation;
      // A suite that fails to load has no tests to run.
      if (outcome.kind === "returned" && outcome.suite?.tests && outcome.suite.failure) break;
    }
    return observations;
  } finally {
    runtime.close();
  }
}

/** As in grading, a suite runs again without an earlier test that ends its process. */
export async function runTraced(
  wanted: TraceScript,
  runContext: RunContext,
  triesLeft: number = LIMITS_PER_TAB,
): Promise<TraceScript & { observations: CaseObservation[] }> {
  const { script, inputs } = wanted;
  const observations = await observe(script, runContext);
  const [last, instrumented] = [observations.length - 1, script.instrumented!];
  const wasEarlierTest = instrumented.isSuite && last > 0 && last < inputs.length - 1;
  if (!wasEarlierTest || triesLeft <= 1) return { ...wanted, observations };
  const cases = script.cases.toSpliced(last, 1);
  const trace = { ...instrumented.trace!, part: cases.length };
  const shorter = { ...script, cases, instrumented: { ...instrumented, trace } };
  return runTraced(
    { ...wanted, script: shorter, inputs: inputs.toSpliced(last, 1) },
    runContext,
    triesLeft - 1,
  );
}

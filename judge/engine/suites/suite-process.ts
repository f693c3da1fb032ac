// One load of a test file, in a process of its own, and its tests one by one.
import { randomBytes } from "node:crypto";
import type { Program } from "../../compile/program.ts";
import type { Budget } from "../../sandbox/budget.ts";
import type { Observation } from "../../sandbox/observation.ts";
import type { Runnable, TestFailure } from "../../sandbox/protocol.ts";
import { Runtime, type SandboxContext } from "../../sandbox/runtime.ts";
import type { CaseScript, ContextScript, WorldScript } from "../../sandbox/script.ts";
import type { RegisteredTest, SuiteAction, SuiteLoad } from "../../sandbox/suite-protocol.ts";
import type { WorkFile } from "../../sandbox/workdir.ts";
import { EMPTY_OUTLINE } from "../../value/names.ts";
import type { Value } from "../../value/value.ts";

/** Loading the libraries is not the student's doing. */
const LOAD_MARGIN_SECONDS = 2;
const NO_ENTRY = {
  name: "suite.js",
  format: "script" as const,
  strict: true,
  code: "",
  topLevel: [],
  imports: [],
};

export interface SuiteJob {
  load: Omit<SuiteLoad, "proof">;
  /** For what the world's `setup` imports. */
  program?: Program;
  world?: WorldScript;
  files: WorkFile[];
  memoryLimit: number;
  loadSeconds: number;
}

/** How a load or a test went. Without a `failure`, the outcome says whether it got to its end. */
export interface TestRun extends Observation {
  failure?: TestFailure<Value>;
}

export const hasPassed = ({ outcome, failure }: TestRun): boolean => outcome.kind === "returned" && !failure;

const scriptOf = (action: SuiteAction, cpuSeconds: number): CaseScript => ({
  action: { kind: "step", action, describeResult: false },
  cpuSeconds,
});

export const testScript = (index: number, seconds: number): CaseScript => scriptOf({ test: index }, seconds);

/** A context whose one case loads the suite. */
export function loadScript({ load, world, files, loadSeconds }: SuiteJob, proof: string): ContextScript {
  return {
    world: world && { ...world, settings: { ...world.settings, isForSuite: true } },
    files,
    cases: [scriptOf({ suite: { ...load, proof } }, loadSeconds + LOAD_MARGIN_SECONDS)],
  };
}

/** What the child's own loader gets. The suite has another for the submission. */
export function runnableOf({ world, program }: SuiteJob): Runnable {
  const given = world?.setup ? (program?.modules.filter(({ owner }) => owner !== "student") ?? []) : [];
  const reach = { words: [], leadsAnywhere: false, redefines: false, takesWholeModules: true };
  return { modules: [NO_ENTRY, ...given], outline: EMPTY_OUTLINE, reach, page: program?.page };
}

export class SuiteProcess {
  private readonly runtime: Runtime;
  private readonly proof = randomBytes(16).toString("hex");

  constructor(
    private readonly job: SuiteJob,
    sandboxContext: SandboxContext,
  ) {
    this.runtime = new Runtime(sandboxContext, runnableOf(job), job.memoryLimit);
  }

  async load(budget: Budget): Promise<TestRun & { tests: RegisteredTest[] }> {
    const [run] = this.runtime.run([loadScript(this.job, this.proof)], budget);
    const observation = (await run!.next()).value!;
    const { outcome } = observation;
    const facts =
      outcome.kind === "returned" && outcome.suite?.proof === this.proof ? outcome.suite : undefined;
    return { ...this.checked(observation), tests: facts?.tests ?? [] };
  }

  async test(index: number, seconds: number, budget: Budget): Promise<TestRun> {
    const observation = await this.runtime.extend(testScript(index, seconds), budget);
    budget.charge(observation);
    return this.checked(observation);
  }

  close(): void {
    this.runtime.close();
  }

  /** A reply that is neither a failure nor proof of a pass was written by the submission. */
  private checked(observation: Observation): TestRun {
    const { outcome } = observation;
    if (outcome.kind !== "returned") return observation;
    const { failure, proof, page } = outcome.suite ?? {};
    return {
      ...observation,
      failure,
      outcome:
        failure || proof === this.proof
          ? { kind: "returned", seen: page === undefined ? undefined : { page } }
          : { kind: "crashed" },
    };
  }
}

/** What the plan gives a test, or else its own timeout. */
export function secondsFor({ seconds }: RegisteredTest, timeLimit: number, heedsTimeouts: boolean): number {
  // The meter counts in hundredths, and a first assertion loads its library.
  return heedsTimeouts && seconds !== undefined ? Math.min(3600, Math.max(0.2, seconds)) : timeLimit;
}

// Runs a student's test files, on the right module or on a fault.
import { analyse } from "../../compile/analyse.ts";
import { studentModules } from "../../compile/program.ts";
import { frameworkOf } from "../../compile/suite/detect.ts";
import type { Catches, PlanFile } from "../../plan/plan.ts";

import type { Budget } from "../../sandbox/budget.ts";
import type { RegisteredTest } from "../../sandbox/suite-protocol.ts";
import type { WorkFile } from "../../sandbox/workdir.ts";
import { globalsOf } from "../../value/frameworks.ts";

import type { RunContext } from "../run/case-runner.ts";

import { worldScript } from "../run/worlds.ts";

import { tracedModules } from "./modules.ts";
import type { TracedModule } from "./prepared.ts";
import { type SuiteJob, SuiteProcess, type TestRun, hasPassed, secondsFor } from "./suite-process.ts";

/** So that a test cannot tell one run from another by anything but the module. The plan's own go first. */
const SAME_WORLD = { seed: 1, now: Date.UTC(2025, 0, 15, 12) };

export interface FailedTest {
  run: TestRun;
  file: string;
  /** Undefined if the file failed as it loaded. */
  test?: RegisteredTest;
}

interface Trial {
  tests: number;
  failures: FailedTest[];
}

interface StudentTests {
  modules: TracedModule[];
  /** Without a fault, on the right module. It stops at the first failure, unless it is to find all. */
  runOn(fault: PlanFile | undefined, budget: Budget, findsAll?: boolean): Promise<Trial>;
}

/** Undefined when the files are too much for the parser. */
export async function studentTests(
  catches: Catches,
  { exercise, program, emitted, tools }: Pick<RunContext, "exercise" | "program" | "emitted" | "tools">,
  files: WorkFile[],
): Promise<StudentTests | undefined> {
  const own = studentModules(program).filter(({ name }) => !name.endsWith(".json"));
  const texts = own.map(({ text }) => text);
  const facts = await analyse(
    "readTestFiles",
    own.map(({ name, text }) => ({ name, text })),
    { ...tools, texts },
  );
  const framework = catches.framework ?? frameworkOf(facts ?? []);
  const traced = await tracedModules(program.modules, tools, globalsOf(framework));
  if (!facts || !traced) return undefined;
  const modules = traced.map((one) => ({
    ...one,
    facts: facts[own.findIndex(({ name }) => name === one.module.name)],
  }));
  const imported = own.flatMap(({ imports }) => imports.map(({ target }) => target));
  const { world, config, heedsTimeouts } = catches.settings;
  const words = facts.flatMap((one) => one.words);

  const jobFor = (file: string, fault: TracedModule[]): SuiteJob => ({
    load: {
      modules: [...new Map([...modules, ...fault].map(({ module }) => [module.name, module])).values()],
      start: [file],
      plugins: ["should", "sinon"].filter((name) => words.includes(name)),
      mayChange: facts.flatMap(({ changes }) => changes),
      studentNames: [],
      runsSkipped: "none",
      ...{
        framework,
        heedsTimeouts,
        loadsEntry: false,
        redefines: false,
        hasStandIn: false,
        hidesGiven: true,
      },
    },
    world: worldScript(
      { ...world, seed: world?.seed ?? SAME_WORLD.seed, now: world?.now ?? SAME_WORLD.now },
      exercise,
      emitted,
    ),
    memoryLimit: exercise.plan.config.memoryLimit,
    loadSeconds: config.timeLimit,
    ...{ program, files },
  });

  async function runOn(fault: PlanFile | undefined, budget: Budget, findsAll = false): Promise<Trial> {
    const trial: Trial = { tests: 0, failures: [] };
    const replacing = fault ? await tools.preparations.fault(exercise, catches, fault) : [];
    for (const { name: file } of own.filter(({ name }) => !imported.includes(name))) {
      const process = new SuiteProcess(jobFor(file, replacing), tools);
      try {
        const loaded = await process.load(budget);
        if (!hasPassed(loaded)) return { ...trial, failures: [...trial.failures, { run: loaded, file }] };
        for (const [index, test] of loaded.tests.entries()) {
          const run = await process.test(index, secondsFor(test, config.timeLimit, heedsTimeouts), budget);
          trial.tests++;
          if (!hasPassed(run)) trial.failures.push({ run, file, test });
          if (!hasPassed(run) && (!findsAll || run.outcome.kind !== "returned")) return trial;
        }
      } finally {
        process.close();
      }
    }
    return trial;
  }
  return { modules, runOn };
}

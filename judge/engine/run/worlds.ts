// From a plan's worlds to what the sandbox is told of them.
import type { Snippet } from "../../compile/snippet.ts";
import { InputError } from "../../files/input-error.ts";
import { type World, worldsOf } from "../../plan/plan.ts";
import { Budget } from "../../sandbox/budget.ts";
import type { Outcome } from "../../sandbox/observation.ts";
import { Runtime } from "../../sandbox/runtime.ts";
import type { CaseScript, WorldScript } from "../../sandbox/script.ts";
import { TESTING_NAMES } from "../../value/environment.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { compileWithLibrary, importsOfCases } from "../library/use.ts";
import type { Tools } from "../tools.ts";
import { explainOutcome } from "./teacher-code.ts";

const EMPTY_FILE = { entry: "empty.js", files: [{ name: "empty.js", text: "" }] };

const NO_CASE: CaseScript = {
  action: {
    kind: "step",
    action: { statement: { value: { kind: "literal", literal: { kind: "none" } } } },
    describeResult: false,
  },
  cpuSeconds: 5,
};

function explainSetup(outcome: Outcome): string {
  if (outcome.kind === "limit" && outcome.limit === "never-settles")
    return "it awaits a promise that never settles";
  return outcome.kind === "missing"
    ? `there is no ${outcome.absent.name}, and the submission loads only after the setup`
    : explainOutcome(outcome);
}

export function worldScript(
  world: World | undefined,
  { snippets, plan }: Exercise,
  emitted: Map<Snippet, string>,
): WorldScript | undefined {
  if (!world) return undefined;
  const { setup, ...given } = world;
  const usesTestingLibrary =
    given.hasPage &&
    [...snippets.values()].some(({ typescript }) =>
      typescript.needs.some((name) => TESTING_NAMES.includes(name)),
    );
  const settings = { ...given, usesTestingLibrary };
  if (!setup) return { settings };
  const snippet = snippets.get(setup.action)!.typescript;
  const { code, declares, reach } = snippet;
  return {
    settings,
    setup: {
      action: { code: emitted.get(snippet) ?? code, declares, reach, namespace: plan.namespace },
      fault: (outcome) => new InputError(setup.place, `this setup fails: ${explainSetup(outcome)}`),
    },
  };
}

/** Runs each setup before an empty file. Rejects if one fails. */
export async function checkSetups(exercise: Exercise, tools: Tools): Promise<void> {
  const emitted = await tools.preparations.emittedSnippets(exercise);
  const contexts = worldsOf(exercise.plan)
    .filter(({ setup }) => setup)
    .map((world) => ({
      files: exercise.workdir,
      world: worldScript(world, exercise, emitted)!,
      cases: [NO_CASE],
    }));
  if (contexts.length === 0) return;
  const options = { library: exercise.library, caseImports: importsOfCases(exercise) };
  const { program } = await compileWithLibrary(EMPTY_FILE, tools, options);
  const runtime = new Runtime(tools, program!, exercise.plan.config.memoryLimit);
  try {
    let index = 0;
    for (const run of runtime.run(contexts, new Budget(Infinity))) {
      const { fault } = contexts[index++]!.world.setup!;
      // What goes wrong here comes from a timer that the setup left.
      for await (const { outcome } of run) if (outcome.kind !== "returned") throw fault(outcome);
    }
  } finally {
    runtime.close();
  }
}

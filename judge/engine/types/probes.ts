// From a plan's cases to the pieces that the type checker is given.
import { CodeError } from "../../compile/fragments.ts";
import type { Probe } from "../../compile/tsc/probe-files.ts";
import { readCode } from "../../compile/type-snippet.ts";
import type { Case, Context, Plan } from "../../plan/plan.ts";
import type { SettledNames } from "../../value/expression.ts";

/** Undefined for what only runs, such as a `return` outside a function. */
function passagesOf(code: string): Probe["passages"] | undefined {
  try {
    return [readCode(code)];
  } catch (error) {
    if (error instanceof CodeError) return undefined;
    throw error;
  }
}

interface PlanProbes {
  ofCases: Map<Case, Probe>;
  ofSetups: Map<Context, Probe>;
}

/** A probe for each piece of TypeScript in these contexts. A later one sees what earlier ones declare. */
export function probesOf(contexts: Context[]): PlanProbes {
  const probes: PlanProbes = { ofCases: new Map(), ofSetups: new Map() };
  for (const context of contexts) {
    const declarers = new Map<string, Probe>();
    const add = <Owner>(
      all: Map<Owner, Probe>,
      owner: Owner,
      passages: Probe["passages"] | undefined,
      names?: SettledNames,
      lasts = true,
    ): void => {
      if (!passages) return;
      const used = passages.flatMap(({ uses }) => uses).filter((name) => declarers.has(name));
      const probe = { passages, names, sources: new Map(used.map((name) => [name, declarers.get(name)!])) };
      all.set(owner, probe);
      for (const name of lasts ? passages[0].declares : []) declarers.set(name, probe);
    };
    const setup = context.world?.setup;
    add(probes.ofSetups, context, setup && passagesOf(setup.action.code.typescript));
    for (const testCase of context.cases) {
      const { action } = testCase;
      if (action.kind === "types")
        add(probes.ofCases, testCase, action.passages, action.names, action.claim === "compiles");
      if (action.kind === "native")
        add(probes.ofCases, testCase, passagesOf(action.code.typescript), action.names);
    }
  }
  return probes;
}

/** These probes, and all that they build on. */
export function withSources(probes: Probe[]): Probe[] {
  const all = new Set(probes);
  for (const { sources } of all) for (const source of sources.values()) all.add(source);
  return [...all];
}

export function contextsOf({ tabs }: Plan): Context[] {
  return tabs.flatMap(({ contexts }) => contexts);
}

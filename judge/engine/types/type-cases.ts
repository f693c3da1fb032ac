// Cases about types go to the checker, and never run.
import type { Program } from "../../compile/program.ts";
import { probeTypes } from "../../compile/tsc/probe.ts";
import { type Probe, usesOf } from "../../compile/tsc/probe-files.ts";
import type { Messages } from "../../messages/catalogue.ts";
import { type Case } from "../../plan/plan.ts";
import { type TypeFacts, gradeTypes } from "../../verdicts/grade-types.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { type CaseResult, decidedResult } from "../run/results.ts";
import type { Tools } from "../tools.ts";
import { contextsOf, probesOf, withSources } from "./probes.ts";

const isTypeCase = ({ action }: Case): boolean => action.kind === "types";

/** Only visible cases count, so that a hint gives away no name from a hidden one. */
function neededMembersIn({ plan, snippets }: Exercise): Set<string> {
  const cases = contextsOf(plan).flatMap((context) => (context.hidden ? [] : context.cases));
  return new Set(
    cases.flatMap(({ action }) => {
      if (action.kind !== "types") return snippets.get(action)?.typescript.reach.words ?? [];
      return action.claim === "does_not_compile" ? [] : action.passages.flatMap(({ members }) => members);
    }),
  );
}

export async function gradeTypeCases(
  exercise: Exercise,
  program: Program,
  tools: Tools,
  words: Messages,
): Promise<Map<Case, CaseResult>> {
  const { plan, names } = exercise;
  const contexts = contextsOf(plan).filter(({ cases }) => cases.some(isTypeCase));
  const results = new Map<Case, CaseResult>();
  if (contexts.length === 0) return results;
  const { ofCases } = probesOf(contexts);
  const asked = [...ofCases].flatMap(([testCase, probe]) => (isTypeCase(testCase) ? [probe] : []));
  const probing = await probeTypes(withSources(asked), program, plan.namespace, tools);
  const shared = { program, planNames: names, neededMembers: neededMembersIn(exercise) };
  const factsOf = (probe: Probe): TypeFacts | undefined =>
    probing && {
      ...shared,
      ...probing.results.get(probe)!,
      earlierErrors: withSources([...probe.sources.values()]).flatMap(
        (source) => probing.results.get(source)!.errors,
      ),
      declared: [...probing.declared].filter(
        ([name]) =>
          usesOf(probe).includes(name) && !probe.sources.has(name) && !probe.names?.builtIn.includes(name),
      ),
    };
  for (const { cases, hidden } of contexts) {
    for (const testCase of cases) {
      if (testCase.action.kind !== "types") continue;
      const verdict = gradeTypes(testCase, testCase.action, factsOf(ofCases.get(testCase)!), words);
      results.set(testCase, decidedResult(testCase, hidden, verdict));
    }
  }
  return results;
}

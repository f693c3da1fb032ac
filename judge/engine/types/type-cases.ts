// Cases about types go to the checker, and the rest to the sandbox. Here they part and meet again.
import type { Program } from "../../compile/program.ts";
import { probeTypes } from "../../compile/tsc/probe.ts";
import { type Probe, usesOf } from "../../compile/tsc/probe-files.ts";
import type { Messages } from "../../messages/catalogue.ts";
import { type Case, type Context, type Plan, casesOf } from "../../plan/plan.ts";
import { type TypeFacts, gradeTypes } from "../../verdicts/grade-types.ts";
import type { Exercise } from "../exercise/exercise.ts";
import type { CaseResult, PlanResults } from "../run/results.ts";
import type { Tools } from "../tools.ts";
import { contextsOf, probesOf, withSources } from "./probes.ts";

export const isTypeCase = ({ action }: Case): boolean => action.kind === "types";
const runningIn = ({ cases }: Context): Case[] => cases.filter((testCase) => !isTypeCase(testCase));

export function withoutTypeCases(exercise: Exercise): Exercise {
  const { plan } = exercise;
  if (!casesOf(plan).some(isTypeCase)) return exercise;
  const tabs = plan.tabs.map((tab) => ({
    ...tab,
    contexts: tab.contexts
      .map((context) => ({ ...context, cases: runningIn(context) }))
      .filter(({ cases }) => cases.length > 0),
  }));
  return { ...exercise, plan: { ...plan, tabs } };
}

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
      results.set(testCase, {
        testCase,
        hidden,
        verdict,
        outcome: { kind: "returned" },
        loadOutput: "",
        seconds: 0,
        peakMegabytes: 0,
      });
    }
  }
  return results;
}

/** The results in the shape of the whole plan. */
export function withTypeResults(
  { tabs }: Plan,
  ran: PlanResults,
  ofTypes: Map<Case, CaseResult>,
): PlanResults<CaseResult | undefined> {
  if (ofTypes.size === 0) return ran;
  const merged = tabs.map(({ contexts }, tab) => {
    let place = 0;
    const resultsOf = (context: Context): (CaseResult | undefined)[] => {
      const own = runningIn(context).length > 0 ? [...(ran.tabs[tab]?.contexts[place++] ?? [])] : [];
      return context.cases.map((testCase) => ofTypes.get(testCase) ?? own.shift());
    };
    return { ...ran.tabs[tab], contexts: contexts.map(resultsOf) };
  });
  return { ...ran, tabs: merged };
}

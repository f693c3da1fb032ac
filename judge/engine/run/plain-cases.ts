// The `CaseRunner` takes the plain cases. Those about types and those of test files part from them here, and meet them again.
import { type Case, type Context, type Plan, casesOf, isTest } from "../../plan/plan.ts";
import type { Exercise } from "../exercise/exercise.ts";
import type { CaseResult, PlanResults } from "./results.ts";

export const isPlain = ({ action }: Case): boolean => action.kind !== "types" && !isTest(action);
const runningIn = ({ cases }: Context): Case[] => cases.filter(isPlain);

export function withPlainCases(exercise: Exercise): Exercise {
  const { plan } = exercise;
  if (casesOf(plan).every(isPlain)) return exercise;
  const tabs = plan.tabs.map((tab) => ({
    ...tab,
    contexts: tab.contexts
      .map((context) => ({ ...context, cases: runningIn(context) }))
      .filter(({ cases }) => cases.length > 0),
  }));
  return { ...exercise, plan: { ...plan, tabs } };
}

/** The results in the shape of the whole plan. */
export function withOtherResults(
  { tabs }: Plan,
  ran: PlanResults,
  others: Map<Case, CaseResult>,
): PlanResults<CaseResult | undefined> {
  if (others.size === 0) return ran;
  const merged = tabs.map(({ contexts }, tab) => {
    let place = 0;
    const resultsOf = (context: Context): (CaseResult | undefined)[] => {
      const own = runningIn(context).length > 0 ? [...(ran.tabs[tab]?.contexts[place++] ?? [])] : [];
      return context.cases.map((testCase) => others.get(testCase) ?? own.shift());
    };
    return { ...ran.tabs[tab], contexts: contexts.map(resultsOf) };
  });
  return { ...ran, tabs: merged };
}

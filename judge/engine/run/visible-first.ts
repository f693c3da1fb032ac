// No visible context may follow a hidden one in a process, so a plan with both sorts in every tab would take a
// process for each tab. Its visible parts therefore run first. The plan's order still decides what counts: these
// results are only kept until it is their turn.
import { type Context, type Generator, casesOf, checksIn } from "../../plan/plan.ts";
import { Budget } from "../../sandbox/budget.ts";
import { survives } from "../../sandbox/observation.ts";
import { runGenerated } from "../generated/run-generated.ts";
import type { CaseRunner } from "./case-runner.ts";
import type { CaseResult } from "./results.ts";

/** How much of the total time may be spent out of turn. It is not charged, since its results may never count. */
const SHARE_OF_TOTAL_TIME = 0.01;

type EarlyResults = Map<Context | Generator, CaseResult[]>;

/** Gives up on a submission that takes its time. What is left then runs in its turn. */
export async function runVisibleFirst(
  runner: CaseRunner,
  deadline: number | undefined,
  stopAtFirstFailure: boolean,
): Promise<EarlyResults> {
  const { plan } = runner.runContext.exercise;
  const { tabs, config } = plan;
  const early: EarlyResults = new Map();
  const parts = tabs.flatMap(({ contexts, generator }) => [...contexts, generator ?? []].flat());
  const returnsToVisible = parts.some(({ hidden }, index) => !hidden && parts[index - 1]?.hidden);
  // A teacher's check may remember the cases before it, so it hears each once, and in order.
  const hasChecks = casesOf(plan).some(({ expected }) => checksIn(expected).length > 0);
  if (!returnsToVisible || hasChecks) return early;

  const budget = new Budget(SHARE_OF_TOTAL_TIME * config.totalTimeLimit, deadline);
  const keepAndGoOn = (part: Context | Generator, results: CaseResult[]): boolean => {
    if (budget.isUsedUp) return false;
    early.set(part, results);
    const isTrouble = ({ outcome, verdict }: CaseResult): boolean =>
      !survives(outcome) || (stopAtFirstFailure && verdict.status !== "correct");
    return !budget.hasLingered && !results.some(isTrouble);
  };

  const contexts = tabs.flatMap((tab) => tab.contexts).filter(({ hidden }) => !hidden);
  let index = 0;
  for (const run of runner.run(contexts, budget)) {
    const results: CaseResult[] = [];
    for await (const result of run) results.push(result);
    if (!keepAndGoOn(contexts[index++]!, results)) return early;
  }
  // These come last, since their inputs may not be drawn yet.
  for (const { generator } of tabs) {
    if (!generator || generator.hidden) continue;
    if (
      !keepAndGoOn(generator, [
        await runGenerated(runner, generator, budget, { mayShrink: !stopAtFirstFailure }),
      ])
    )
      break;
  }
  return early;
}

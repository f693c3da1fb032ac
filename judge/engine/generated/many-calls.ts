// How a generator's calls are run. Each should find the submission newly loaded, so that what one call leaves
// behind decides nothing. Only where loading is slow do they share a load, and then no failure counts until it
// has come back in a new one.
import type { Context } from "../../plan/plan.ts";
import type { Budget } from "../../sandbox/budget.ts";
import type { CaseRunner } from "../run/case-runner.ts";
import { passes } from "../run/readings.ts";
import type { CaseResult } from "../run/results.ts";

/** After this many failures in a shared load, the calls clearly disturb each other, and each gets its own. */
const MAX_DOUBTS = 3;

/** The result of each call in turn. The caller stops at the first that fails. */
export async function* runManyCalls(
  runner: CaseRunner,
  calls: Context[],
  budget: Budget,
): AsyncGenerator<CaseResult, void> {
  let done = 0;
  let doubts = 0;
  const mayShareLoad = (): boolean => runner.isSlowToLoad && doubts < MAX_DOUBTS;
  while (done < calls.length) {
    // The first goes alone, or the sandbox would start on the next load before this one's time is known.
    const end = done === 0 || mayShareLoad() ? done + 1 : calls.length;
    for await (const result of runner.runCalls(calls.slice(done, end), budget)) {
      done++;
      yield result;
      if (mayShareLoad()) break;
    }
    if (!mayShareLoad()) continue;
    for await (const result of runner.runCalls(calls.slice(done), budget, true)) {
      if (!passes(result, "none") && !budget.isUsedUp) {
        // The next round runs this call again, in a new load.
        budget.refund(result.seconds);
        doubts++;
        break;
      }
      done++;
      yield result;
    }
  }
}

import type { Place } from "../../files/input-error.ts";
import type { Case, Context, Plan } from "../../plan/plan.ts";
import type { Outcome } from "../../sandbox/observation.ts";
import { SHOWN_LENGTH, excerpt } from "../../value/show.ts";
import type { Value } from "../../value/value.ts";
import type { Verdict } from "../../verdicts/grade-case.ts";

/** A generated call, with the reference's answer. */
export interface Sample {
  arguments: Value[];
  expected: Value;
}

/** What stays of a case once it is graded. It holds no value, since a plan's values together can be huge. */
export interface CaseResult {
  testCase: Case;
  hidden: boolean;
  verdict: Verdict;
  outcome: Outcome;
  /** Where in the submission a runtime error was thrown. */
  place?: Required<Place>;
  loadOutput: string;
  seconds: number;
  peakMegabytes: number;
  /** The result with no prompt and with every prompt, where that may differ. The rest is as printed. */
  rereadings?: { none?: CaseResult; every?: CaseResult };
  /** Set for a generated case. */
  drawn?: { sample: Sample; context: Context };
}

export interface TabResults<Result = CaseResult> {
  /** For each context, its cases as far as they ran. */
  contexts: Result[][];
  /** The smallest input that failed, or else the first one. */
  generated?: CaseResult;
}

export interface PlanResults<Result = CaseResult> {
  /** As far as the run got. */
  tabs: TabResults<Result>[];
  isOutOfTime: boolean;
}

export function inReportOrder(
  { tabs }: Plan,
  results: PlanResults<CaseResult | undefined>,
): (CaseResult | undefined)[] {
  return tabs.flatMap(({ contexts, generator }, tab) => [
    ...contexts.flatMap(({ cases }, context) =>
      cases.map((_, index) => results.tabs[tab]?.contexts[context]?.[index]),
    ),
    ...(generator ? [results.tabs[tab]?.generated] : []),
  ]);
}

export function withoutValues(outcome: Outcome): Outcome {
  if (outcome.kind === "returned")
    return { kind: "returned", seen: outcome.seen && { ...outcome.seen, page: undefined } };
  return "thrown" in outcome
    ? {
        ...outcome,
        thrown: { ...outcome.thrown, message: excerpt(outcome.thrown.message, 2 * SHOWN_LENGTH) },
      }
    : outcome;
}

/** Of a case for which none of the submission ran, or of whose run nothing may be told. */
export function decidedResult(testCase: Case, hidden: boolean, verdict: Verdict): CaseResult {
  return {
    testCase,
    hidden,
    verdict,
    outcome: { kind: "returned" },
    loadOutput: "",
    seconds: 0,
    peakMegabytes: 0,
  };
}

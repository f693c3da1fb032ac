import type { Messages } from "../messages/catalogue.ts";
import { hintTraits } from "./codes.ts";
import { casesIn, hasFailed, isShown } from "./report.ts";
import type { Report, ShownCase, TabReport } from "./schema.ts";
import { type CaseInContext, stepsIn } from "./steps.ts";

export interface FailedCase extends CaseInContext {
  /** Later failures that have the same cause. */
  repeats: CaseInContext[];
}

interface TabDigest {
  failures: FailedCase[];
  passed: ShownCase[];
  passedCount: number;
  /** The statuses of the hidden cases that failed. */
  hiddenFailures: string[];
}

/** Equal for failures with one cause. Undefined where all we know is that the answer is wrong. */
export function causeOf({ status, hints, checks }: ShownCase): string | undefined {
  const hint = hints.find((own) => hintTraits(own).sameCause !== "never");
  const thrown = checks.find(({ channel, accepted }) => channel === "exception" && !accepted)?.actual;
  if (!hint) return status === "runtime error" ? thrown : undefined;
  return hintTraits(hint).sameCause === "code" ? hint.code : hint.text;
}

/** Sorts a tab for a human reader: each cause once, in the order in which they came up. */
export function digest(tab: TabReport): TabDigest {
  const failures: FailedCase[] = [];
  const byCause = new Map<string | undefined, FailedCase>();
  for (const step of stepsIn(tab).filter(({ testCase }) => hasFailed(testCase))) {
    const key = causeOf(step.testCase);
    if (key && byCause.has(key)) byCause.get(key)!.repeats.push(step);
    else {
      failures.push({ ...step, repeats: [] });
      byCause.set(key, failures.at(-1)!);
    }
  }
  const cases = casesIn([tab]);
  // A statement that worked is no achievement to count.
  const passed = cases.filter(({ status, points }) => status === "correct" && points.possible > 0);
  return {
    failures,
    passed: cases.filter(isShown).filter(({ status }) => status === "correct"),
    passedCount: passed.length,
    hiddenFailures: cases.filter((own) => !isShown(own) && hasFailed(own)).map(({ status }) => status),
  };
}

export function hiddenFailureText({ hiddenFailures }: TabDigest, words: Messages): string {
  const statuses = [...new Set(hiddenFailures)].map((status) =>
    words.status[status as Report["status"]].toLowerCase(),
  );
  return words.view.hiddenFailed(hiddenFailures.length, statuses.join(", "));
}

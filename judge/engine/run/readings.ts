// Output can be read as printed, with every prompt, or with none. One reading holds for a whole submission.
import type { CaseObservation } from "../../sandbox/observation.ts";
import type { CaseResult, PlanResults } from "./results.ts";

/** Of two that pass as many cases, the earlier counts. */
export const READINGS = ["printed", "none", "every"] as const;

export type PromptReading = (typeof READINGS)[number];

export function inReading(result: CaseResult, reading: PromptReading): CaseResult {
  return (reading !== "printed" && result.rereadings?.[reading]) || result;
}

export function passes(result: CaseResult, reading: PromptReading): boolean {
  return inReading(result, reading).verdict.status === "correct";
}

export function passesInAnyReading(result: CaseResult): boolean {
  return READINGS.some((reading) => passes(result, reading));
}

/** Grades a case as printed, and in each reading that gives other output. Only the results are kept. */
export async function inEachReading(
  observation: CaseObservation,
  grade: (observation: CaseObservation) => Promise<CaseResult>,
): Promise<CaseResult> {
  const printed = await grade(observation);
  if (!observation.rereadings) return printed;
  const regrade = async (stdout: string | undefined): Promise<CaseResult | undefined> => {
    if (stdout === observation.stdout) return undefined;
    if (stdout !== undefined) return grade({ ...observation, stdout });
    const isCutShort = observation.outcome.kind === "limit";
    return isCutShort ? undefined : grade({ ...observation, outcome: { kind: "limit", limit: "output" } });
  };
  const { none, every } = observation.rereadings;
  return { ...printed, rereadings: { none: await regrade(none), every: await regrade(every) } };
}

/** The results in the reading that passes most cases. */
export function inBestReading(results: PlanResults): PlanResults {
  const all = results.tabs.flatMap(({ contexts, generated }) => [...contexts.flat(), generated ?? []].flat());
  if (!all.some(({ rereadings }) => rereadings)) return results;
  const counts = READINGS.map((reading) => all.filter((result) => passes(result, reading)).length);
  const best = READINGS[counts.indexOf(Math.max(...counts))]!;
  // Where only hidden cases decide, showing the winner would tell more of them than their statuses do.
  const statusIn = (result: CaseResult, reading: PromptReading): string =>
    inReading(result, reading).verdict.status;
  const shown = READINGS.find((reading) =>
    all.every((result) => result.hidden || statusIn(result, reading) === statusIn(result, best)),
  )!;
  const settled = (result: CaseResult): CaseResult => ({
    ...inReading(result, result.hidden ? best : shown),
    rereadings: undefined,
  });
  const tabs = results.tabs.map(({ contexts, generated }) => ({
    contexts: contexts.map((cases) => cases.map(settled)),
    generated: generated && settled(generated),
  }));
  return { ...results, tabs };
}

/** From best to worst, in Dodona's order. */
export const STATUSES = [
  "correct",
  "wrong",
  "output limit exceeded",
  "runtime error",
  "compilation error",
  "memory limit exceeded",
  "time limit exceeded",
  "internal error",
] as const;

export type Status = (typeof STATUSES)[number];
export type CaseStatus = Status | "not run";

export function worstOf(statuses: CaseStatus[]): Status {
  return STATUSES.findLast((status) => statuses.includes(status)) ?? "correct";
}

/** After so many cases that went over a limit, the rest of their tab is not run. */
export const LIMITS_PER_TAB = 3;

export function isLimit(status: CaseStatus): boolean {
  return status.endsWith("limit exceeded");
}

/** Whether a report with this status has cases worth showing. */
export function hasRunCases(status: Status): boolean {
  return status !== "compilation error" && status !== "internal error";
}

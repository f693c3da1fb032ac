import { manualItemsOf } from "../plan/manual.ts";
import { type Plan, casesOf, generatorsOf } from "../plan/plan.ts";
import { questionsOf } from "../plan/questions.ts";
import { percentage } from "../report/percentage.ts";
import { sumOfPoints } from "../report/report.ts";
import type { Report } from "../report/schema.ts";
import { type Status, worstOf } from "../report/status.ts";

/** An exercise as a column of marks. */
export interface Task {
  /** Its id in the course; empty outside one. */
  id: string;
  possible: number;
}

export interface Mark {
  status: Status | "not submitted" | "waiting";
  /** Undefined while work waits, and after an internal error. A blank is "no grade" to a gradebook, where 0 would be a failing one. */
  earned: number | undefined;
  possible: number;
  isAdjusted?: boolean;
}

/** What a report's score is out of. */
function judgePointsOf(plan: Plan): number {
  return sumOfPoints([
    ...[...casesOf(plan), ...generatorsOf(plan)].map(({ weight }) => weight),
    ...questionsOf(plan).flatMap(({ answer, points }) => (answer ? points : [])),
  ]);
}

/** It is worth the judge's points and those that are given by hand, unless the course gives it other `points`. */
export function taskOf(id: string, plan: Plan, points?: number): Task {
  return {
    id,
    possible: points ?? sumOfPoints([judgePointsOf(plan), ...manualItemsOf(plan).map((item) => item.points)]),
  };
}

/** On the course's scale, to two decimals. Rounding never hides that something is missing. */
function scaled({ score, accepted }: Pick<Report, "score" | "accepted">, possible: number): number {
  if (score.possible === possible) return score.earned;
  if (score.earned >= score.possible) return score.possible > 0 || accepted ? possible : 0;
  const rounded = Math.round((100 * possible * score.earned) / score.possible) / 100;
  return rounded < possible ? rounded : Math.max(0, sumOfPoints([possible, -0.01]));
}

/** The teacher's `adjusted` points replace whatever the judge made of it. */
export function markOf(
  report: Pick<Report, "status" | "score" | "accepted"> | undefined,
  { possible }: Task,
  adjusted?: number,
): Mark {
  const own = !report ? 0 : report.status === "internal error" ? undefined : scaled(report, possible);
  return {
    status: report?.status ?? "not submitted",
    earned: adjusted ?? own,
    possible,
    isAdjusted: adjusted !== undefined,
  };
}

/** `credit` is in percent. */
export function withCredit(points: number, credit: number): number {
  return credit === 100 ? points : Math.round(sumOfPoints([points * credit])) / 100;
}

function statusOfAll(marks: Mark[]): Mark["status"] {
  const statuses = new Set(marks.map(({ status }) => status));
  if (statuses.has("internal error")) return "internal error";
  if (statuses.has("waiting")) return "waiting";
  if (statuses.delete("not submitted") && statuses.size > 0) statuses.add("wrong");
  return statuses.size === 0 ? "not submitted" : worstOf([...statuses] as Status[]);
}

export function totalOf(marks: Mark[]): Mark {
  return {
    status: statusOfAll(marks),
    earned: marks.some(({ earned }) => earned === undefined)
      ? undefined
      : sumOfPoints(marks.map(({ earned }) => earned!)),
    possible: sumOfPoints(marks.map(({ possible }) => possible)),
    isAdjusted: marks.some(({ isAdjusted }) => isAdjusted),
  };
}

export function percentageOfMark({ status, earned, possible }: Mark): number | undefined {
  if (earned === undefined) return undefined;
  if (possible === 0) return status === "correct" ? 100 : 0;
  return earned > possible ? Math.round((1000 * earned) / possible) / 10 : percentage(earned, possible, 1);
}

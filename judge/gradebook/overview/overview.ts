import { percentage } from "../../report/percentage.ts";
import { casesIn } from "../../report/report.ts";
import type { Points, Report, TabReport } from "../../report/schema.ts";
import type { Status } from "../../report/status.ts";
import type { Mark } from "../marks.ts";
import { type Group, Groups, type LinkedStudent } from "./groups.ts";
import { mistakesOf } from "./mistakes.ts";

export interface OverviewRow {
  student: LinkedStudent;
  status: Status;
  /** With the teacher's mark, where they gave one. */
  score: Points;
  /** What the judge gave, where the teacher's mark replaces it. */
  earnedBeforeAdjustment?: number;
  /** Points are still to be given by hand. */
  isWaiting?: boolean;
}

/** What the teacher's page and the grades need, gathered one report at a time. */
export class Overview {
  readonly rows: OverviewRow[] = [];
  /** For each tab and case, how many students passed it. */
  readonly passes: number[][];
  private readonly groups = new Groups();

  /** `blank` is the plan as a report in which nothing ran. */
  constructor(readonly blank: TabReport[]) {
    this.passes = blank.map((tab) => casesIn([tab]).map(() => 0));
  }

  /** `report` is the staff view. `whole` is the mark where a part of it is given by hand, which the score leaves out. */
  add(student: LinkedStudent, report: Report, adjustedPoints?: number, whole?: Mark): void {
    const { status, score, tabs } = report;
    this.rows.push({
      student,
      status,
      score: whole
        ? { earned: whole.earned ?? 0, possible: whole.possible }
        : { ...score, earned: adjustedPoints ?? score.earned },
      isWaiting: whole?.status === "waiting" || undefined,
      earnedBeforeAdjustment: adjustedPoints === undefined ? undefined : score.earned,
    });
    for (const [tabIndex, counts] of this.passes.entries()) {
      let index = 0;
      for (const { cases } of tabs[tabIndex]?.contexts ?? [])
        for (const testCase of cases) {
          if (testCase.status === "correct" && index < counts.length) counts[index]!++;
          index++;
        }
    }
    for (const mistake of mistakesOf(report)) this.groups.join(student, mistake);
  }

  /** The same as `add`, for a report that `isFlawless`. */
  addFlawless(student: LinkedStudent, score: Points): void {
    this.rows.push({ student, status: "correct", score });
    for (const counts of this.passes) for (const index of counts.keys()) counts[index]!++;
  }

  largestGroups(): Group[] {
    return this.groups.largestFirst();
  }
}

/** It passes every case, and puts its student in no group. */
export function isFlawless(report: Report): boolean {
  return (
    report.status === "correct" &&
    report.tabs.every(({ contexts }) =>
      contexts.every(({ cases }) => cases.every(({ status }) => status === "correct")),
    ) &&
    mistakesOf(report).length === 0
  );
}

/** A fault of the judge is no mark, but the teacher may give one. */
export function hasMark({ status, earnedBeforeAdjustment, isWaiting }: OverviewRow): boolean {
  if (isWaiting) return false;
  return status !== "internal error" || earnedBeforeAdjustment !== undefined;
}

/** From 0 to 1. An exercise without points is all or nothing. */
export function shareOf({ score, status }: OverviewRow): number {
  if (score.possible <= 0) return Number(status === "correct");
  return Math.min(Math.max(score.earned / score.possible, 0), 1);
}

export function percentageOf(row: OverviewRow): number {
  const { earned, possible } = row.score;
  return possible > 0 ? percentage(earned, possible, 1) : 100 * shareOf(row);
}

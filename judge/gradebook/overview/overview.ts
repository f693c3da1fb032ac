import { percentage } from "../../report/percentage.ts";
import { casesIn } from "../../report/report.ts";
import type { Points, Report, TabReport } from "../../report/schema.ts";
import type { Status } from "../../report/status.ts";
import type { Mark } from "../marks.ts";
import { type Group, Groups, type LinkedStudent } from "./groups.ts";
import { type Mistake, mistakesOf } from "./mistakes.ts";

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

/** All that an overview takes from a report. */
export interface ReportExtract extends Pick<Report, "status" | "score"> {
  /** For each tab and case. */
  passed: boolean[][];
  mistakes: Mistake[];
}

/** `report` is the staff view. */
export function extractOf(report: Report): ReportExtract {
  const passed = report.tabs.map((tab) => casesIn([tab]).map(({ status }) => status === "correct"));
  return { status: report.status, score: report.score, passed, mistakes: mistakesOf(report) };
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

  /** `whole` is the mark where a part of it is given by hand, which the score leaves out. */
  add(student: LinkedStudent, extract: ReportExtract, adjustedPoints?: number, whole?: Mark): void {
    const { status, score, passed, mistakes } = extract;
    this.rows.push({
      student,
      status,
      score: whole
        ? { earned: whole.earned ?? 0, possible: whole.possible }
        : { ...score, earned: adjustedPoints ?? score.earned },
      isWaiting: whole?.status === "waiting" || undefined,
      earnedBeforeAdjustment: adjustedPoints === undefined ? undefined : score.earned,
    });
    this.passes.forEach((counts, tab) => {
      for (let index = 0; index < counts.length; index++) if (passed[tab]?.[index]) counts[index]!++;
    });
    for (const mistake of mistakes) this.groups.join(student, mistake);
  }

  largestGroups(): Group[] {
    return this.groups.largestFirst();
  }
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

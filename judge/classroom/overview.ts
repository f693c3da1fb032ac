import { messageTraits } from "../report/codes.ts";
import { causeOf, failedChecks } from "../report/digest.ts";
import { percentage } from "../report/percentage.ts";
import { casesIn, isShown, scoreOf } from "../report/report.ts";
import type { Points, Report, ShownCase, TabReport } from "../report/schema.ts";
import type { Status } from "../report/status.ts";
import { digestOf } from "./fingerprint.ts";
import type { Student } from "./roster.ts";

/** Keeps memory flat in a class where every wrong answer is new. Rare groups make way. */
const MAX_GROUPS = 2000;

export interface Row {
  student: Student;
  status: Status;
  score: Points;
  earnedPerTab: number[];
}

/** Students who went wrong in the same way. */
export interface Group {
  /** The tab's name; undefined for what concerns a whole submission. */
  tab?: string;
  /** The hint or message that they share; undefined when they share a wrong answer. */
  cause?: string;
  example?: ShownCase;
  students: Student[];
}

/** What the teacher's page and the grades need, gathered one report at a time. */
export class Overview {
  readonly rows: Row[] = [];
  /** For each tab and case, how many students passed it. */
  readonly passes: number[][];
  private readonly groups = new Map<string, Group>();

  /** `blank` is the plan as a report in which nothing ran. */
  constructor(readonly blank: TabReport[]) {
    this.passes = blank.map((tab) => casesIn([tab]).map(() => 0));
  }

  add(student: Student, { status, score, tabs, messages, annotations }: Report): void {
    this.rows.push({ student, status, score, earnedPerTab: tabs.map((tab) => scoreOf([tab]).earned) });
    const wholes = messages
      .filter((message) => messageTraits(message).groupsStudents)
      .map(({ text }) => text);
    if (status === "compilation error" && wholes.length === 0) wholes.push(annotations[0]?.text ?? status);
    for (const cause of wholes) this.join(student, cause, { cause });
    tabs.forEach((tab, tabIndex) => {
      const cases = casesIn([tab]).filter(isShown);
      cases.forEach(
        (testCase, index) => (this.passes[tabIndex]![index]! += Number(testCase.status === "correct")),
      );
      // Only a tab's first failure counts: the others mostly follow from it.
      const index = cases.findIndex((own) => own.status !== "correct" && own.status !== "not run");
      const example = cases[index];
      if (!example) return;
      const cause = causeOf(example);
      const answer = failedChecks(example).map(({ expected, actual }) => [expected, actual]);
      const hint = example.hints.find(({ code, text }) => cause === code || cause === text)?.text;
      this.join(student, JSON.stringify([tabIndex, cause ?? [index, answer]]), {
        tab: tab.name,
        cause: hint ?? cause,
        example,
      });
    });
  }

  largestGroups(): Group[] {
    return [...this.groups.values()].sort((a, b) => b.students.length - a.students.length);
  }

  private join(student: Student, sameness: string, group: Omit<Group, "students">): void {
    const key = digestOf(sameness);
    if (!this.groups.has(key) && this.groups.size >= MAX_GROUPS) {
      const rarest = [...this.groups].sort(([, a], [, b]) => a.students.length - b.students.length);
      for (const [other] of rarest.slice(0, MAX_GROUPS / 2)) this.groups.delete(other);
    }
    if (!this.groups.has(key)) this.groups.set(key, { ...group, students: [] });
    this.groups.get(key)!.students.push(student);
  }
}

/** From 0 to 1. An exercise without points is all or nothing. */
export function shareOf({ score, status }: Row): number {
  return score.possible > 0 ? score.earned / score.possible : Number(status === "correct");
}

export function percentageOf(row: Row): number {
  const { earned, possible } = row.score;
  return possible > 0 ? percentage(earned, possible, 1) : 100 * shareOf(row);
}

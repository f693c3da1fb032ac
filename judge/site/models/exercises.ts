// An exercise in its place in a course.
import v8 from "node:v8";
import { tabsOf } from "../../engine/report/assemble.ts";
import { buildId } from "../../installation.ts";
import { MESSAGES } from "../../messages/catalogue.ts";
import type { Language } from "../../messages/language.ts";
import type { TabReport } from "../../report/schema.ts";
import type { Status } from "../../report/status.ts";
import type { FolderProblem } from "../catalogue/problem.ts";
import { bufferOf } from "../store/packing.ts";
import type { Database, ExerciseRow, ExerciseState } from "../store/tables.ts";
import { type MarkRules, rulesOf } from "./standing.ts";

export interface SiteExercise extends MarkRules {
  key: string;
  /** Its path, which addresses and the API use. */
  id: string;
  state: ExerciseState;
  /** What it will be worth after a regrade. */
  nextWorth: number;
  next: MarkRules;
  isReleased: boolean;
  extraMinutes: number;
  titles: Partial<Record<Language, string>>;
  version: string;
  hasStatement: boolean;
  /** False if it has been broken ever since this version of the judge was installed. */
  isGradable: boolean;
  problem?: FolderProblem;
  warnings: string[];
  referenceFault?: Status;
}

/** Makes the exercise worth what its plan says now. */
export function countingPlanOf(
  row: Pick<ExerciseRow, "plan_points" | "plan_items">,
): Pick<ExerciseRow, "counted_points" | "counted_items"> {
  return { counted_points: row.plan_points, counted_items: row.plan_items };
}

export function exerciseFromRow(row: ExerciseRow): SiteExercise {
  return {
    ...rulesOf(row),
    key: row.key,
    id: row.path,
    state: row.state,
    nextWorth: row.points ?? row.plan_points,
    next: rulesOf({ ...row, ...countingPlanOf(row) }),
    isReleased: row.released_at !== null,
    extraMinutes: row.extra_minutes,
    titles: JSON.parse(row.titles),
    version: row.version,
    hasStatement: row.student_stamp !== "",
    isGradable: row.build === buildId(),
    problem: row.problem === null ? undefined : JSON.parse(row.problem),
    warnings: JSON.parse(row.warnings),
    referenceFault: (row.reference_stamp === row.stamp && row.reference_fault) || undefined,
  };
}

export function titleOf({ id, titles }: SiteExercise, language: Language): string {
  return titles[language] ?? id;
}

export function hasOpened({ series: { opens = 0 } }: MarkRules): boolean {
  return opens <= Date.now();
}

export function exerciseRowsOf(database: Database, course: string): Promise<ExerciseRow[]> {
  return database
    .selectFrom("exercises")
    .selectAll()
    .where("course", "=", course)
    .orderBy("position")
    .orderBy("key")
    .execute();
}

export async function changeExercise(
  database: Database,
  key: string,
  changes: Partial<ExerciseRow>,
): Promise<void> {
  await database.updateTable("exercises").set(changes).where("key", "=", key).execute();
}

/** The stored plan, as a report in which nothing ran. */
export async function blankTabsOf(
  database: Database,
  { key, isGradable }: SiteExercise,
  language: Language,
): Promise<TabReport[]> {
  const row =
    isGradable &&
    (await database
      .selectFrom("exercise_contents")
      .select("content")
      .where("exercise", "=", key)
      .executeTakeFirst());
  return row
    ? tabsOf(v8.deserialize(bufferOf(row.content)).plan, undefined, undefined, MESSAGES[language])
    : [];
}

// Reads the marks of many students, without holding up other requests.
import type { Expression } from "kysely";
import { sql } from "kysely";
import type { Mark } from "../../gradebook/marks.ts";
import { chunksOf } from "../store/chunks.ts";
import type { Database, MarkRow } from "../store/tables.ts";
import type { MarkRules } from "./standing.ts";

/** So many students' marks are read at once. A sum needs no row for each, so it takes more. */
const CHUNK = { rows: 50, sums: 250 };

export type MarkSummary = Pick<
  MarkRow,
  "points" | "status" | "is_blank" | "is_adjusted" | "needs_marker" | "attempts"
>;

const keysOf = (items: { key: string }[]): string[] => items.map(({ key }) => key);

/** The `|| ''` keeps SQLite from looking up every pair of a student and an exercise, most of which have no row. */
function among(users: { key: string }[], exercises: { key: string }[]): Expression<boolean> {
  const own =
    exercises.length === 1
      ? sql`exercise = ${exercises[0]!.key}`
      : sql`exercise || '' in (${sql.join(["", ...keysOf(exercises)])})`;
  return sql`user_key in (${sql.join(keysOf(users))}) and ${own}`;
}

export function markIn(row: MarkSummary | undefined, { worth: possible }: MarkRules): Mark {
  if (!row) return { status: "not submitted", earned: 0, possible };
  const earned = row.is_blank ? undefined : (row.points ?? undefined);
  return {
    status: row.needs_marker ? "waiting" : row.status,
    earned,
    possible,
    isAdjusted: row.is_adjusted === 1,
  };
}

export function findMark(database: Database, user: string, exercise: string): Promise<MarkRow | undefined> {
  return database
    .selectFrom("marks")
    .selectAll()
    .where("user_key", "=", user)
    .where("exercise", "=", exercise)
    .executeTakeFirst();
}

/** By exercise. */
export async function marksOfOne(database: Database, user: string): Promise<Map<string, MarkRow>> {
  const rows = await database.selectFrom("marks").selectAll().where("user_key", "=", user).execute();
  return new Map(rows.map((row) => [row.exercise, row]));
}

/** For each of these students in turn, their row for each of these exercises. */
export async function* marksOfMany<Student extends { key: string }>(
  database: Database,
  students: Student[],
  exercises: { key: string }[],
): AsyncGenerator<[Student, (MarkSummary | undefined)[]]> {
  const columns = new Map(exercises.map(({ key }, index) => [key, index]));
  for await (const chunk of chunksOf(students, CHUNK.rows)) {
    const lines = new Map(
      chunk.map(({ key }) => [key, Array<MarkSummary | undefined>(exercises.length).fill(undefined)]),
    );
    const rows = await database
      .selectFrom("marks")
      .select([
        "user_key",
        "exercise",
        "points",
        "status",
        "is_blank",
        "is_adjusted",
        "needs_marker",
        "attempts",
      ])
      .where(among(chunk, exercises))
      .execute();
    for (const row of rows) lines.get(row.user_key)![columns.get(row.exercise)!] = row;
    for (const student of chunk) yield [student, lines.get(student.key)!];
  }
}

export interface MarkSums {
  points: number;
  tried: number;
  /** In time. */
  solved: number;
}

export type MarkCounts = Omit<MarkSums, "points">;

/** By student. One without any mark is missing. */
export async function sumsByStudent(
  database: Database,
  students: { key: string }[],
  exercises: { key: string }[],
): Promise<Map<string, MarkSums>> {
  const sums = new Map<string, MarkSums>();
  for await (const chunk of chunksOf(students, CHUNK.sums)) {
    const rows = await database
      .selectFrom("marks")
      .select([
        "user_key",
        sql<number>`coalesce(sum(points), 0)`.as("points"),
        sql<number>`count(*) filter (where attempts > 0)`.as("tried"),
        sql<number>`count(*) filter (where status = 'correct')`.as("solved"),
      ])
      .where(among(chunk, exercises))
      .groupBy("user_key")
      .execute();
    for (const row of rows) sums.set(row.user_key, row);
  }
  return sums;
}

/** No exercise's key holds this, nor does one start or end with a slash. */
const BETWEEN_KEYS = "//";

/** By exercise. The database lists keys and we count them, since its own grouping would sort every mark. */
export async function countsByExercise(
  database: Database,
  students: { key: string }[],
  exercises: { key: string }[],
): Promise<Map<string, MarkCounts>> {
  const counts = new Map(exercises.map(({ key }) => [key, { tried: 0, solved: 0 }]));
  const listed = sql`string_agg(exercise, ${sql.lit(BETWEEN_KEYS)})`;
  for await (const chunk of chunksOf(students, CHUNK.sums)) {
    const lists = await database
      .selectFrom("marks")
      .select([
        sql<string | null>`${listed} filter (where status = 'correct')`.as("solved"),
        sql<string | null>`${listed} filter (where status != 'correct' and attempts > 0)`.as("unsolved"),
      ])
      .where("user_key", "in", keysOf(chunk))
      .executeTakeFirstOrThrow();
    for (const kind of ["solved", "unsolved"] as const)
      for (const key of lists[kind]?.split(BETWEEN_KEYS) ?? []) {
        const own = counts.get(key);
        if (own) own.tried++;
        if (own && kind === "solved") own.solved++;
      }
  }
  return counts;
}

/** Staff try out their own exercises, which makes no work. A student who was removed may come back. */
export const IS_STUDENT_WORK: Expression<boolean> = sql`not exists (
  select 1 from memberships where memberships.user_key = work.user_key and memberships.course = exercises.course and role != 'student'
)`;

/** Those of a course's exercises on which a student has an attempt, or with `any` also a mark by hand. */
export async function exercisesWithWork(
  database: Database,
  course: string,
  kind: "attempts" | "any",
): Promise<Set<string>> {
  const work = sql<boolean>`exists (
    select 1 from marks as work where work.exercise = exercises.key
    and (work.attempts > 0 or work.is_adjusted > ${kind === "any" ? 0 : 1}) and ${IS_STUDENT_WORK}
  )`;
  return new Set(
    keysOf(
      await database.selectFrom("exercises").select("key").where("course", "=", course).where(work).execute(),
    ),
  );
}

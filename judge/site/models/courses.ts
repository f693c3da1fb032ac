import { sql } from "kysely";
import { groupsOf } from "../../collections.ts";
import type { FolderProblem } from "../catalogue/problem.ts";
import { HttpError } from "../http-error.ts";
import { lockCourse } from "../store/locks.ts";
import { newId } from "../store/packing.ts";
import type { CourseRow, Database } from "../store/tables.ts";
import { type SiteExercise, exerciseFromRow, exerciseRowsOf } from "./exercises.ts";
import type { SiteSeries } from "./series-rules.ts";

/** A course as the record has it. It is replaced, and never changed. */
export interface SiteCourse {
  key: string;
  id: string;
  title: string;
  timezone: string;
  revision: number;
  /** A new edition has taken its place. */
  isArchived: boolean;
  proposedId?: string;
  /** Why the folder is not taken. */
  problem?: FolderProblem;
  warnings: string[];
  /** Those that have a column of marks: the listed ones in their order, and then those that have left. */
  exercises: SiteExercise[];
  /** Those that have work and do not count. */
  retired: SiteExercise[];
}

/** An exercise that has left gives way to one that has its path now. */
function withOwnIds(exercises: SiteExercise[]): SiteExercise[] {
  const taken = new Set<string>();
  return exercises.map((exercise) => {
    let { id } = exercise;
    for (let count = 1; taken.has(id); count++) id = `${exercise.id} (left${count > 1 ? ` ${count}` : ""})`;
    taken.add(id);
    return { ...exercise, id };
  });
}

export async function loadCourse(database: Database, row: CourseRow): Promise<SiteCourse> {
  const rows = await exerciseRowsOf(database, row.key);
  const states = ["listed", "left", "unlisted", "retired"];
  const all = withOwnIds(
    states.flatMap((state) => rows.filter((own) => own.state === state)).map(exerciseFromRow),
  );
  const counts = ({ state }: SiteExercise): boolean => state === "listed" || state === "left";
  const { key, id, title, timezone, revision } = row;
  return {
    key,
    id,
    title,
    timezone,
    revision,
    isArchived: row.next_edition !== null,
    proposedId: row.proposed_id ?? undefined,
    problem: row.problem === null ? undefined : JSON.parse(row.problem),
    warnings: JSON.parse(row.warnings),
    exercises: all.filter(counts),
    retired: all.filter((own) => !counts(own)),
  };
}

export function courseRows(database: Database): Promise<CourseRow[]> {
  return database.selectFrom("courses").selectAll().orderBy("id", "desc").execute();
}

/** In the course's order, each with its exercises. */
export function seriesOf(exercises: SiteExercise[]): { series: SiteSeries; exercises: SiteExercise[] }[] {
  return groupsOf(
    exercises.filter(({ state }) => state === "listed"),
    ({ series }) => series.number,
  ).map((own) => ({ series: own[0]!.series, exercises: own }));
}

export async function setCourse(database: Database, key: string, changes: Partial<CourseRow>): Promise<void> {
  await database
    .updateTable("courses")
    .set((row) => ({ ...changes, revision: row("revision", "+", 1) }))
    .where("key", "=", key)
    .execute();
}

/** Every change to a course or its exercises goes through here, so that they take turns and all sites notice. */
export function changeCourse<T>(
  database: Database,
  key: string,
  change: (transaction: Database, row: CourseRow) => Promise<T>,
): Promise<T> {
  return database.transaction().execute(async (transaction) => {
    const result = await change(transaction, await lockCourse(transaction, key));
    await setCourse(transaction, key, {});
    return result;
  });
}

/** The first course of a site also gets the users that were made before it. */
export async function addCourse(
  transaction: Database,
  given: Pick<CourseRow, "id" | "folder"> & Partial<CourseRow>,
): Promise<string> {
  const [key, isFirst] = [newId(), (await courseRows(transaction)).length === 0];
  await transaction
    .insertInto("courses")
    .values({
      has_own_id: 0,
      has_file: 0,
      position: null,
      title: given.id,
      timezone: "UTC",
      ...given,
      key,
      join_hash: null,
      next_edition: null,
      proposed_id: null,
      problem: null,
      warnings: "[]",
      revision: 0,
    })
    .execute();
  await sql`insert into memberships (course, user_key, role)
    select ${key}, key, case teaches_all when 1 then 'teacher' else 'student' end from users where teaches_all >= ${isFirst ? 0 : 1}
  `.execute(transaction);
  return key;
}

/** What a teacher says that the new id in `course.yaml` means. */
export function acceptCourseId(
  database: Database,
  key: string,
  id: string,
  meaning: "same" | "edition",
): Promise<void> {
  return changeCourse(database, key, async (transaction, row) => {
    if (row.proposed_id !== id) throw new HttpError(409, (words) => words.noSuchChoice);
    if (meaning === "same") return setCourse(transaction, key, { id, proposed_id: null });
    const next = await addCourse(transaction, { ...row, id });
    await sql`insert into memberships (course, user_key, role, groups)
      select ${next}, user_key, role, groups from memberships where course = ${key} and role != 'student'
      on conflict do nothing`.execute(transaction);
    await setCourse(transaction, key, {
      next_edition: next,
      proposed_id: null,
      join_hash: null,
      position: null,
      warnings: "[]",
    });
  });
}

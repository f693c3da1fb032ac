// A person's role and groups in a course.
import { setImmediate as nextTurn } from "node:timers/promises";
import { firstOfEach, groupBy } from "../../collections.ts";
import { HttpError } from "../http-error.ts";
import type { CourseRole, Database, User } from "../store/tables.ts";
import { changeUser, fitName, loginOf } from "./users.ts";

export const COURSE_ROLES = ["student", "assistant", "teacher"] as const satisfies CourseRole[];
const MAX_GROUPS = 50;
/** Typing is noted this often at most. */
const ACTIVE_MILLISECONDS = 60_000;

export interface Membership {
  course: string;
  role: CourseRole;
  groups: string[];
  active_at: number | null;
}

export interface Member
  extends Pick<User, "key" | "id" | "name" | "email" | "joined" | "seen_at">, Omit<Membership, "course"> {
  /** For a list, in which namesakes have their id added. */
  label: string;
}

const MEMBER = ["key", "id", "name", "email", "joined", "seen_at", "role", "groups", "active_at"] as const;

export const withGroups = <Row extends { groups: string }>(
  row: Row,
): Omit<Row, "groups"> & { groups: string[] } => ({ ...row, groups: JSON.parse(row.groups) });

export function fitGroups(groups: string[]): string[] {
  if (groups.length > MAX_GROUPS) throw new HttpError(400, (words) => words.badField("groups"));
  return firstOfEach(groups.filter((own) => own.trim()).map(fitName), loginOf);
}

export function sharesGroup(first: string[], second: string[]): boolean {
  return first.some((own) => second.some((other) => own === other || loginOf(own) === loginOf(other)));
}

export async function membershipsOf(database: Database, user: string): Promise<Membership[]> {
  return (
    await database
      .selectFrom("memberships")
      .select(["course", "role", "groups", "active_at"])
      .where("user_key", "=", user)
      .execute()
  ).map(withGroups);
}

export async function membersOf(database: Database, course: string): Promise<Member[]> {
  const rows = await database
    .selectFrom("memberships")
    .innerJoin("users", "key", "user_key")
    .select(MEMBER)
    .where("course", "=", course)
    .execute();
  await nextTurn();
  const namesakes = groupBy(rows, ({ name }) => name.toLowerCase());
  return rows.map((row) => ({
    ...withGroups(row),
    label: namesakes.get(row.name.toLowerCase())!.length > 1 ? `${row.name} (${row.id})` : row.name,
  }));
}

export async function findMember(
  database: Database,
  course: string,
  by: "key" | "login",
  value: string,
): Promise<Member | undefined> {
  const row = await database
    .selectFrom("memberships")
    .innerJoin("users", "key", "user_key")
    .select(MEMBER)
    .where("course", "=", course)
    .where(by, "=", value)
    .executeTakeFirst();
  return row && { ...withGroups(row), label: row.name };
}

/** Call it with the course locked, after the change, so that two teachers cannot remove each other at once. */
async function needTeacher(transaction: Database, course: string): Promise<void> {
  const teacher = await transaction
    .selectFrom("memberships")
    .select("user_key")
    .where("course", "=", course)
    .where("role", "=", "teacher")
    .limit(1)
    .executeTakeFirst();
  if (!teacher) throw new HttpError(409, (words) => words.lastTeacher);
}

async function stopTeaching(transaction: Database, course: string, user: string): Promise<void> {
  await needTeacher(transaction, course);
  await changeUser(transaction, { key: user }, { teaches_all: 0 });
}

/** Call it with the course locked. Without `groups`, they keep theirs. */
export async function setMembership(
  transaction: Database,
  course: string,
  user: string,
  { role, groups }: { role: CourseRole; groups?: string[] },
): Promise<void> {
  const before = (await membershipsOf(transaction, user)).find((own) => own.course === course);
  const values = { role, groups: JSON.stringify(groups ? fitGroups(groups) : (before?.groups ?? [])) };
  await transaction
    .insertInto("memberships")
    .values({ course, user_key: user, active_at: null, ...values })
    .onConflict((old) => old.columns(["user_key", "course"]).doUpdateSet(values))
    .execute();
  if (before?.role === "teacher" && role !== "teacher") await stopTeaching(transaction, course, user);
}

/** Call it with the course locked. Their work stays, and counts again if they come back. */
export async function removeMembership(transaction: Database, course: string, user: string): Promise<void> {
  const [removed] = await transaction
    .deleteFrom("memberships")
    .where("course", "=", course)
    .where("user_key", "=", user)
    .returning("role")
    .execute();
  if (removed?.role === "teacher") await stopTeaching(transaction, course, user);
}

export async function noteActivity(
  database: Database,
  user: string,
  { course, active_at: last }: Membership,
): Promise<void> {
  if (Date.now() - (last ?? 0) > ACTIVE_MILLISECONDS)
    await database
      .updateTable("memberships")
      .set({ active_at: Date.now() })
      .where("course", "=", course)
      .where("user_key", "=", user)
      .execute();
}

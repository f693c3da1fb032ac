// Adds one person to a course.
import { issue, issueLink, revokeAll } from "../auth/credentials.ts";
import { HttpError } from "../http-error.ts";
import { mayManageAccount } from "../policies/accounts.ts";
import { lockCourse } from "../store/locks.ts";
import type { CourseRole, Database, User } from "../store/tables.ts";
import { findMember, setMembership } from "./memberships.ts";
import { type NewUser, addUser, changeUser, findUser, fitName } from "./users.ts";

interface NewMember extends NewUser {
  /** Without it, a newcomer is a student and a member keeps their role. */
  role?: CourseRole;
  groups?: string[];
}

export async function findOrAddUser(transaction: Database, given: NewUser): Promise<User> {
  return (await addUser(transaction, given, { listed: 1 })) ?? (await findUser(transaction, given.id))!;
}

/** Anyone with a join link could have taken this id, so what they got in with must not open the staff's pages. */
export async function distrustOnPromotion(
  transaction: Database,
  user: User,
  mayManage: boolean,
): Promise<boolean> {
  if (!user.joined) return false;
  if (!mayManage) throw new HttpError(409, (words) => words.selfMadeElsewhere(user.id));
  await revokeAll(transaction, user);
  await changeUser(transaction, user, { joined: 0 });
  return true;
}

/** Call it with the course locked. Only a teacher who may manage their account changes that. */
export async function enrol(
  transaction: Database,
  course: string,
  teacher: User,
  given: NewMember,
): Promise<{ user: User; mayManage: boolean }> {
  const user = await findOrAddUser(transaction, given);
  const before = await findMember(transaction, course, "key", user.key);
  const mayManage = await mayManageAccount(transaction, teacher, user);
  const role = given.role ?? before?.role ?? "student";
  if (role !== "student" && (before?.role ?? "student") === "student")
    await distrustOnPromotion(transaction, user, mayManage);
  await setMembership(transaction, course, user.key, { role, groups: given.groups });
  if (!mayManage) return { user, mayManage };
  const changes = {
    name: given.name ? fitName(given.name) : user.name,
    email: given.email ? fitName(given.email) : user.email,
  };
  await changeUser(transaction, user, changes);
  return { user: { ...user, ...changes }, mayManage };
}

/** A new personal link, and one more token. */
export async function newAccess(
  transaction: Database,
  user: User,
  address: string,
): Promise<{ id: string; link: string; token: string }> {
  return {
    id: user.id,
    link: await issueLink(transaction, user, address),
    token: await issue(transaction, user, "token"),
  };
}

export function inCourse<T>(
  database: Database,
  course: string,
  change: (transaction: Database) => Promise<T>,
): Promise<T> {
  return database
    .transaction()
    .execute(async (transaction) => (await lockCourse(transaction, course), change(transaction)));
}

// The ways in that take a password.
import { HttpError } from "../http-error.ts";
import { type SiteCourse, courseRows, setCourse } from "../models/courses.ts";
import { inCourse } from "../models/enrolment.ts";
import { findMember, setMembership } from "../models/memberships.ts";
import { type NewUser, addUser, changeUser, findUser, loginOf } from "../models/users.ts";
import type { Site } from "../site.ts";
import type { Database, User } from "../store/tables.ts";
import { hashOf, newSecret, revokeAll } from "./credentials.ts";
import { hashPassword, isPassword } from "./passwords.ts";
import { countTry } from "./rate-limit.ts";

/** A whole school can share one address, and a classmate elsewhere must not lock someone out with ease. */
const MOST_TRIES = { accountAtAddress: 10, account: 50, address: 500, joins: 1000 };

export async function checkPassword(
  database: Database,
  id: string,
  password: string,
  address: string,
): Promise<User> {
  const login = loginOf(id);
  const takeBack = await countTry(database, [
    { of: `account ${login} at ${address}`, most: MOST_TRIES.accountAtAddress },
    { of: `account ${login}`, most: MOST_TRIES.account },
    { of: `address ${address}`, most: MOST_TRIES.address },
  ]);
  const user = await findUser(database, id);
  if (!(await isPassword(password, user?.password))) throw new HttpError(403, (words) => words.wrongPassword);
  await takeBack();
  return user!;
}

/** Also ends their sessions and their personal link, which may be in the history of a shared computer. */
export async function setPassword(database: Database, user: User, password: string): Promise<void> {
  const hash = await hashPassword(password);
  await database.transaction().execute(async (transaction) => {
    await revokeAll(transaction, user);
    await changeUser(transaction, user, { password: hash });
  });
}

/** Without the site's `address`, it closes the link. */
export async function setJoinLink(
  database: Database,
  course: string,
  address: string | undefined,
): Promise<string | undefined> {
  const secret = address && newSecret();
  await setCourse(database, course, { join_hash: secret ? hashOf(secret) : null });
  return secret && `${address}/join/${secret}`;
}

export async function courseToJoin({ database, catalogue }: Site, secret: string): Promise<SiteCourse> {
  const row = (await courseRows(database)).find(({ join_hash: hash }) => hash === hashOf(secret));
  const course = catalogue.courses.find(({ key }) => key === row?.key);
  if (!course) throw new HttpError(404, (words) => words.joinClosed);
  return course;
}

/** Someone who is in the course already keeps their role. */
export function joinAs(database: Database, course: string, { key }: User): Promise<void> {
  return inCourse(database, course, async (transaction) => {
    if (!(await findMember(transaction, course, "key", key)))
      await setMembership(transaction, course, key, { role: "student" });
  });
}

export async function joinAsNewcomer(
  database: Database,
  course: string,
  given: NewUser & { password: string },
  address: string,
): Promise<User> {
  await countTry(database, [{ of: `join ${address}`, most: MOST_TRIES.joins }]);
  const password = await hashPassword(given.password);
  return inCourse(database, course, async (transaction) => {
    const user = await addUser(transaction, given, { joined: 1, password });
    if (!user) throw new HttpError(409, (words) => words.idTaken);
    await setMembership(transaction, course, user.key, { role: "student" });
    return user;
  });
}

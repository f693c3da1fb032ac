// Correcting, merging and deleting accounts.
import { HttpError } from "../http-error.ts";
import { lockCourse } from "../store/locks.ts";
import type { Database, User } from "../store/tables.ts";
import { marksOfOne } from "./class-marks.ts";
import { distrustOnPromotion } from "./enrolment.ts";
import {
  addIdentifiers,
  allIdentifiers,
  identifierKey,
  identifiersOf,
  identifiersOn,
  removeIdentifiers,
} from "./identifiers.ts";
import type { Author } from "./mark-entries.ts";
import { lockMarks, recordMarks } from "./marks.ts";
import { membershipsOf, removeMembership, setMembership } from "./memberships.ts";
import { mergeWork } from "./merge-work.ts";
import { changeUser, findUser, fitName, loginOf } from "./users.ts";

interface Correction {
  id: string;
  name: string;
  email: string;
  /** The `identifierKey` of each that is not theirs. */
  wrong: string[];
}

/** What is corrected no longer finds them on a class list. */
export function correctAccount(
  database: Database,
  user: User,
  { id, name, email, wrong }: Correction,
): Promise<void> {
  const changes = {
    id: fitName(id),
    login: loginOf(id),
    name: fitName(name),
    email: email.trim() ? fitName(email) : null,
  };
  return database.transaction().execute(async (transaction) => {
    const holder = await findUser(transaction, id);
    if (holder && holder.key !== user.key) throw new HttpError(409, (words) => words.idOfAnother);
    await changeUser(transaction, user, {
      ...changes,
      listed: changes.login === user.login ? user.listed : 1,
    });
    const kept = identifiersOn(changes).map(identifierKey);
    const dropped = [
      ...wrong,
      ...identifiersOn(user)
        .map(identifierKey)
        .filter((key) => !kept.includes(key)),
    ];
    await removeIdentifiers(transaction, user.key, (own) => dropped.includes(identifierKey(own)));
  });
}

async function lockCoursesOf(transaction: Database, users: User[]): Promise<void> {
  const rows = await transaction
    .selectFrom("memberships")
    .select("course")
    .distinct()
    .where(
      "user_key",
      "in",
      users.map(({ key }) => key),
    )
    .orderBy("course")
    .execute();
  for (const { course } of rows) await lockCourse(transaction, course);
}

export function deleteAccount(database: Database, user: User): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    await lockCoursesOf(transaction, [user]);
    for (const { course } of await membershipsOf(transaction, user.key))
      await removeMembership(transaction, course, user.key);
    await transaction.deleteFrom("users").where("key", "=", user.key).execute();
  });
}

/** In a course that both are in, `into` keeps its role. Resolves to whether both are students everywhere. */
async function mergeMemberships(transaction: Database, from: User, into: User): Promise<boolean> {
  const [moving, staying] = [
    await membershipsOf(transaction, from.key),
    await membershipsOf(transaction, into.key),
  ];
  for (const { course, role, groups } of moving) {
    const kept = staying.find((own) => own.course === course);
    if (kept && kept.role !== role) throw new HttpError(409, (words) => words.otherRoles);
    if (!kept && role !== "student") await distrustOnPromotion(transaction, into, true);
    await setMembership(transaction, course, into.key, {
      role,
      groups: [...(kept?.groups ?? []), ...groups],
    });
  }
  return [...moving, ...staying].every(({ role }) => role === "student");
}

/** `from` ends. Its work, courses and identifiers become those of `into`, and for a student its ways in too. */
export function mergeAccounts(database: Database, from: User, into: User, author: Author): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    await lockCoursesOf(transaction, [from, into]);
    const areStudents = await mergeMemberships(transaction, from, into);
    const marked = async (): Promise<string[]> => [...(await marksOfOne(transaction, from.key)).keys()];
    await lockMarks(transaction, from.key, await marked());
    // They may have handed in more, until the lock was there.
    const exercises = await lockMarks(transaction, into.key, await marked());
    await mergeWork(transaction, "user_key", from.key, into.key);
    for (const exercise of exercises)
      await recordMarks(transaction, exercise, [into.key], {
        reason: { kind: "merge", from: from.id },
        author,
      });
    for (const table of ["comments", "mark_entries", "regrades"] as const)
      await transaction.updateTable(table).set({ author: into.key }).where("author", "=", from.key).execute();
    const identifiers = allIdentifiers(from, await identifiersOf(transaction, from.key));
    await addIdentifiers(
      transaction,
      identifiers.map((own) => ({ ...own, user_key: into.key })),
    );
    if (areStudents)
      await transaction
        .updateTable("credentials")
        .set({ user_key: into.key })
        .where("user_key", "=", from.key)
        .execute();
    await transaction.deleteFrom("users").where("key", "=", from.key).execute();
    const tied = into.school_subject === null && areStudents ? from : into;
    await changeUser(transaction, into, {
      email: into.email ?? from.email,
      name: into.name === into.id && from.name !== from.id ? from.name : into.name,
      listed: into.listed || from.listed,
      seen_at: into.seen_at ?? from.seen_at,
      school_provider: tied.school_provider,
      school_subject: tied.school_subject,
      ...(areStudents && { password: into.password ?? from.password }),
    });
  });
}

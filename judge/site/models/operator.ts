// The users that whoever runs the site makes, who needs no account for that.
import { issueLink, revokeAll } from "../auth/credentials.ts";
import type { CourseRow, Database, User } from "../store/tables.ts";
import { type SiteCourse, courseRows } from "./courses.ts";
import { findOrAddUser } from "./enrolment.ts";
import { membershipsOf, setMembership } from "./memberships.ts";
import { type NewUser, addUser, changeUser, fitName, loginOf } from "./users.ts";

export const FIRST_TEACHER = { id: "teacher", name: "Teacher" };

export async function hasStaff(database: Database): Promise<boolean> {
  const staff = database.selectFrom("memberships").select("user_key").where("role", "!=", "student");
  return (
    (
      await database
        .selectFrom("users")
        .select("key")
        .where((row) => row.or([row("teaches_all", "=", 1), row("key", "in", staff)]))
        .limit(1)
        .execute()
    ).length > 0
  );
}

/** Creates or finds a user. Without `course`, staff teach every course, and a student with none joins the first. */
export async function enrolByOperator(
  transaction: Database,
  given: NewUser,
  isStaff: boolean,
  course?: CourseRow,
): Promise<User> {
  // This id names nobody, so a school account that happens to have it must not get in as the teacher.
  if (loginOf(given.id) === FIRST_TEACHER.id) await addUser(transaction, given, { listed: 0 });
  const user = await findOrAddUser(transaction, given);
  if (given.name) await changeUser(transaction, user, { name: fitName(given.name) });
  const [memberships, all] = [await membershipsOf(transaction, user.key), await courseRows(transaction)];
  if (isStaff) {
    // Whoever got in as this student must not open the staff's pages.
    if (!user.teaches_all && memberships.every(({ role }) => role === "student"))
      await revokeAll(transaction, user);
    await changeUser(transaction, user, { joined: 0, teaches_all: course ? user.teaches_all : 1 });
    for (const { key } of course ? [course] : all)
      await setMembership(transaction, key, user.key, { role: "teacher" });
    return user;
  }
  const wanted =
    course ??
    (memberships.length === 0 ? all.find(({ position, id }) => position === 0 || id === "") : undefined);
  if (wanted && !memberships.some((own) => own.course === wanted.key))
    await setMembership(transaction, wanted.key, user.key, { role: "student" });
  return user;
}

/** For as long as no teacher has signed in. A site without staff gets its first teacher here. */
export function firstTeacherLink(database: Database, address: string): Promise<string | undefined> {
  return database.transaction().execute(async (transaction) => {
    if (!(await hasStaff(transaction))) await enrolByOperator(transaction, FIRST_TEACHER, true);
    const teachers = await transaction
      .selectFrom("memberships")
      .innerJoin("users", "key", "user_key")
      .select(["key", "login", "seen_at"])
      .where("role", "=", "teacher")
      .execute();
    const first = teachers.find(({ login }) => login === FIRST_TEACHER.id);
    return first && teachers.every(({ seen_at: seen }) => seen === null)
      ? issueLink(transaction, first, address)
      : undefined;
  });
}

export async function coursesWithoutTeacher(
  database: Database,
  courses: SiteCourse[],
): Promise<SiteCourse[]> {
  const taught = await database
    .selectFrom("memberships")
    .select("course")
    .distinct()
    .where("role", "=", "teacher")
    .execute();
  return courses.filter(({ key }) => !taught.some(({ course }) => course === key));
}

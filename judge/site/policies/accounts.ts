import { sql } from "kysely";
import type { Database, User } from "../store/tables.ts";

/**
 * Whoever has a person's link or can change their address can act as them, in all their courses.
 * So that takes a teacher of each course that they are in or have marks in.
 */
export async function manageableAmong<Person extends Pick<User, "key">>(
  database: Database,
  teacher: User,
  people: Person[],
): Promise<Person[]> {
  if (teacher.teaches_all || people.length === 0) return people;
  const taught = database
    .selectFrom("memberships")
    .select("course")
    .where("user_key", "=", teacher.key)
    .where("role", "=", "teacher");
  const foreign = new Set<string>();
  for (let start = 0; start < people.length; start += 1000) {
    const keys = people.slice(start, start + 1000).map(({ key }) => key);
    const rows = await database
      .selectFrom("memberships")
      .select("user_key")
      .where("user_key", "in", keys)
      .where("course", "not in", taught)
      .union(
        database
          .selectFrom("marks")
          .select("user_key")
          .where("user_key", "in", keys)
          .where(
            sql`exercise || ''`,
            "in",
            database.selectFrom("exercises").select("key").where("course", "not in", taught),
          ),
      )
      // They will be in every course that the site gets.
      .union(
        database
          .selectFrom("users")
          .select("key as user_key")
          .where("key", "in", keys)
          .where("teaches_all", "=", 1),
      )
      .execute();
    for (const row of rows) foreign.add(row.user_key);
  }
  return people.filter(({ key }) => !foreign.has(key));
}

export async function mayManageAccount(
  database: Database,
  teacher: User,
  person: Pick<User, "key">,
): Promise<boolean> {
  return (await manageableAmong(database, teacher, [person])).length > 0;
}

import { sql } from "kysely";
import type { Database } from "../store/tables.ts";
import { type MarkBasis, type MarkRules, type Standing, standingOf } from "./standing.ts";

const ATTEMPT = [
  "user_key",
  "id",
  "number",
  "received_at",
  "status",
  "earned",
  "possible",
  "is_free",
  "kind",
] as const;

/** For each of these users, in their order. */
export async function basesOf(
  database: Database,
  exercise: string,
  users: string[],
  hasItems = true,
): Promise<Map<string, MarkBasis>> {
  const bases = new Map(users.map((user): [string, MarkBasis] => [user, { attempts: [] }]));
  const own = sql<boolean>`user_key in (${sql.join(users)}) and exercise = ${exercise}`;
  if (users.length === 0) return bases;
  // In the order of the index by user, so that the exercise's other attempts are never read.
  for (const row of await database
    .selectFrom("submissions")
    .select(ATTEMPT)
    .where(own)
    .orderBy("user_key")
    .orderBy("number")
    .execute())
    bases.get(row.user_key)!.attempts.push(row);
  for (const row of await database.selectFrom("adjustments").selectAll().where(own).execute())
    bases.get(row.user_key)!.adjustment = row;
  for (const row of await database.selectFrom("extensions").selectAll().where(own).execute())
    bases.get(row.user_key)!.extension = row;
  if (hasItems)
    for (const row of await database.selectFrom("rubric_marks").selectAll().where(own).execute())
      bases.get(row.user_key)!.rubric = { ...row, given: JSON.parse(row.given) };
  return bases;
}

export async function readStanding(
  database: Database,
  user: string,
  exercise: MarkRules & { key: string },
): Promise<Standing> {
  return standingOf(
    (await basesOf(database, exercise.key, [user], exercise.items.length > 0)).get(user)!,
    exercise,
  );
}

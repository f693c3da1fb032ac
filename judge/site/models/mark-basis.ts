import { type Expression, sql } from "kysely";
import { precompiled } from "../store/precompiled.ts";
import type { Database, MarkRow } from "../store/tables.ts";
import { type Attempt, type MarkBasis, type MarkRules, type Standing, standingOf } from "./standing.ts";

export type StoredMark = Pick<MarkRow, "points" | "possible" | "needs_marker" | "counted">;

const readBases = precompiled((database, { exercise, users }: { exercise: string; users: string[] }) => {
  const own = (table: string): Expression<boolean> =>
    sql`${sql.ref(`${table}.user_key`)} = users.key and ${sql.ref(`${table}.exercise`)} = ${exercise}`;
  return database
    .selectFrom("users")
    .leftJoin("submissions", (join) => join.on(own("submissions")))
    .leftJoin("adjustments", (join) => join.on(own("adjustments")))
    .leftJoin("extensions", (join) => join.on(own("extensions")))
    .leftJoin("rubric_marks", (join) => join.on(own("rubric_marks")))
    .leftJoin("marks", (join) => join.on(own("marks")))
    .select([
      "users.key",
      "submissions.id",
      "number",
      "received_at",
      "submissions.status",
      "earned",
      "submissions.possible",
      "is_free",
      "kind",
    ])
    .select([
      "adjustments.points",
      "adjustments.possible as worth",
      "reason",
      "deadline",
      "extensions.attempts",
      "minutes",
      "submission",
      "attempts_seen",
      "given",
    ])
    .select(["marks.points as stored_points", "marks.possible as stored_possible", "needs_marker", "counted"])
    .where("users.key", "in", users)
    .orderBy("number");
});

/** For each of these users, with the mark as it is stored. It is one query, since every hand-in and verdict needs it. */
export async function basesOf(
  database: Database,
  exercise: string,
  users: string[],
): Promise<Map<string, MarkBasis & { stored?: StoredMark }>> {
  const bases = new Map<string, MarkBasis & { stored?: StoredMark }>(
    users.map((user) => [user, { attempts: [] }]),
  );
  if (users.length === 0) return bases;
  const rows = await readBases(database, { exercise, users });
  for (const row of rows) {
    const basis = bases.get(row.key)!;
    const { id, number, received_at, status, earned, possible, is_free, kind } = row;
    if (id !== null)
      basis.attempts.push({ id, number, received_at, status, earned, possible, is_free, kind } as Attempt);
    const { stored_points: points, stored_possible: worth, counted, reason, deadline, submission } = row;
    if (worth !== null) basis.stored = { points, possible: worth, needs_marker: row.needs_marker!, counted };
    if (reason !== null) basis.adjustment = { points: row.points!, possible: row.worth!, reason };
    if (deadline !== null) basis.extension = { deadline, attempts: row.attempts!, minutes: row.minutes! };
    if (submission !== null)
      basis.rubric = { submission, attempts_seen: row.attempts_seen!, given: JSON.parse(row.given!) };
  }
  return bases;
}

export async function readStanding(
  database: Database,
  user: string,
  exercise: MarkRules & { key: string },
): Promise<Standing> {
  return standingOf((await basesOf(database, exercise.key, [user])).get(user)!, exercise);
}

// Reads everyone's attempts on one exercise.
import { type SelectQueryBuilder, sql } from "kysely";
import type { AttemptResult, Database, SubmissionRow, Tables } from "../store/tables.ts";

/** One that waits has no status, so it is left out too. */
function settledOn(database: Database, exercise: string): SelectQueryBuilder<Tables, "submissions", object> {
  return database
    .selectFrom("submissions")
    .where("exercise", "=", exercise)
    .where("status", "!=", "internal error");
}

export type SettledAttempt = AttemptResult & Pick<SubmissionRow, "id" | "user_key" | "number" | "grading">;

/** Of everyone, oldest first. */
export function settledAttemptsOn(database: Database, exercise: string): Promise<SettledAttempt[]> {
  return settledOn(database, exercise)
    .select(["id", "user_key", "number", "grading", "status", "earned", "possible"])
    .orderBy("number")
    .execute();
}

export interface TellingAttempt {
  id: string;
  grading: string;
  /** How large that grading is as it is stored. */
  bytes: number;
}

/** By user, their last correct attempt. Whoever has none is stuck on what they sent last. */
export async function tellingAttemptsOn(
  database: Database,
  exercise: string,
): Promise<Map<string, TellingAttempt>> {
  const place = sql`row_number() over (partition by user_key order by status = 'correct' desc, number desc)`;
  const ranked = settledOn(database, exercise).select(["user_key", "id", "grading", place.as("place")]);
  const rows = await database
    .selectFrom(ranked.as("ranked"))
    .innerJoin("gradings", "gradings.id", "grading")
    .select(["user_key", "ranked.id", "gradings.id as grading", sql<number>`length(content)`.as("bytes")])
    .where("place", "=", 1)
    .execute();
  return new Map(rows.map((row) => [row.user_key, row]));
}

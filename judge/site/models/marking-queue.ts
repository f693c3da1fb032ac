// Who is still to be marked, and who has each of them open.
import type { Database, MarkOwner } from "../store/tables.ts";
import type { Member } from "./memberships.ts";

/** After so long, a student whom another marker opened is free again. */
const CLAIM_MILLISECONDS = 10 * 60_000;

export interface MarkingProgress {
  /** Those with an attempt that counts. */
  handedIn: Member[];
  /** Points are still to be given, or a later attempt is to be looked at. */
  open: Member[];
}

export async function markingProgressOf(
  database: Database,
  exercise: string,
  students: Member[],
): Promise<MarkingProgress> {
  const rows = await database
    .selectFrom("marks")
    .select(["user_key", "needs_marker", "has_later"])
    .where("exercise", "=", exercise)
    .where("counted", "is not", null)
    .execute();
  const isOpen = new Map(rows.map((row) => [row.user_key, row.needs_marker + row.has_later > 0]));
  return {
    handedIn: students.filter(({ key }) => isOpen.has(key)),
    open: students.filter(({ key }) => isOpen.get(key)),
  };
}

/** The name of the other marker, by student. */
export async function claimsByOthers(
  database: Database,
  exercise: string,
  marker: string,
): Promise<Map<string, string>> {
  const rows = await database
    .selectFrom("marking_claims")
    .innerJoin("users", "users.key", "marker")
    .select(["user_key", "name"])
    .where("exercise", "=", exercise)
    .where("marker", "!=", marker)
    .where("opened_at", ">", Date.now() - CLAIM_MILLISECONDS)
    .execute();
  return new Map(rows.map((row) => [row.user_key, row.name]));
}

/** A marker has one student at a time. Resolves to false if another marker has this one. */
export function claimStudent(database: Database, owner: MarkOwner, marker: string): Promise<boolean> {
  const claim = { marker, opened_at: Date.now() };
  return database.transaction().execute(async (transaction) => {
    await transaction
      .deleteFrom("marking_claims")
      .where("marker", "=", marker)
      .where("exercise", "=", owner.exercise)
      .execute();
    const { numInsertedOrUpdatedRows: count } = await transaction
      .insertInto("marking_claims")
      .values({ ...owner, ...claim })
      .onConflict((old) =>
        old
          .columns(["user_key", "exercise"])
          .doUpdateSet(claim)
          .where("marking_claims.opened_at", "<=", Date.now() - CLAIM_MILLISECONDS),
      )
      .executeTakeFirst();
    return Boolean(count);
  });
}

/** The exercises on which a student handed in again after they were marked. */
export async function exercisesWithLaterWork(database: Database): Promise<Set<string>> {
  return new Set(
    (
      await database.selectFrom("marks").select("exercise").distinct().where("has_later", "=", 1).execute()
    ).map((row) => row.exercise),
  );
}

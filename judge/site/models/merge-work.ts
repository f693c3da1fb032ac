// Adds all the work of one exercise to another, or of one account to another.
import type { RawBuilder } from "kysely";
import { sql } from "kysely";
import type { Database, MarkOwner } from "../store/tables.ts";

type Column = keyof MarkOwner;

const ONE_PER_MARK = [
  "adjustments",
  "extensions",
  "rubric_marks",
  "mark_questions",
  "sittings",
  "marks",
] as const;

/** Numbers the rows of each mark again, in the order of time. */
function renumber(table: string, time: string, column: Column, into: string): RawBuilder<unknown> {
  return sql`update ${sql.table(table)} set number = ranked.place from (
    select id, row_number() over (partition by user_key, exercise order by ${sql.ref(time)}, number) as place
    from ${sql.table(table)} where ${sql.ref(column)} = ${into}
  ) as ranked where ranked.id = ${sql.ref(`${table}.id`)} and ranked.place != number`;
}

/**
 * Where both have a mark by hand or an extension, that of `into` stays. The history holds both.
 * The marks that it touches have no points until they are recorded again.
 */
export async function mergeWork(
  transaction: Database,
  column: Column,
  from: string,
  into: string,
): Promise<void> {
  const other: Column = column === "exercise" ? "user_key" : "exercise";
  await transaction
    .updateTable("marks")
    .set({ points: null })
    .where(column, "in", [from, into])
    .where(other, "in", transaction.selectFrom("marks").select(other).where(column, "=", from))
    .execute();
  for (const table of ONE_PER_MARK)
    await transaction
      .deleteFrom(table)
      .where(column, "=", from)
      .where(other, "in", transaction.selectFrom(table).select(other).where(column, "=", into))
      .execute();
  await transaction.deleteFrom("try_outs").where(column, "=", from).execute();
  for (const table of [...ONE_PER_MARK, "mark_entries", "submissions", "drafts"] as const)
    await transaction
      .updateTable(table)
      .set({ [column]: into })
      .where(column, "=", from)
      .execute();
  await renumber("submissions", "received_at", column, into).execute(transaction);
  await renumber("mark_entries", "made_at", column, into).execute(transaction);
}

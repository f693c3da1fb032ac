// Copies the embedded database's rows to PostgreSQL.
import { sql } from "kysely";
import { InputError } from "../../files/input-error.ts";
import { bufferOf } from "./packing.ts";
import type { Database, Tables } from "./tables.ts";

/** Each table comes after those that it refers to. The larger its rows, the fewer are copied at once. */
const ROWS_AT_ONCE: Record<Exclude<keyof Tables, "workers">, number> = {
  settings: 1000,
  users: 1000,
  credentials: 1000,
  tries: 1000,
  identifiers: 1000,
  courses: 100,
  memberships: 1000,
  exercises: 100,
  exercise_contents: 1,
  exercise_media: 1,
  submissions: 1000,
  sources: 10,
  gradings: 100,
  diagnosis_jobs: 1000,
  drafts: 100,
  comments: 1000,
  adjustments: 1000,
  extensions: 1000,
  marks: 1000,
  mark_entries: 1000,
  rubric_marks: 1000,
  marking_claims: 1000,
  mark_questions: 1000,
  sittings: 1000,
  regrades: 1000,
  regrade_items: 1000,
  try_outs: 100,
};

type Table = keyof typeof ROWS_AT_ONCE;
type Row = Record<string, unknown>;

const withBuffers = (row: Row): Row =>
  Object.fromEntries(
    Object.entries(row).map(([name, value]) => [
      name,
      value instanceof ArrayBuffer ? bufferOf(value) : value,
    ]),
  );

async function copyTable(table: Table, from: Database, to: Database): Promise<number> {
  for (let [last, count] = [0, 0]; ;) {
    const { rows } = await sql<Row & { rowid: number }>`
      select rowid, * from ${sql.table(table)} where rowid > ${last} order by rowid limit ${ROWS_AT_ONCE[table]}
    `.execute(from);
    if (rows.length === 0) return count;
    await to
      .insertInto(table)
      .values(rows.map(({ rowid: _rowid, ...row }) => withBuffers(row)))
      .execute();
    [last, count] = [rows.at(-1)!.rowid, count + rows.length];
  }
}

/** Call it in a transaction on each side. `name` is what messages call `to`. Gives each table's number of rows. */
export async function copyTables(from: Database, to: Database, name: string): Promise<Record<Table, number>> {
  const tables = Object.keys(ROWS_AT_ONCE) as Table[];
  for (const table of tables)
    if (
      await to
        .selectFrom(table)
        .select(sql`1`.as("one"))
        .limit(1)
        .executeTakeFirst()
    )
      throw new InputError({ file: name }, "this holds a site's data already. Give an empty database");
  const counts = {} as Record<Table, number>;
  for (const table of tables) counts[table] = await copyTable(table, from, to);
  return counts;
}

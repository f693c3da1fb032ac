import { type Kysely, type Migration, Migrator } from "kysely";
import { InputError } from "../../files/input-error.ts";
import { addCardComments } from "./card-comments-schema.ts";
import { createFirstSchema } from "./first-schema.ts";
import { addMarking } from "./marking-schema.ts";
import { addRecord } from "./record-schema.ts";
import type { Database } from "./tables.ts";

/** They run in the order of their names. Add one for every change, and never edit one that was released. */
function migrationsFor(bytes: "blob" | "bytea"): Record<string, Migration> {
  return {
    "001 first schema": { up: (database: Kysely<unknown>) => createFirstSchema(database, bytes) },
    "002 the record": { up: (database: Kysely<unknown>) => addRecord(database, bytes) },
    "003 marking": { up: addMarking },
    "004 card comments": { up: addCardComments },
  };
}

/** `name` is what messages call the database. */
export async function migrate(database: Database, name: string, bytes: "blob" | "bytea"): Promise<void> {
  const provider = { getMigrations: async () => migrationsFor(bytes) };
  const { error } = await new Migrator({ db: database, provider }).migrateToLatest();
  if (error instanceof Error && error.message.startsWith("corrupted migrations"))
    throw new InputError({ file: name }, "a later version of the judge wrote this data. Use that version");
  if (error) throw error;
}

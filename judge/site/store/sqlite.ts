import fs from "node:fs";
import path from "node:path";
import { Kysely, SqliteAdapter, SqliteDialect, sql } from "kysely";
import Sqlite from "libsql";
import { InputError, onUserPath } from "../../files/input-error.ts";
import { migrate } from "./migrate.ts";
import { SqliteConnection } from "./sqlite-connection.ts";
import type { Database } from "./tables.ts";

const FILE = "site.db";
const BUSY_MILLISECONDS = 10_000;
/** `full` keeps a commit through a power cut. `secure_delete` overwrites what a removed student left. */
const PRAGMAS =
  "pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on; pragma secure_delete = on; pragma cache_size = -16000";

/** SQLite can undo a half-done migration, though Kysely does not count on it. */
class Adapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** The data holds every student's work, so only its owner may read it. */
function privateFile(folder: string, name: string): string {
  const file = path.resolve(folder, name);
  onUserPath(folder, () => {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    fs.closeSync(fs.openSync(file, "a", 0o600));
  });
  return file;
}

export function hasData(folder: string): boolean {
  return fs.existsSync(path.join(folder, FILE));
}

export async function openSqlite(folder: string): Promise<Database> {
  const name = path.join(folder, FILE);
  const connection = new Sqlite(privateFile(folder, FILE), { timeout: BUSY_MILLISECONDS });
  try {
    connection.exec(PRAGMAS);
    const dialect = Object.assign(new SqliteDialect({ database: connection as never }), {
      createDriver: () => new SqliteConnection(connection),
      createAdapter: () => new Adapter(),
    });
    const database: Database = new Kysely({ dialect });
    await migrate(database, name, "blob");
    return database;
  } catch (error) {
    connection.close();
    throw error instanceof Sqlite.SqliteError
      ? new InputError({ file: name }, `the database does not open: ${error.message}`)
      : error;
  }
}

/** Keeps a second site off this folder. The system lifts the lock however the process ends. */
export function lockData(folder: string, refusal: string): () => void {
  const lock = new Sqlite(privateFile(folder, "serve.lock"));
  try {
    lock.exec("begin exclusive");
  } catch {
    lock.close();
    throw new InputError({ file: folder }, refusal);
  }
  return () => lock.close();
}

/** Writes the data as it is at one moment, to a folder that can itself be served. */
export async function backUp(database: Database, folder: string): Promise<void> {
  if (hasData(folder))
    throw new InputError({ file: folder }, "this holds a site's data already. Give a new folder");
  const unfinished = `${FILE}.unfinished`;
  onUserPath(folder, () => fs.rmSync(path.join(folder, unfinished), { force: true }));
  const file = privateFile(folder, unfinished);
  await sql`vacuum into ${file}`.execute(database).catch((error: Error) => {
    throw new InputError({ file: folder }, `the backup failed: ${error.message}`);
  });
  const descriptor = fs.openSync(file, "r+");
  fs.fsyncSync(descriptor);
  fs.closeSync(descriptor);
  fs.renameSync(file, path.join(folder, FILE));
}

/** Deleted rows stay in the log of writes until it is emptied. After that, `site.db` alone holds all the data. */
export async function emptyLog(database: Database): Promise<void> {
  await sql`pragma wal_checkpoint(truncate)`.execute(database);
}

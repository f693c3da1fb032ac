import { setTimeout as sleep } from "node:timers/promises";
import { Logger, runMigrations } from "graphile-worker";
import { Kysely, PostgresDialect, type PostgresPoolClient, sql } from "kysely";
import pg from "pg";
import { InputError } from "../../files/input-error.ts";
import { migrate } from "./migrate.ts";
import type { Database } from "./tables.ts";

const CONNECTIONS = 10;
/** A query waits this long for a database that is away, so that a restart passes unnoticed. */
const PATIENCE_MILLISECONDS = 15_000;
const RETRY_MILLISECONDS = 250;
/** A query with a long list has many forms, and gains little. */
const MAX_PREPARED = { values: 20, statements: 500 };
/** PgBouncer refuses these as start-up parameters. */
const SESSION_SETTINGS = [
  // A process that freezes must not keep its rows locked.
  "set idle_in_transaction_session_timeout = 20000",
  // Our queries go by key, whatever the values. By default each is planned five times over on every connection.
  "set plan_cache_mode = force_generic_plan",
];
/** Any number that all processes agree on. */
const MIGRATION_LOCK = 7_106_917;
/** graphile-worker's own messages repeat what its events tell us. */
export const QUEUE_OPTIONS = { schema: "graphile_worker", logger: new Logger(() => () => {}) };

export interface Postgres {
  database: Database;
  pool: pg.Pool;
}

/** The address without its user, password and parameters, for messages. */
export function nameOf(url: string): string {
  const [, place] = /^postgres(?:ql)?:\/\/(?:[^?]*@)?([^?@]*)(?:\?|$)/.exec(url) ?? [];
  if (place === undefined)
    throw new InputError({ file: "--database" }, "give an address such as postgres://user@host/name");
  return `postgres://${place}`;
}

function poolFor(url: string): pg.Pool {
  const types = new pg.TypeOverrides();
  // Times and counts are far below 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "judge",
    types,
    max: CONNECTIONS,
    connectionTimeoutMillis: PATIENCE_MILLISECONDS,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  });
  // A broken connection fails the query that uses it, and leaves the pool.
  const ignore = (): void => {};
  return pool.on("error", ignore).on("connect", (client) => {
    client.on("error", ignore).query(SESSION_SETTINGS.join(";")).catch(ignore);
  });
}

async function connectPatiently(pool: pg.Pool): Promise<pg.PoolClient> {
  for (const end = Date.now() + PATIENCE_MILLISECONDS; ; await sleep(RETRY_MILLISECONDS)) {
    try {
      return await pool.connect();
    } catch (error) {
      if (Date.now() > end || pool.ending) throw error;
    }
  }
}

const statementNames = new Map<string, string>();

/** The server plans a named statement once for each connection, which is most of the work in a small query. */
function withPreparedStatements(client: pg.PoolClient): PostgresPoolClient {
  const query = (text: string, values: unknown[]): Promise<pg.QueryResult> => {
    const isKept =
      values.length > 0 &&
      values.length <= MAX_PREPARED.values &&
      statementNames.size < MAX_PREPARED.statements;
    if (isKept && !statementNames.has(text)) statementNames.set(text, `judge ${statementNames.size}`);
    return client.query({ name: statementNames.get(text), text, values });
  };
  return { query: query as never, release: () => client.release() };
}

/** Processes that start together take turns. */
async function prepare({ database, pool }: Postgres, name: string): Promise<void> {
  const client = await pool.connect();
  try {
    const { rows } = await client.query("show server_encoding");
    if (rows[0].server_encoding !== "UTF8")
      throw new InputError(
        { file: name },
        "its encoding must be UTF8. Make it with createdb -E UTF8 -T template0",
      );
    await client.query("select pg_advisory_lock($1)", [MIGRATION_LOCK]);
    await migrate(database, name, "bytea");
    await runMigrations({ ...QUEUE_OPTIONS, pgPool: pool });
  } finally {
    // Closing the connection lifts the lock.
    client.release(true);
  }
}

export async function openPostgres(url: string): Promise<Postgres> {
  const name = nameOf(url);
  const pool = poolFor(url);
  const patientPool = {
    connect: () => connectPatiently(pool).then(withPreparedStatements),
    end: () => pool.end(),
  };
  const database: Database = new Kysely({ dialect: new PostgresDialect({ pool: patientPool }) });
  try {
    await prepare({ database, pool }, name);
    return { database, pool };
  } catch (error) {
    await pool.end();
    if (error instanceof InputError) throw error;
    const { message, code } = error as NodeJS.ErrnoException;
    throw new InputError({ file: name }, `the database does not open: ${message || code}`);
  }
}

/** The database's own clock, on which all machines agree. */
export const NOW = sql<number>`(extract(epoch from now()) * 1000)::bigint`;

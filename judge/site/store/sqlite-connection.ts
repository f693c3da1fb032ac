import { setTimeout as sleep } from "node:timers/promises";
import type { CompiledQuery, DatabaseConnection, Driver, QueryResult } from "kysely";
import type Sqlite from "libsql";

const PATIENCE_MILLISECONDS = 15_000;
const RETRY_MILLISECONDS = 20;
const MAX_STATEMENTS = 200;

/**
 * One connection, which its users have in turn. Kysely's own driver will not do for two reasons.
 * SQLite waits for another program's lock by stopping our whole process. And libsql does not reset a statement
 * that met a lock, after which nothing is committed any more. So only `begin immediate` ever meets one.
 */
export class SqliteConnection implements Driver, DatabaseConnection {
  private readonly statements = new Map<string, Sqlite.Statement>();
  private lastTurn = Promise.resolve();
  private endTurn = (): void => {};

  constructor(private readonly sqlite: Sqlite.Database) {}

  async init(): Promise<void> {}

  async acquireConnection(): Promise<DatabaseConnection> {
    const before = this.lastTurn;
    let end!: () => void;
    this.lastTurn = new Promise((resolve) => (end = resolve));
    await before;
    this.endTurn = end;
    return this;
  }

  async releaseConnection(): Promise<void> {
    this.endTurn();
  }

  /** While it waits for the lock, others may read. */
  async beginTransaction(): Promise<void> {
    for (const end = Date.now() + PATIENCE_MILLISECONDS; ;) {
      try {
        return void this.sqlite.exec("pragma busy_timeout = 0; begin immediate");
      } catch (error) {
        if (!String((error as { code?: string }).code).startsWith("SQLITE_BUSY") || Date.now() > end)
          throw error;
      } finally {
        // A read meets a lock only while another program opens or closes the file.
        this.sqlite.exec("pragma busy_timeout = 2000");
      }
      this.endTurn();
      await sleep(RETRY_MILLISECONDS);
      await this.acquireConnection();
    }
  }

  async commitTransaction(): Promise<void> {
    this.sqlite.exec("commit");
  }

  /** A full disk ends a transaction by itself. */
  async rollbackTransaction(): Promise<void> {
    if (this.sqlite.inTransaction) this.sqlite.exec("rollback");
  }

  async executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    if (this.sqlite.inTransaction || /^\s*(select|pragma|vacuum)\b/.test(query.sql)) return this.run(query);
    await this.beginTransaction();
    try {
      const result = this.run<Row>(query);
      await this.commitTransaction();
      return result;
    } finally {
      await this.rollbackTransaction();
    }
  }

  streamQuery(): never {
    throw new Error("the site reads in chunks, so that others get their turn");
  }

  async destroy(): Promise<void> {
    this.sqlite.close();
  }

  private run<Row>({ sql, parameters }: CompiledQuery): QueryResult<Row> {
    const statement = this.statements.get(sql) ?? this.sqlite.prepare(sql);
    // It is kept only if it works.
    this.statements.delete(sql);
    const result = statement.reader
      ? { rows: statement.all(parameters) as Row[] }
      : { rows: [], numAffectedRows: BigInt(statement.run(parameters).changes) };
    this.statements.set(sql, statement);
    if (this.statements.size > MAX_STATEMENTS) this.statements.delete(this.statements.keys().next().value!);
    return result;
  }
}

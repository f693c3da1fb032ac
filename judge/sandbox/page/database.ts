// IndexedDB, in memory: stores, indexes, ranges and cursors. Requests are answered in their order.
import { type PageWindow, lazily } from "./window.ts";

type Key = number | string;
type Query = Key | { includes(key: Key): boolean } | null | undefined;
type Row = [key: Key, primaryKey: Key, value: unknown];

interface Table {
  keyPath: string | null;
  /** Undefined unless it makes its own keys. */
  lastKey: number | undefined;
  records: Map<Key, unknown>;
  indexes: Map<string, { keyPath: string; unique: boolean }>;
}

/** They outlast a page, as storage does. */
export type Databases = Map<string, { version: number; tables: Map<string, Table> }>;

const compare = (a: Key, b: Key): number =>
  typeof a === typeof b ? Number(a > b) - Number(a < b) : typeof a === "number" ? -1 : 1;
const valueAt = (value: unknown, path: string): Key =>
  path.split(".").reduce((own, name) => Object(own)[name], value) as Key;
const fits = (key: Key, query: Query): boolean =>
  query == null || (typeof query === "object" ? query.includes(key) : key === query);
const namesIn = (map: Map<string, unknown>): object =>
  Object.assign([...map.keys()].sort(), { contains: (name: string) => map.has(name) });

function bound(lower?: Key, upper?: Key, lowerOpen = false, upperOpen = false): object {
  const includes = (key: Key): boolean =>
    (lower === undefined || compare(key, lower) >= Number(lowerOpen)) &&
    (upper === undefined || compare(upper, key) >= Number(upperOpen));
  return { lower, upper, lowerOpen, upperOpen, includes };
}

function factoryFor(window: PageWindow, databases: Databases): object {
  const { DOMException, Event, EventTarget, structuredClone: copy } = window;
  const failure = (name: string, message: string): DOMException => new DOMException(message, name);

  class Target extends EventTarget {
    result: unknown;
    error: unknown = null;
    constructor() {
      super();
      for (const type of ["success", "error", "upgradeneeded", "complete", "abort"])
        this.addEventListener(type, (event) =>
          (Reflect.get(this, `on${type}`) as Function | undefined)?.call(this, event),
        );
    }
    fire(type: string, members: object = {}): boolean {
      return this.dispatchEvent(Object.assign(new Event(type, { cancelable: true }), members));
    }
  }

  class Transaction extends Target {
    private readonly due: (() => void)[] = [];
    /** What puts the records back if it fails. */
    private readonly undo: (() => void)[] = [];
    private isAborted = false;
    constructor(readonly tables: Map<string, Table>) {
      super();
      setImmediate(() => this.goOn());
    }
    objectStore(name: string): object {
      const table = this.tables.get(name);
      if (!table) throw failure("NotFoundError", "The specified object store was not found.");
      return Object.assign(storeOf(table, this), { name });
    }
    abort(): void {
      this.isAborted = true;
    }
    ask(work: () => unknown, request = new Target()): Target {
      this.due.push(() => {
        try {
          request.result = work();
        } catch (error) {
          request.error = this.error = error;
          if (request.fire("error") && this.fire("error")) this.abort();
          return;
        }
        request.fire("success");
      });
      return request;
    }
    write({ records }: Table, key: Key, ...value: unknown[]): void {
      const [had, before] = [records.has(key), records.get(key)];
      this.undo.unshift(() => (had ? records.set(key, before) : records.delete(key)));
      if (value.length > 0) records.set(key, value[0]);
      else records.delete(key);
    }
    private goOn(): void {
      if (this.isAborted) for (const undo of this.undo) undo();
      if (this.isAborted || this.due.length === 0)
        return void this.fire(this.isAborted ? "abort" : "complete");
      this.due.shift()!();
      setImmediate(() => this.goOn());
    }
  }

  /** Of a store, or with `keyPath` of an index. */
  function readerOf(table: Table, transaction: Transaction, keyPath?: string): object {
    const rows = (query: Query): Row[] =>
      [...table.records]
        .map(([key, value]): Row => [keyPath ? valueAt(value, keyPath) : key, key, value])
        .filter(([key]) => key !== undefined && fits(key, query))
        .sort((a, b) => compare(a[0], b[0]) || compare(a[1], b[1]));
    const all = (part: number) => (query: Query, count?: number) =>
      transaction.ask(() =>
        copy(
          rows(query)
            .slice(0, count || undefined)
            .map((row) => row[part]),
        ),
      );
    return {
      get: (query: Query) => transaction.ask(() => copy(rows(query)[0]?.[2])),
      getKey: (query: Query) => transaction.ask(() => rows(query)[0]?.[1]),
      count: (query: Query) => transaction.ask(() => rows(query).length),
      getAll: all(2),
      getAllKeys: all(1),
      openCursor(query: Query, direction = "next") {
        let left: Row[] | undefined;
        const next = (): object | null => {
          left ??= direction.startsWith("prev") ? rows(query).reverse() : rows(query);
          const [key, primaryKey, value] = left.shift() ?? [];
          if (primaryKey === undefined) return null;
          const write = (...own: unknown[]): Target =>
            transaction.ask(() => transaction.write(table, primaryKey, ...own));
          return {
            ...{ key, primaryKey, value: copy(value) },
            continue: () => void transaction.ask(next, request),
            advance: (count: number) => void (left!.splice(0, count - 1), transaction.ask(next, request)),
            update: (own: unknown) => write(copy(own)),
            delete: () => write(),
          };
        };
        const request = transaction.ask(next);
        return request;
      },
    };
  }

  function storeOf(table: Table, transaction: Transaction): object {
    const { keyPath, records, indexes } = table;
    const save = (mayReplace: boolean) => (given: object, givenKey?: Key) => {
      const value = copy(given);
      const own = keyPath ? valueAt(value, keyPath) : givenKey;
      if (own === undefined && table.lastKey === undefined)
        throw failure("DataError", "The value has no key.");
      return transaction.ask(() => {
        const key = own ?? table.lastKey! + 1;
        const isTaken = ([other, record]: [Key, unknown]): boolean =>
          other === key
            ? !mayReplace
            : [...indexes.values()].some(
                ({ keyPath: path, unique }) =>
                  unique && (valueAt(record, path) ?? NaN) === valueAt(value, path),
              );
        if ([...records].some(isTaken))
          throw failure("ConstraintError", "Key already exists in the object store.");
        if (table.lastKey !== undefined && typeof key === "number")
          table.lastKey = Math.max(table.lastKey, key);
        if (keyPath && own === undefined) Reflect.set(value, keyPath, key);
        transaction.write(table, key, value);
        return key;
      });
    };
    const remove = (query?: Query): Target =>
      transaction.ask(() => {
        for (const key of records.keys()) if (fits(key, query)) transaction.write(table, key);
      });
    const index = (name: string): object => readerOf(table, transaction, indexes.get(name)!.keyPath);
    return {
      ...readerOf(table, transaction),
      ...{ keyPath, transaction, indexNames: namesIn(indexes), index },
      ...{ add: save(false), put: save(true), delete: remove, clear: () => remove() },
      createIndex: (name: string, path: string, { unique = false } = {}) => (
        indexes.set(name, { keyPath: path, unique }),
        index(name)
      ),
    };
  }

  function open(request: Target, name: string, wanted?: number): void {
    const stored = databases.get(name) ?? { version: 0, tables: new Map<string, Table>() };
    const { version: oldVersion, tables } = stored;
    const version = wanted ?? (oldVersion || 1);
    if (version < oldVersion) {
      request.error = failure("VersionError", "The requested version is less than the existing version.");
      return void request.fire("error");
    }
    databases.set(name, { version, tables });
    const upgrade = new Transaction(tables);
    const database = Object.assign(new Target(), {
      ...{ name, version, close() {} },
      transaction: () => new Transaction(tables),
      deleteObjectStore: (own: string) => void tables.delete(own),
      createObjectStore(own: string, { keyPath = null, autoIncrement = false } = {}) {
        tables.set(own, {
          keyPath,
          lastKey: autoIncrement ? 0 : undefined,
          records: new Map(),
          indexes: new Map(),
        });
        return upgrade.objectStore(own);
      },
    });
    Object.defineProperty(database, "objectStoreNames", { get: () => namesIn(tables) });
    Object.assign(request, { result: database, transaction: upgrade });
    upgrade.addEventListener("complete", () => request.fire("success"));
    if (version > oldVersion) request.fire("upgradeneeded", { oldVersion, newVersion: version });
  }

  const later = (work: (request: Target) => unknown): Target => {
    const request = new Target();
    setImmediate(work, request);
    return request;
  };
  return {
    open: (name: string, version?: number) => later((request) => open(request, name, version)),
    deleteDatabase: (name: string) => later((request) => (databases.delete(name), request.fire("success"))),
  };
}

export function addDatabases(window: PageWindow, databases: Databases): void {
  lazily(window, "indexedDB", () => factoryFor(window, databases));
  lazily(window, "IDBKeyRange", () => ({
    bound,
    only: (key: Key) => bound(key, key),
    lowerBound: (key: Key, isOpen?: boolean) => bound(key, undefined, isOpen),
    upperBound: (key: Key, isOpen?: boolean) => bound(undefined, key, false, isOpen),
  }));
}

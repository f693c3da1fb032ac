import { DummyDriver, Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler } from "kysely";
import fc from "fast-check";
import { expect, test } from "vitest";
import { precompiled } from "./precompiled.ts";

test("every call sends what the query built anew would, whatever came before it", async () => {
  let sent;
  const database = new Kysely({
    dialect: {
      createAdapter: () => new SqliteAdapter(),
      createDriver: () => new DummyDriver(),
      createIntrospector: (own) => new SqliteIntrospector(own),
      createQueryCompiler: () => new SqliteQueryCompiler(),
    },
    log: ({ query }) => void (sent = [query.sql, query.parameters]),
  });
  const build = (own, { keys, changes }) =>
    own
      .updateTable("t")
      .set({ done: 1, ...changes })
      .where("key", "in", keys);
  const run = precompiled(build);
  const value = fc.constantFrom(undefined, null, 0, "text", Buffer.from("bytes"));
  const changes = fc.record({ a: value, b: value }, { requiredKeys: [], noNullPrototype: true });
  await fc.assert(
    fc.asyncProperty(
      fc.record(
        { keys: fc.array(fc.nat(), { maxLength: 25, size: "max" }), changes },
        { noNullPrototype: true },
      ),
      async (given) => {
        await run(database, given);
        const { sql, parameters } = build(database, given).compile();
        expect(sent).toEqual([sql, parameters]);
      },
    ),
  );
});

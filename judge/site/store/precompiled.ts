// Kysely takes about as long to build a small query as the database takes to answer it. So those that every
// hand-in needs are built once.
import type { Compilable, CompiledQuery } from "kysely";
import type { Database } from "./tables.ts";

/** A query with a long list has many forms, and gains little. */
const MAX_VALUES = 20;

function mapValues(given: unknown, change: (value: unknown, key: string) => unknown, key = ""): unknown {
  if (Array.isArray(given)) return given.map((own) => mapValues(own, change, key));
  if (given?.constructor !== Object) return given === undefined ? given : change(given, key);
  return Object.fromEntries(Object.entries(given).map(([name, own]) => [name, mapValues(own, change, name)]));
}

/** `build` may get stand-ins for the values, so it must put them in the query and never look at them. */
export function precompiled<Given, Row>(
  build: (database: Database, given: Given) => Compilable<Row>,
): (database: Database, given: Given) => Promise<Row[]> {
  const forms = new Map<string, CompiledQuery<Row>>();
  return async (database, given) => {
    const values: unknown[] = [];
    let form = database.getExecutor().adapter.constructor.name;
    const standIns = mapValues(given, (value, key) => ((form += ` ${key}`), Symbol(values.push(value) - 1)));
    if (values.length > MAX_VALUES) return (await database.executeQuery(build(database, given))).rows;
    if (!forms.has(form)) forms.set(form, build(database, standIns as Given).compile());
    const query = forms.get(form)!;
    const parameters = query.parameters.map((own) =>
      typeof own === "symbol" ? values[Number(own.description)] : own,
    );
    return (await database.executeQuery<Row>({ ...query, parameters })).rows;
  };
}

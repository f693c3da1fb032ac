// `.each`, through Jest's own package, which reads the table and fills in the titles.
import { hostArray } from "../../child/host.ts";
import type { Toolkit } from "../toolkit.ts";
import { WRITTEN } from "../tree.ts";
import type { Dialect } from "./registration.ts";

export function tablesFor({ libraries, load }: Toolkit): Dialect["each"] {
  return (register, isGroup, isFor = false) =>
    (table: unknown[], ...data: unknown[]) =>
    (title: unknown, ...rest: unknown[]) => {
      const body = rest.find((own) => typeof own === "function")!;
      const options = rest.find((own) => typeof own !== "function");
      if (load.hasStandIn && !Array.isArray(table)) return;
      const rows = "raw" in table ? table : hostArray(table);
      const isVitest = load.framework === "vitest";
      if (isVitest && rows.length === 0) return;
      let index = 0;
      const add = (name: string, filled: Function): void => {
        const row = rows[index++];
        const own = isFor && !("raw" in table) ? (context: unknown): unknown => body(row, context) : filled;
        if (own !== body) WRITTEN.set(own, body);
        register(name, own, options);
      };
      // Only Jest passes `done` after a row's values.
      const each = libraries.get("jest-tools").bind(add, !isGroup && !isVitest);
      each(rows as never, ...data)(title as string, body as never);
    };
}

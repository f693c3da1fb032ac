// `.each`, through Jest's own package, which reads the table and fills in the titles.
import { hostArray } from "../../child/host.ts";
import type { Toolkit } from "../toolkit.ts";
import { WRITTEN } from "../tree.ts";
import type { Dialect } from "./registration.ts";

export function tablesFor({ libraries, load }: Toolkit): Dialect["each"] {
  return (register, isGroup) =>
    (table: unknown[], ...data: unknown[]) =>
    (title: unknown, ...rest: unknown[]) => {
      const isFor = data[0] === "for" && !("raw" in table);
      const body = rest.find((own) => typeof own === "function")!;
      const options = rest.find((own) => typeof own !== "function");
      if (load.hasStandIn && !Array.isArray(table)) return;
      const rows = "raw" in table ? table : hostArray(table);
      const isVitest = load.framework === "vitest";
      if (isVitest && rows.length === 0) return;
      // Only Jest passes `done` after a row's values. With `for`, vitest passes its context there.
      const each = libraries.get("jest").bind(
        (name, filled) => {
          const context = isFor && !isGroup ? (given: unknown) => (filled as Function)(given) : filled;
          if (context !== body) WRITTEN.set(context, body);
          register(name, context, options);
        },
        !isGroup && (!isVitest || isFor),
      );
      each(rows as never, ...(isFor ? [] : data))(title as string, body as never);
    };
}

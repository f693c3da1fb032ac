import { isPlainObject } from "../../child/host.ts";
import type { Toolkit } from "../toolkit.ts";

type Result = { pass: boolean; message: () => string };

function withoutIndent(text: string): string {
  const lines = text.replace(/^\s*\n|\n\s*$/g, "").split("\n");
  const indent = /^ */.exec(lines[0]!)![0].length;
  return lines.map((line) => line.slice(indent)).join("\n");
}

/** A snapshot shows a property's matcher in the place of its value. */
function withMatchers(value: unknown, matchers: unknown): unknown {
  if (!isPlainObject(value) || !isPlainObject(matchers)) return matchers;
  const own = Object.entries(matchers).map(([key, matcher]) => [key, withMatchers(value[key], matcher)]);
  return { ...value, ...Object.fromEntries(own) };
}

interface MatcherContext {
  equals(a: unknown, b: unknown, testers: unknown[]): boolean;
  utils: { subsetEquality: unknown };
}

/** The frameworks' own versions come with all that it takes to write a snapshot back into the file. */
export function inlineSnapshots({
  libraries,
  load,
}: Toolkit): Record<string, (...values: never[]) => Result> {
  const compare = (actual: string, snapshot: string | undefined): Result => ({
    pass: snapshot === undefined || actual === withoutIndent(snapshot),
    message: () => `Expected the snapshot:\n${withoutIndent(snapshot ?? "")}\nReceived:\n${actual}`,
  });
  const print = (value: unknown): string =>
    libraries.get("jest-tools").format(value, {
      printBasicPrototype: false,
      escapeString: false,
      escapeRegex: true,
      printFunctionName: false,
      plugins: Object.values(libraries.get("jest-tools").plugins),
    });
  return {
    toMatchInlineSnapshot(this: MatcherContext, value: unknown, first?: string | object, snapshot?: string) {
      if (typeof first !== "object") return compare(print(value), first);
      const fits = this.equals(value, first, [this.utils.subsetEquality]);
      return compare(print(fits ? withMatchers(value, first) : value), snapshot);
    },
    toThrowErrorMatchingInlineSnapshot(subject: unknown, snapshot: string) {
      try {
        if (typeof subject !== "function") throw subject;
        subject();
      } catch (error) {
        return compare(print(load.framework === "vitest" ? error : (error as Error).message), snapshot);
      }
      return { pass: false, message: () => "Received function did not throw" };
    },
  };
}

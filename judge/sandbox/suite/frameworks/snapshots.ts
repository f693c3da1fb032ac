import type { Toolkit } from "../toolkit.ts";

type Result = { pass: boolean; message: () => string };

function withoutIndent(text: string): string {
  const lines = text.replace(/^\s*\n|\n\s*$/g, "").split("\n");
  const indent = /^ */.exec(lines[0]!)![0].length;
  return lines.map((line) => line.slice(indent)).join("\n");
}

/** The frameworks' own versions come with all that it takes to write a snapshot back into the file. */
export function inlineSnapshots({
  libraries,
  load,
}: Toolkit): Record<string, (value: never, snapshot: never) => Result> {
  const compare = (actual: string, snapshot: string | undefined): Result => ({
    pass: snapshot === undefined || actual === withoutIndent(snapshot),
    message: () => `Expected the snapshot:\n${withoutIndent(snapshot ?? "")}\nReceived:\n${actual}`,
  });
  const print = (value: unknown): string =>
    libraries.get("jest").format(value, {
      printBasicPrototype: false,
      escapeString: false,
      escapeRegex: true,
      printFunctionName: false,
    });
  return {
    toMatchInlineSnapshot: (value: unknown, snapshot: string) => compare(print(value), snapshot),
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

import fs from "node:fs";
import { schemaLine } from "../authoring/schema-line.ts";
import { InputError, showPlace } from "../files/input-error.ts";
import { writeOutput } from "../files/tree.ts";
import { type ImportOptions, type ImportResult, hasCases, importFrom } from "../import/import.ts";
import { EXIT } from "./exit.ts";
import { print, tell, warn } from "./terminal.ts";

const NOTHING_FOUND = {
  doctests: "it has no doctest to run (a line that starts with >>>)",
  examples: "it has no example, such as f(1); // 2 in a code block, a line that starts with > or a doctest",
  tests: "it has no test",
  pairs: "it has no .in file with an .out or .ans file of the same name",
};

/** Imports examples or tests, and names on stderr what is left out. */
export function importAndTell(file: string, options: ImportOptions): ImportResult {
  const imported = importFrom(file, options);
  for (const { place, reason } of imported.leftOut) tell(`${showPlace(place)}: left out: ${reason}`);
  for (const { place, text } of imported.warnings) warn(`${showPlace(place)}: ${text}`);
  for (const { place, text } of ("draft" in imported && imported.draft.notes) || [])
    tell(`${showPlace(place)}: note: ${text}`);
  if (hasCases(imported)) return imported;
  const cause =
    imported.leftOut.length > 0
      ? `none of its ${imported.kind === "tests" || imported.kind === "pairs" ? "tests" : "examples"} can be carried over`
      : NOTHING_FOUND[imported.kind];
  const place = imported.kind === "pairs" ? { file } : { file, line: 1, column: 1 };
  const advice = /\.in$/i.test(file) ? ". For files of input and output, import their folder" : "";
  throw new InputError(place, `there is nothing to import: ${cause}${advice}`);
}

export function importCommand(
  file: string,
  { output, ...options }: ImportOptions & { output?: string },
): number {
  const { text, leftOut } = importAndTell(file, options);
  if (output !== undefined && fs.existsSync(output) && fs.realpathSync(output) === fs.realpathSync(file)) {
    throw new InputError({ file: output }, "the testplan would overwrite what it is imported from");
  }
  if (output === undefined) print(schemaLine(output) + text);
  else writeOutput(output, schemaLine(output) + text);
  return leftOut.length > 0 ? EXIT.rejected : EXIT.ok;
}

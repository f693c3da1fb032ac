import { TraceMap, originalPositionFor, LEAST_UPPER_BOUND } from "@jridgewell/trace-mapping";
import type { Place } from "../files/input-error.ts";
import type { Module, Program } from "./program.ts";

const maps = new WeakMap<Module, TraceMap>();

/** From a place in the code that ran to the same place in the student's own text. */
export function locate(
  program: Program,
  { file, line, column }: Required<Place>,
): Required<Place> | undefined {
  const module = program.modules.find(({ name }) => name === file);
  if (!module || line < 1 || column < 1) return undefined;
  if (module.mappings === undefined) return { file, line, column };
  if (!maps.has(module)) {
    maps.set(module, new TraceMap({ version: 3, sources: [file], names: [], mappings: module.mappings }));
  }
  const needle = { line, column: column - 1 };
  const exact = originalPositionFor(maps.get(module)!, needle);
  const found =
    exact.line === null
      ? originalPositionFor(maps.get(module)!, { ...needle, bias: LEAST_UPPER_BOUND })
      : exact;
  return found.line === null ? undefined : { file, line: found.line, column: found.column + 1 };
}

import { TraceMap, originalPositionFor, LEAST_UPPER_BOUND } from "@jridgewell/trace-mapping";
import type { Place, Position } from "../files/input-error.ts";
import type { Module, Program } from "./program.ts";

type Mapped = Pick<Module, "mappings">;

const maps = new WeakMap<Mapped, TraceMap>();

export function locateIn(module: Mapped, { line, column }: Position): Position | undefined {
  if (line < 1 || column < 1) return undefined;
  if (module.mappings === undefined) return { line, column };
  if (!maps.has(module))
    maps.set(module, new TraceMap({ version: 3, sources: ["source"], names: [], mappings: module.mappings }));
  const needle = { line, column: column - 1 };
  const exact = originalPositionFor(maps.get(module)!, needle);
  const found =
    exact.line === null
      ? originalPositionFor(maps.get(module)!, { ...needle, bias: LEAST_UPPER_BOUND })
      : exact;
  return found.line === null ? undefined : { line: found.line, column: found.column + 1 };
}

/** From a place in the code that ran to the same place in the student's own text. */
export function locate(program: Program, place: Required<Place>): Required<Place> | undefined {
  const module = program.modules.find(({ name }) => name === place.file);
  const position = module && locateIn(module, place);
  return position && { file: place.file, ...position };
}

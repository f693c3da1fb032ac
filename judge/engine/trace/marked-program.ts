// The student's modules, with the marks that the tracer needs. The teacher's and the packages get none.
import { DATA_FILE } from "../../analysis/source-file.ts";
import { locateIn } from "../../compile/locate.ts";
import { withPrivateReaders } from "../../compile/private-readers.ts";
import { type Module, type Program, studentModules } from "../../compile/program.ts";
import { positionsIn } from "../../files/positions.ts";
import { type TracePlace, withTraceMarks } from "../../instrument/tracing/marks.ts";
import { fileOfModule } from "../../value/environment.ts";

export interface MarkedProgram {
  code: [module: string, code: string][];
  places: TracePlace[];
}

function marked(module: Module, places: TracePlace[]): string {
  const { name, code, format, mappings } = module;
  const positionOf = positionsIn(code);
  const file = {
    name: fileOfModule(name),
    code,
    isModule: format === "module",
    isEmitted: mappings !== undefined,
    lineAt: (offset: number): number | undefined => locateIn(module, positionOf(offset))?.line,
  };
  const text = withTraceMarks(file, places);
  return code.includes("#") ? withPrivateReaders({ code: text, format }) : text;
}

/** Undefined for code that is nested too deeply to walk through. */
export function markProgram(program: Program): MarkedProgram | undefined {
  const places: TracePlace[] = [];
  try {
    const code = studentModules(program).map((own): [string, string] => [
      own.name,
      DATA_FILE.test(own.name) ? own.code : marked(own, places),
    ]);
    return { code, places };
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

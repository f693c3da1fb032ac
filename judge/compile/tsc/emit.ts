import { isDeclaration } from "../../analysis/source-file.ts";
import { forEmitting, pathOf, withProgram } from "./environment.ts";
import type { Tsc } from "./tsc.ts";

export interface Emitted {
  code: string;
  mappings: string;
  hasSyntaxErrors: boolean;
}

/**
 * The JavaScript of each file that has any, by name. `given` tells which of their imports are types.
 * Undefined when the files are too much for tsc.
 */
export function emit(
  {
    entry,
    files,
    given = {},
  }: { entry: string; files: { name: string; text: string }[]; given?: Record<string, string> },
  { tsc, signal }: { tsc: Tsc; signal: AbortSignal },
): Promise<Map<string, Emitted> | undefined> {
  const environment = forEmitting(
    Object.fromEntries(files.map(({ name, text }) => [pathOf(name, entry), text])),
    given,
  );
  const names = files.map(({ name }) => name).filter((name) => !isDeclaration(name, entry));
  const paths = names.map((name) => pathOf(name, entry));
  return tsc.run(
    ({ ask }) =>
      withProgram(ask, ask("createSnapshot", environment), async (program) => {
        const [{ outputFiles }, errors] = await Promise.all([
          ask("getJavaScriptEmit", { ...program, files: paths }),
          ask("getSyntacticDiagnostics", { ...program, files: paths }),
        ]);
        const outputs = new Map(outputFiles.map(({ fileName, text }) => [fileName as string, text]));
        const emittedAt = (path: string): Emitted => {
          const target = path.replace(/ts$/, "js");
          return {
            code: outputs.get(target)!.replace(/\/\/# sourceMappingURL=.*\s*$/, ""),
            mappings: JSON.parse(outputs.get(`${target}.map`)!).mappings,
            hasSyntaxErrors: errors?.some(({ fileName }) => fileName === path) ?? false,
          };
        };
        return new Map(names.map((name, index) => [name, emittedAt(paths[index]!)]));
      }),
    signal,
  );
}

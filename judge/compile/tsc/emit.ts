import { isDeclaration } from "../../analysis/source-file.ts";
import { JSX_DEFINITION } from "../jsx.ts";
import { OUT, forEmitting, pathOf, withProgram } from "./environment.ts";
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
  }: {
    entry: string;
    files: { name: string; text: string; hasJsx?: boolean }[];
    given?: Record<string, string>;
  },
  { tsc, signal }: { tsc: Tsc; signal: AbortSignal },
): Promise<Map<string, Emitted> | undefined> {
  // tsc reads JSX only in a file whose name says so.
  const placeOf = ({ name, hasJsx }: (typeof files)[number]): string =>
    hasJsx ? pathOf(name, entry).replace(/\.[cm]?([jt])sx?$/, ".$1sx") : pathOf(name, entry);
  const environment = forEmitting(Object.fromEntries(files.map((file) => [placeOf(file), file.text])), given);
  const running = files.filter(({ name }) => !isDeclaration(name, entry));
  const paths = running.map(placeOf);
  return tsc.run(
    ({ ask }) =>
      withProgram(ask, ask("createSnapshot", environment), async (program) => {
        const [{ outputFiles }, errors] = await Promise.all([
          ask("getJavaScriptEmit", { ...program, files: paths }),
          ask("getSyntacticDiagnostics", { ...program, files: paths }),
        ]);
        const outputs = new Map(outputFiles.map(({ fileName, text }) => [fileName as string, text]));
        const emittedAt = (path: string, hasJsx = false): Emitted => {
          const target = OUT + path.replace(/[jt]sx?$/, "js");
          return {
            code:
              outputs.get(target)!.replace(/\/\/# sourceMappingURL=.*\s*$/, "") +
              (hasJsx ? JSX_DEFINITION : ""),
            mappings: JSON.parse(outputs.get(`${target}.map`)!).mappings,
            hasSyntaxErrors: errors?.some(({ fileName }) => fileName === path) ?? false,
          };
        };
        return new Map(running.map(({ name, hasJsx }, index) => [name, emittedAt(paths[index]!, hasJsx)]));
      }),
    signal,
  );
}

import type { Program } from "../program.ts";
import { checkerFiles, diagnosticText } from "./check.ts";
import { forChecking, fullMode, pathOf, withProgram } from "./environment.ts";
import { COMPARED_OFFSETS, OFFSETS, type Probe, probeFiles } from "./probe-files.ts";
import { haveSameParts } from "./same-parts.ts";
import type { Tsc } from "./tsc.ts";
import { TypeReader } from "./type-parts.ts";

/** TypeScript's `NoTruncation` and `InTypeAlias`: a type is written out, and not called by its alias. */
export const WRITTEN_OUT = 1 | (1 << 23);

export interface TypeFault {
  /** TypeScript's number for it. */
  code: number;
  text: string;
}

export interface Probed {
  errors: TypeFault[];
  comparison?: { isSame: boolean; given: string; wanted: string };
}

interface Probing {
  results: Map<Probe, Probed>;
  /** The type of each of the submission's values that a probe names. */
  declared: Map<string, string>;
}

/** Checks pieces of a testplan against a submission. Undefined when the checker did not finish. */
export function probeTypes(
  probes: Probe[],
  program: Program,
  namespace: string,
  { tsc, signal }: { tsc: Tsc; signal: AbortSignal },
): Promise<Probing | undefined> {
  const { texts, paths, exports, declared } = probeFiles(probes, program, namespace);
  const { files: own, given: library } = checkerFiles(program, true);
  const { name: entry } = program.modules[0]!;
  own[pathOf(entry, entry)] += exports;
  return tsc.run(async ({ ask, libraries }) => {
    const changes = forChecking(
      { files: { ...own, ...texts }, given: library },
      fullMode(program.environment),
    );
    return withProgram(
      ask,
      ask("updateSnapshot", { snapshot: await libraries(fullMode(program.environment)), changes }),
      async (checked) => {
        const typesAt = async (file: string, positions: number[]): Promise<string[]> => {
          const types = await ask("getTypesAtPositions", { ...checked, file, positions });
          const printed = types.map(({ id }) =>
            ask("typeToString", { ...checked, type: id, flags: WRITTEN_OUT }),
          );
          return (await Promise.all(printed)).map(String);
        };
        const reader = new TypeReader(ask, checked);
        const confirm = async (file: string): Promise<boolean> => {
          const [a, b] = await ask("getTypesAtPositions", { ...checked, file, positions: COMPARED_OFFSETS });
          return haveSameParts(a!, b!, reader);
        };
        const files = [...paths.values()];
        const errors = [
          ...((await ask("getSyntacticDiagnostics", { ...checked, files })) ?? []),
          ...((await ask("getSemanticDiagnostics", { ...checked, files })) ?? []),
        ];
        const results = new Map<Probe, Probed>();
        for (const [probe, file] of paths) {
          const [verdict, given = "", wanted = ""] = probe.passages[1] ? await typesAt(file, OFFSETS) : [];
          const isSame = verdict === '"identical"' || (verdict === '"alike"' && (await confirm(file)));
          results.set(probe, {
            errors: errors
              .filter(({ fileName }) => fileName === file)
              .map((error) => ({ code: error.code, text: diagnosticText(error) })),
            comparison: verdict === undefined ? undefined : { isSame, given, wanted },
          });
        }
        const types =
          declared.offsets.size > 0 ? await typesAt(declared.path, [...declared.offsets.values()]) : [];
        return {
          results,
          declared: new Map([...declared.offsets.keys()].map((name, index) => [name, types[index]!])),
        };
      },
    );
  }, signal);
}

// Which of the names that a suite does not declare are the student's.
import { isRelative } from "../../analysis/imports.ts";
import { SOURCE_FILE } from "../../analysis/source-file.ts";
import { analyse } from "../../compile/analyse.ts";
import type { TestFileFacts } from "../../compile/suite/facts.ts";
import type { Toolchain } from "../../compile/toolchain.ts";
import { type Framework, globalsOf } from "../../value/frameworks.ts";
import { referenceNames } from "../exercise/built-ins/reference-names.ts";
import type { Exercise } from "../exercise/exercise.ts";

const UTILITY_TYPE =
  /^(Partial|Required|Readonly(Array|Map|Set)?|Record|Pick|Omit|Exclude|Extract|NonNullable|(Constructor)?Parameters|(Return|Instance|This|ThisParameter)Type|Awaited|(Upper|Lower)case|(Unc|C)apitalize|PropertyKey|(Promise|Array)Like|Iterable)$/;

interface FreeNames {
  /** All that are left to the submission. */
  free: string[];
  /** Those of them that JavaScript or TypeScript has too. */
  studentNames: string[];
  /** The built-ins that the reference replaces, so that students may. */
  referenceChanges: string[];
}

export async function freeNamesOf(
  files: TestFileFacts[],
  framework: Framework,
  { plan, reference }: Exercise,
  tools: Toolchain,
): Promise<FreeNames> {
  const { types } = files[0]!;
  const taken = [...globalsOf(framework), ...files.flatMap((own, index) => (index > 0 ? own.declares : []))];
  const open = [...new Set(types?.free ?? files.flatMap((own) => own.free))].filter(
    (name) => !taken.includes(name),
  );
  const isBuiltIn = (name: string): boolean =>
    name in globalThis || (types !== undefined && UTILITY_TYPE.test(name));
  const sources = reference?.files.filter(({ name }) => SOURCE_FILE.test(name)) ?? [];
  const texts = sources.map(({ text = "" }) => text);
  const ofReference = await analyse("readTestFiles", sources, { ...tools, texts });
  const { exported, declared } =
    reference && ofReference ? referenceNames(reference) : { exported: new Set(), declared: new Set() };
  const usesNothingElse =
    open.every(isBuiltIn) && !files[0]!.imports.some(({ specifier }) => isRelative(specifier));
  const isStudents = (name: string): boolean => {
    const stated = plan.config.builtIns[name];
    if (stated === "built-in" || stated === "student" || stated === "student-type")
      return stated !== "built-in";
    if (exported.has(name) || (types && declared.has(name))) return true;
    return (
      usesNothingElse &&
      (types ? !reference : files[0]!.outermost.includes(name) && (!reference || declared.has(name)))
    );
  };
  const studentNames = open.filter((name) => isBuiltIn(name) && isStudents(name));
  return {
    free: open.filter((name) => !isBuiltIn(name) || studentNames.includes(name)),
    studentNames,
    referenceChanges: ofReference?.flatMap(({ changes }) => changes) ?? [],
  };
}

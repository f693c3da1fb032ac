import type { Diagnostic } from "typescript/proto";
import { DATA_FILE, SOURCE_FILE, languageOf } from "../../analysis/source-file.ts";
import { type Module, type PlacedText, type Program, studentModules } from "../program.ts";
import {
  type CheckerFiles,
  ROOT,
  type CheckerMode,
  forChecking,
  pathOf,
  withProgram,
} from "./environment.ts";
import { libraryFiles } from "./library-files.ts";
import type { TscSession } from "./process.ts";
import type { Tsc } from "./tsc.ts";

interface PlacedTypeError extends PlacedText {
  /** TypeScript's number for this kind of error. */
  number: number;
}

/** Code that names one of these will need Node's types, so a try without them would be wasted. */
const COMMON_NODE_NAMES = ["process", "require", "module", "exports", "Buffer", "setTimeout", "setInterval"];

/** Keeps every position, and blanks the comments that would switch the check off or widen it. */
function textToCheck({ text, directives }: Module, honoursIgnores: boolean): string {
  const parts: string[] = [];
  let done = 0;
  for (const { start, end } of directives.filter(({ isForOneLine }) => !isForOneLine || !honoursIgnores)) {
    parts.push(
      text.slice(done, start),
      text.slice(start, end).replace(/@ts-|<reference/gi, (word) => " ".repeat(word.length)),
    );
    done = end;
  }
  return parts.join("") + text.slice(done);
}

export function diagnosticText({ text, messageChain = [] }: Diagnostic, depth = 0): string {
  const own = "  ".repeat(depth) + text.replaceAll(ROOT, "");
  return [own, ...messageChain.map((link) => diagnosticText(link, depth + 1))].join("\n");
}

/** What the checker sees of a program. The teacher's modules and the packages are there, imported or not. */
export function checkerFiles(
  program: Pick<Program, "modules" | "declarations" | "library">,
  honoursIgnores: boolean,
): CheckerFiles {
  const { files, given } = libraryFiles(program, { withPackages: true });
  for (const module of studentModules(program))
    if (SOURCE_FILE.test(module.name) || DATA_FILE.test(module.name))
      files[pathOf(module.name, program.modules[0]!.name)] = textToCheck(module, honoursIgnores);
  for (const { name, text = "" } of program.declarations ?? [])
    files[pathOf(name, program.modules[0]!.name)] = text.replace(/<reference/gi, "");

  return { files, given };
}

async function errorsUnder(
  reading: CheckerMode,
  program: Program,
  honoursIgnores: boolean,
  { ask, libraries }: TscSession,
): Promise<PlacedTypeError[]> {
  const modules = studentModules(program);
  const byPath = new Map(modules.map((module) => [pathOf(module.name, modules[0]!.name), module]));
  const files = [...byPath.keys()].filter((path) => languageOf(path) === "typescript");
  const made = ask("updateSnapshot", {
    snapshot: await libraries(reading),
    changes: forChecking(checkerFiles(program, honoursIgnores), reading),
  });
  const lists = await withProgram(ask, made, (checked) =>
    Promise.all([
      ask("getSyntacticDiagnostics", { ...checked, files }),
      ask("getSemanticDiagnostics", { ...checked, files }),
    ]),
  );
  return lists
    .flatMap((list) => list ?? [])
    .map((diagnostic) => ({
      file: (byPath.get(diagnostic.fileName ?? "") ?? modules[0]!).name,
      line: (diagnostic.startPosition?.line ?? 0) + 1,
      column: (diagnostic.startPosition?.character ?? 0) + 1,
      number: diagnostic.code,
      text: diagnosticText(diagnostic),
    }));
}

/**
 * The type errors in the student's files. Undefined when the checker did not finish: each answer is to a
 * request about this program alone, so there is no list that could be short without our knowing.
 */
export function checkTypes(
  program: Program,
  honoursIgnores: boolean,
  { tsc, signal }: { tsc: Tsc; signal: AbortSignal },
): Promise<PlacedTypeError[] | undefined> {
  const { modules, reach, environment } = program;
  const own = studentModules(program);
  if (!own.some(({ name }) => languageOf(name) === "typescript")) return Promise.resolve([]);
  const needsNode =
    modules.some(({ importsNode }) => importsNode) ||
    COMMON_NODE_NAMES.some((name) => reach.words.includes(name));
  return tsc.run(async (session) => {
    const check = (reading: Omit<CheckerMode, "environment">): Promise<PlacedTypeError[]> =>
      errorsUnder({ ...reading, environment }, program, honoursIgnores, session);
    // Node's types treble the checker's time, and code that is sound without them is sound with them.
    const withNode = environment.name === "node";
    if (withNode && !needsNode && (await check({ withNode: false, asScript: false })).length === 0) return [];
    const asModule = await check({ withNode, asScript: false });
    if (asModule.length === 0 || !own.some(({ isGlobal }) => isGlobal)) return asModule;
    // A file without imports or exports may be meant as a script, which can add to `Array`, or as a module,
    // which can have its own `Event`. The reading with the fewest errors counts.
    const asScript = await check({ withNode, asScript: true });
    return asScript.length < asModule.length ? asScript : asModule;
  }, signal);
}

import { isDeclaration, languageOf } from "../analysis/source-file.ts";
import type { PartUsage } from "../analysis/usage.ts";
import { NODE, PAGE, type PageFiles } from "../value/environment.ts";
import { PLAN_MODULE } from "../value/given.ts";
import { analyse } from "./analyse.ts";
import { type Library, indexOf } from "./library.ts";
import { linkLibrary } from "./link.ts";
import { assetModules } from "./page/assets.ts";
import {
  type Import,
  type Module,
  type Program,
  type Rejection,
  type Sources,
  madeModule,
} from "./program.ts";
import type { Toolchain } from "./toolchain.ts";
import { type Emitted, emit } from "./tsc/emit.ts";
import { libraryFiles } from "./tsc/library-files.ts";

export type Compilation =
  { program: Program; uses: PartUsage[]; rejections?: never } | { program?: never; rejections: Rejection[] };

export interface CompileOptions {
  library: Library;
  /** What the plan's cases import from the library. */
  caseImports?: Import[];
  page?: PageFiles;
  /** Also find what rules can name. */
  withUses?: boolean;
}

/** The student's files and the teacher's go through tsc apart, since one of each may have the same name. */
async function emitAll(program: Program, tools: Toolchain): Promise<Map<string, Emitted> | undefined> {
  const entry = program.modules[0]!.name;
  const all = new Map<string, Emitted>();
  for (const owner of ["student", "teacher"]) {
    const typed = program.modules.filter(
      (own) => own.owner === owner && (languageOf(own.name) === "typescript" || own.hasJsx),
    );
    if (typed.length === 0) continue;
    const files = typed.map(({ name, text, code, hasJsx }) => ({
      name,
      hasJsx,
      text: isDeclaration(name, entry) ? text : code,
    }));
    const known = libraryFiles(program, { withPackages: typed.some(({ exportsByName }) => exportsByName) });
    const emitted = await emit({ entry, files, given: { ...known.given, ...known.files } }, tools);
    if (!emitted) return undefined;
    for (const [name, own] of emitted) all.set(name, own);
  }
  return all;
}

/** Compiles the entry and all that it reaches. A rejection may name one of the teacher's modules. */
export async function compile(
  sources: Sources,
  tools: Toolchain,
  { library, caseImports = [], withUses = false, page }: CompileOptions,
): Promise<Compilation> {
  const tooComplex: Compilation = { rejections: [{ code: "too-complex", file: sources.entry }] };
  const texts = sources.files.map(({ text = "" }) => text);
  const own = await analyse(
    "parseProgram",
    { sources, library: indexOf(library), withUses },
    { ...tools, texts },
  );
  if (!own || own.rejections) return own ?? tooComplex;
  if (caseImports.length > 0) own.program.modules.push(madeModule(PLAN_MODULE, "teacher", "", caseImports));
  const linked = await linkLibrary(own, library, tools);
  if (linked.rejections) return linked;

  const { objections, uses } = linked;
  const declarations = sources.files.filter(
    ({ name }) =>
      isDeclaration(name, sources.entry) && !linked.program.modules.some((own) => own.name === name),
  );
  const environment = library.pageFiles ? PAGE : NODE;
  const program = { ...linked.program, declarations, library, environment, page };
  const emitted = await emitAll(program, tools);
  if (!emitted) return tooComplex;

  const modules = program.modules.map((module): Module => {
    const { code = module.code, mappings } = emitted.get(module.name) ?? {};
    return { ...module, code, mappings };
  });
  for (const { file, rejections, areTypeScriptRules } of objections) {
    const { code, format } = modules.find(({ name }) => name === file)!;
    // tsc writes JavaScript even for a file that it cannot read, by guessing.
    const isGuess = emitted.get(file)!.hasSyntaxErrors && !areTypeScriptRules;
    if (isGuess || !(await analyse("isSoundJavaScript", { code, format }, { ...tools, texts: [code] })))
      return { rejections };
  }
  return { program: { ...program, modules: [...modules, ...assetModules(modules, page)] }, uses };
}

/** The same program, in which the sandbox can read `#private` fields. */
export async function exposePrivateFields(program: Program, tools: Toolchain): Promise<Program> {
  const modules: Module[] = [];
  for (const module of program.modules) {
    const { code, format } = module;
    const exposed =
      code.includes(".#") &&
      (await analyse("withPrivateReaders", { code, format }, { ...tools, texts: [code] }));
    modules.push(exposed ? { ...module, code: exposed } : module);
  }
  return { ...program, modules };
}

// How submissions and cases meet an exercise's library.
import path from "node:path";
import { isRelative } from "../../analysis/imports.ts";
import { SOURCE_FILE, type SourceFile } from "../../analysis/source-file.ts";
import { type Compilation, type CompileOptions, compile } from "../../compile/compile.ts";
import { type Library, indexOf, textOfModule } from "../../compile/library.ts";
import { resolveInLibrary, teacherModuleAt } from "../../compile/library-imports.ts";
import type { Import, Sources } from "../../compile/program.ts";
import type { Snippet } from "../../compile/snippet.ts";
import type { Toolchain } from "../../compile/toolchain.ts";
import { InputError, type Place } from "../../files/input-error.ts";
import { stemOf } from "../../hand-in/item.ts";
import { ownWorkAmong } from "../../hand-in/roles.ts";
import { casesOf } from "../../plan/plan.ts";
import { isGiven } from "../../value/given.ts";
import { PACKAGE_PREFIX } from "../../value/given.ts";
import { REACT_MODULES } from "../../value/react-client.ts";
import type { Exercise } from "../exercise/exercise.ts";
import { rejectionText } from "../review/review.ts";

const ENTRY_STEM = /^(submission|solution|index|main)$/i;

/** Without the files that the teacher's replace. They take no part, so they count for nothing. */
export function withoutCopies(sources: Sources, library: Library): Sources {
  const { entry, files } = sources;
  const { modules } = indexOf(library);
  return {
    ...sources,
    files: files.filter(({ name }) => name === entry || !teacherModuleAt(name, entry, modules)),
  };
}

/**
 * The same before the entry is known. A file with an entry's name may be the student's work even though a
 * teacher's module shares that name, and so may the only code that they handed in.
 */
export function withoutLikelyCopies(
  files: SourceFile[],
  library: Library,
  entry: string | undefined,
): SourceFile[] {
  const { modules } = indexOf(library);
  if (modules.length === 0) return files;
  const left = files.filter(({ name, text }) => {
    const given = teacherModuleAt(name, name, modules);
    if (!given) return true;
    const mayBeEntry = ENTRY_STEM.test(stemOf(path.posix.basename(name))) || `/${name}`.endsWith(`/${entry}`);
    return mayBeEntry && text !== textOfModule(library.modules[modules.indexOf(given)]!);
  });
  const code = left.map(({ name }) => name).filter((name) => SOURCE_FILE.test(name));
  return ownWorkAmong(code).length > 0 ? left : files;
}

function whyUnknown(specifier: string): string {
  return isRelative(specifier)
    ? `"${specifier}" is not a module in support/ or workdir/, and nothing else of the exercise can be imported`
    : `"${specifier}" is not one of Node's modules, and config.packages does not list it`;
}

/** A `require` or `import()` of something else fails only when it is called, as it does in Node. */
export function refuseUnknownImports({ imports }: Snippet, library: Library, place: Place): void {
  for (const { specifier, isDeclared } of imports) {
    if (isDeclared && typeof resolveInLibrary(specifier, "", indexOf(library)) === "object")
      throw new InputError(place, whyUnknown(specifier));
  }
}

export function reactImports({ packages }: Library): Import[] {
  return packages.names.includes("react-dom")
    ? REACT_MODULES.map((specifier) => ({ specifier, target: PACKAGE_PREFIX + specifier, isRequired: true }))
    : [];
}

export function importsOfCases({ plan, snippets, library, suites }: Exercise): Import[] {
  if (library.modules.length + library.packages.names.length === 0) return [];
  const all = [...snippets.values()].flatMap(Object.values<Snippet>).flatMap(({ imports }) => imports);
  const ofTypes = casesOf(plan)
    .flatMap(({ action }) => (action.kind === "types" ? action.passages : []))
    .flatMap(({ imports = [] }) => imports.map((specifier) => ({ specifier, isRequired: false })));
  const renders =
    plan.config.page !== undefined &&
    [...snippets.values()].some(({ typescript }) => typescript.needs.includes("render"));
  const ofRender = renders ? reactImports(library) : [];
  const distinct = new Map(
    [...all, ...ofTypes, ...ofRender].map((own) => [`${own.isRequired} ${own.specifier}`, own]),
  );
  const ofCases = [...distinct.values()].flatMap(({ specifier, isRequired }) => {
    const target = resolveInLibrary(specifier, "", indexOf(library));
    return typeof target === "string" ? [{ specifier, target, isRequired }] : [];
  });
  const isThere = ({ target }: Import): boolean => !library.withheld?.includes(target);
  return [...ofCases, ...[...(suites?.values() ?? [])].flatMap(({ given }) => given.filter(isThere))];
}

export function fileOf(name: string, { modules }: Library): string {
  return modules.find((module) => module.name === name)!.file;
}

/** Compiles code that may import from the library. A fault in a teacher's module is the exercise's. */
export async function compileWithLibrary(
  sources: Sources,
  tools: Toolchain,
  options: CompileOptions,
): Promise<Compilation> {
  const compiled = await compile(sources, tools, options);
  const fault = compiled.rejections?.find(({ file }) => isGiven(file));
  if (!fault) return compiled;
  const text =
    fault.code === "missing-import" || fault.code === "foreign-import"
      ? whyUnknown(fault.detail)
      : rejectionText(fault);
  throw new InputError({ ...fault, file: fileOf(fault.file, options.library) }, text);
}

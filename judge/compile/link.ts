// Adds to a program the teacher's modules and the packages that it reaches.
import { withInheritedFields } from "../analysis/private-fields.ts";
import { jointReach } from "../analysis/reach.ts";
import { ASSET_PREFIX, PACKAGE_PREFIX, isGiven } from "../value/given.ts";
import type { Outline } from "../value/names.ts";
import { analyse } from "./analyse.ts";
import { type Library, type TeacherModule, indexOf, textOfModule } from "./library.ts";
import type { ParsedProgram } from "./parse-program.ts";
import type { Module } from "./program.ts";
import type { Toolchain } from "./toolchain.ts";

type Surveyed = ParsedProgram & { rejections?: never };

/** A module never changes, so a class needs its tree read once. */
const parsedModules = new WeakMap<Library, Map<TeacherModule, ParsedProgram>>();

async function parseGiven(name: string, library: Library, tools: Toolchain): Promise<ParsedProgram> {
  const module = library.modules.find((own) => own.name === name)!;
  const known = parsedModules.get(library) ?? new Map<TeacherModule, ParsedProgram>();
  parsedModules.set(library, known);
  if (!known.has(module)) {
    const text = textOfModule(module);
    const input = {
      sources: { entry: name, files: [{ name, text }] },
      library: indexOf(library),
      withUses: false,
    };
    const parsedProgram = await analyse("parseProgram", input, { ...tools, texts: [text ?? ""] });
    if (!parsedProgram) return { rejections: [{ code: "too-complex", file: name }] };
    known.set(module, parsedProgram);
  }
  return known.get(module)!;
}

/** A case can call the teacher's functions and classes through the entry's imports, and a class can extend theirs. */
function jointOutline(outlines: Outline[]): Outline {
  // Of two classes with one name, the student's counts.
  const superclasses = new Map(outlines.toReversed().flatMap((outline) => outline.superclasses));
  const privateTo = new Map(outlines.toReversed().flatMap(({ privateFields }) => privateFields));

  return {
    ...outlines[0]!,
    superclasses: [...superclasses],
    privateFields: withInheritedFields(privateTo, superclasses),
    constructors: outlines.flatMap(({ constructors }) => constructors),
    parameters: outlines.flatMap(({ parameters }) => parameters),
  };
}

const isPackage = (name: string): boolean => name.startsWith(PACKAGE_PREFIX);
const targetsOf = (modules: Module[]): string[] =>
  modules.flatMap(({ imports }) => imports.map(({ target }) => target)).filter(isGiven);

export async function linkLibrary(own: Surveyed, library: Library, tools: Toolchain): Promise<ParsedProgram> {
  const reached = new Set(targetsOf(own.program.modules));
  if (reached.size === 0) return own;
  const parts = [own];
  for (const name of reached) {
    if (isPackage(name) || name.startsWith(ASSET_PREFIX)) continue;
    const parsedProgram = await parseGiven(name, library, tools);
    if (parsedProgram.rejections) return parsedProgram;
    parts.push(parsedProgram);
    for (const target of targetsOf(parsedProgram.program.modules)) reached.add(target);
  }
  const programs = parts.map(({ program }) => program);
  const modules = programs.flatMap((program) => program.modules);
  const reaches = programs.map(({ reach }) => reach);
  if ([...reached].some(isPackage)) {
    const { bundleFor } = await import("./bundle.ts");
    const imports = modules.flatMap((module) => module.imports).filter(({ target }) => isPackage(target));
    const bundle = await bundleFor(imports, library.packages, tools.scratch);
    if (typeof bundle === "string")
      return { rejections: [{ code: "unusable-package", detail: bundle, file: modules[0]!.name }] };
    modules.push(...bundle.modules);
    reaches.push(bundle.reach);
  }
  const outline = jointOutline(programs.map((program) => program.outline));
  return {
    program: { ...own.program, modules, outline, reach: jointReach(reaches) },
    objections: parts.flatMap(({ objections }) => objections),
    uses: own.uses,
  };
}

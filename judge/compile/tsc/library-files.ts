// Where the teacher's modules and the packages' types lie in tsc's file system.
import path from "node:path";
import { isRelative } from "../../analysis/imports.ts";
import { DATA_FILE, DECLARATION_FILE, isDeclaration } from "../../analysis/source-file.ts";
import { MEGABYTE } from "../../files/text.ts";
import { type Packages, isInSupport, textOfModule, typesPackageOf } from "../library.ts";
import type { Program } from "../program.ts";
import { type CheckerFiles, pathOf } from "./environment.ts";

const UNTYPED_FILE = "/untyped-packages.d.ts";
const TYPED_FILE = /\.[cm]?ts$/;

/** A package without types is `any`, unless these texts declare it. Otherwise importing it would be the student's error. */
function untypedDeclarations({ names, files }: Packages, texts: string[]): string {
  const declared = texts.flatMap((text) =>
    Array.from(text.matchAll(/^\s{0,99}declare module ["'](.+?)["']/gm), (own) => own[1]),
  );
  const typed = [...files.keys()].filter((name) => TYPED_FILE.test(name));
  const hasTypes = (name: string): boolean =>
    [name, typesPackageOf(name)].some((own) => typed.some((file) => file.startsWith(`node_modules/${own}/`)));
  return names
    .filter((name) => !hasTypes(name) && !declared.includes(name))
    .map((name) => `declare module "${name}"; declare module "${name}/*";`)
    .join("\n");
}

/** An import may name a teacher's module by another path than its own. A file there then passes it on. */
function detours(
  { modules }: Pick<Program, "modules">,
  given: Record<string, string>,
): Record<string, string> {
  const entry = modules[0]!.name;
  const files: Record<string, string> = {};
  for (const { name, imports } of modules) {
    for (const { specifier, target } of imports) {
      const module = modules.find((own) => own.name === target);
      if (module?.owner !== "teacher" || !isRelative(specifier)) continue;
      const asked = path.posix
        .join(path.posix.dirname(pathOf(name, entry)), specifier)
        .replace(/\/$/, "/index");
      const real = pathOf(target, entry);
      if (DATA_FILE.test(target)) {
        files[asked] = module.text;
        continue;
      }
      const standIn = asked.replace(/(\.([cm]?)[jt]s)?$/, ".$2ts");
      const [stem, realStem] = [standIn, real].map((own) => own.replace(/(\.d)?\.[cm]?[jt]s$/, ""));
      const isFound =
        stem === realStem && (standIn.endsWith(".ts") ? /\.[jt]s$/.test(real) : standIn in given);
      if (isFound || standIn in given) continue;
      const from = JSON.stringify(real.replace(/\.d\.([cm]?)ts$/, ".$1js"));
      files[standIn] =
        module.format === "module"
          ? `export * from ${from};${module.hasDefaultExport ? `export { default } from ${from};` : ""}`
          : `import given = require(${from}); export = given;`;
    }
  }
  return files;
}

export function libraryFiles(
  { modules, declarations = [], library }: Pick<Program, "modules" | "declarations" | "library">,
  { withPackages }: { withPackages: boolean },
): CheckerFiles {
  const entry = modules[0]!.name;
  const { files, given }: CheckerFiles = { files: {}, given: {} };
  for (const module of library.modules.toReversed()) {
    const { name, content } = module;
    // A large file in workdir/ is data, unless something imports it.
    const isWanted =
      isInSupport(name) || content.length < MEGABYTE / 10 || modules.some((own) => own.name === name);
    // A file of declarations may hold globals, which need no import.
    const place = isInSupport(name) && DECLARATION_FILE.test(name) ? files : given;
    if (isWanted) place[pathOf(name, entry)] = textOfModule(module) ?? "";
  }
  Object.assign(given, detours({ modules }, { ...files, ...given }));
  if (withPackages && library.packages.names.length > 0) {
    for (const [name, text] of library.packages.files)
      if (TYPED_FILE.test(name) || name.endsWith("/package.json")) given[`/${name}`] = text;
    const own = [...modules.filter(({ name }) => isDeclaration(name, entry)), ...declarations];
    const texts = [...Object.values(files), ...own.map(({ text = "" }) => text)];
    files[UNTYPED_FILE] = untypedDeclarations(library.packages, texts);
  }
  return { files, given };
}

// Which import means which part of an exercise's library.
import path from "node:path";
import { candidatesFor, finderAmong, isRelative, resolveImport } from "../analysis/imports.ts";
import { DATA_FILE } from "../analysis/source-file.ts";
import { PACKAGE_PREFIX } from "../value/given.ts";
import { isProvided } from "../value/provided.ts";
import { type LibraryIndex, shortName } from "./library.ts";
import type { Fault } from "./program.ts";

/** `zod` for `zod/mini`. Undefined for a path, and for anything that could lead out of a package. */
export function packageOf(specifier: string): string | undefined {
  const parts = specifier.split("/");
  const length = specifier.startsWith("@") ? 2 : 1;
  const isPlain = parts.every((part) => /^[\w@$~+-][\w@$~+.-]*$/.test(part) && part !== "node_modules");
  return isPlain && parts.length >= length ? parts.slice(0, length).join("/") : undefined;
}

/**
 * The teacher's module that a path in a submission stands for: the one whose name ends that path, with
 * any extension. Any folder may have an `index`, so the teacher's stands only for the one beside the entry.
 */
export function teacherModuleAt(target: string, entry: string, modules: string[]): string | undefined {
  if (modules.length === 0) return undefined;
  const bare = target.replace(/(\.d)?\.[cm]?[jt]sx?$|\/$/i, "");
  const parts = bare.split("/");
  const isOwnIndex = parts.at(-1) === "index" && path.posix.dirname(bare) !== path.posix.dirname(entry);
  // Data does not replace code of the same name.
  const find = finderAmong(modules.filter((name) => DATA_FILE.test(name) === DATA_FILE.test(target)));
  for (let start = 0; start < parts.length - Number(isOwnIndex); start++) {
    const ending = parts.slice(start).join("/");
    const names = [ending + target.slice(bare.length), ending].flatMap(candidatesFor);
    const found = ["/support/", "/workdir/", "/"]
      .flatMap((folder) => names.map((name) => folder + name))
      .map(find)
      .find(Boolean);
    if (found) return found;
  }
  return undefined;
}

interface Surroundings {
  entry: string;
  /** The submission's own files. */
  files: string[];
  library: LibraryIndex;
}

/** A module's name, a fault, or undefined for a module that the sandbox provides or lacks. The teacher's file wins. */
export function resolveWithLibrary(
  specifier: string,
  importer: string,
  { entry, files, library }: Surroundings,
): string | Fault | undefined {
  if (isProvided(specifier)) return undefined;
  const found = resolveImport(specifier, importer, finderAmong(files));
  if (isRelative(specifier)) {
    const target = path.posix.join(path.posix.dirname(importer), specifier);
    const isCode = typeof found === "string" && !DATA_FILE.test(found);
    const paths = isCode ? [target] : [target, `${target}.json`];
    const among = (modules: string[]): string | undefined =>
      paths.map((own) => teacherModuleAt(own, entry, modules)).find(Boolean);
    return (
      among(library.modules) ?? (typeof found !== "string" && among(library.withheld) ? undefined : found)
    );
  }
  if (library.packages.includes(packageOf(specifier) ?? "")) return PACKAGE_PREFIX + specifier;
  const allowed = library.packages.join(", ");
  return allowed ? { code: "unlisted-package", detail: allowed } : found;
}

/** The same for a case or a teacher's module, which cannot import a student's file. */
export function resolveInLibrary(
  specifier: string,
  importer: string,
  library: LibraryIndex,
): string | Fault | undefined {
  const name = shortName(importer);
  return resolveWithLibrary(specifier, name, { entry: "", files: [], library });
}

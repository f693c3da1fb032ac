import path from "node:path";
import type { Comment, Program as Tree } from "oxc-parser";
import { isRequire, specifierOf } from "../analysis/imports.ts";
import { outlineOf } from "../analysis/outline.ts";
import { reachOf } from "../analysis/reach.ts";
import { ASSET_FILE, DATA_FILE, isDeclaration, languageOf } from "../analysis/source-file.ts";
import { declaredNames, namesWithTypes, parse, visit } from "../analysis/syntax.ts";
import { type PartUsage, usageOf } from "../analysis/usage.ts";
import { positionOfJsonError, positionsIn } from "../files/positions.ts";
import { ASSET_PREFIX, PACKAGE_PREFIX, isGiven } from "../value/given.ts";
import { asStrictScript } from "./as-script.ts";
import { isJsx } from "./jsx.ts";
import type { LibraryIndex } from "./library.ts";
import { resolveInLibrary, resolveWithLibrary } from "./library-imports.ts";
import {
  type Directive,
  type Module,
  type Program,
  type Rejection,
  type Sources,
  madeModule,
  textOf,
} from "./program.ts";
import { MAX_REJECTIONS, isTypeScriptRule, syntaxRejections } from "./syntax-errors.ts";

/** Errors that the parser read past in TypeScript. They stand, unless `tsc` makes sound JavaScript of the file. */
interface Objection {
  file: string;
  rejections: Rejection[];
  areTypeScriptRules: boolean;
}

export type ParsedProgram =
  /** The program's `code` still has its types. */
  | {
      program: Omit<Program, "library" | "environment">;
      objections: Objection[];
      uses: PartUsage[];
      rejections?: never;
    }
  | { rejections: Rejection[] };

interface ParsedFile {
  module: Module;
  tree: Tree;
  objection?: Objection;
}

function directivesIn(comments: Comment[]): Directive[] {
  return comments
    .filter(({ value }) => /@ts-|^\/\s*<reference/i.test(value))
    .map(({ start, end, value }) => ({ start, end, isForOneLine: !/@ts-nocheck|<reference/i.test(value) }));
}

/** Emitting drops unused imports, so they are checked on the tree as written. */
function importsOf(
  tree: Tree,
  name: string,
  text: string,
  { entry, files, packages = [] }: Sources,
  library: LibraryIndex,
): Pick<Module, "imports" | "importsNode" | "hasJsx"> & { rejections: Rejection[] } {
  const rejections: Rejection[] = [];
  const imports: Module["imports"] = [];
  const surroundings = { entry, files: files.map((file) => file.name), library };
  const resolve = (specifier: string): ReturnType<typeof resolveWithLibrary> =>
    isGiven(name)
      ? resolveInLibrary(specifier, name, library)
      : resolveWithLibrary(specifier, name, surroundings);
  let [importsNode, hasJsx] = [false, false];
  visit(tree, (node) => {
    if (isJsx(node) && !hasJsx) {
      hasJsx = true;
      if (library.packages.includes("react"))
        imports.push({ specifier: "react", target: `${PACKAGE_PREFIX}react`, isRequired: true });
      else rejections.push({ code: "needs-react", file: name, ...positionsIn(text)(node.start) });
    }
    const specifier = specifierOf(node);
    if (specifier !== undefined && library.hasPage && ASSET_FILE.test(specifier))
      return void imports.push({
        specifier,
        target: ASSET_PREFIX + path.posix.join(path.posix.dirname(name), specifier).replace(/^\//, ""),
        isRequired: isRequire(node),
      });
    const isKnown = specifier === undefined || packages.includes(specifier);
    const target = isKnown ? specifier : resolve(specifier);
    importsNode ||= !isKnown && target === undefined;
    const isDecoratedJavaScript = node.type === "Decorator" && languageOf(name) === "javascript";
    const fault = isDecoratedJavaScript ? ({ code: "decorator" } as const) : target;
    if (typeof fault === "string")
      imports.push({ specifier: specifier!, target: fault, isRequired: isRequire(node) });
    else if (fault && rejections.length < MAX_REJECTIONS)
      rejections.push({ ...fault, file: name, ...positionsIn(text)(node.start) });
  });
  return { imports, importsNode, hasJsx, rejections };
}

const ownerOf = (name: string): Module["owner"] => (isGiven(name) ? "teacher" : "student");

function exportsByName({ body }: Tree): boolean {
  return body.some(
    (node) =>
      (node.type === "ExportNamedDeclaration" && node.specifiers.length > 0) ||
      (node.type === "ExportDefaultDeclaration" && node.declaration.type === "Identifier"),
  );
}

function hasDefaultExport({ body }: Tree): boolean {
  return body.some(
    (node) =>
      node.type === "ExportDefaultDeclaration" ||
      (node.type === "ExportNamedDeclaration" &&
        node.specifiers.some(
          ({ exported }) => exported.type === "Identifier" && exported.name === "default",
        )),
  );
}

/** Node gives a JSON file's value as a script's exports. */
function parseData(name: string, text: string): ParsedFile | Rejection[] {
  try {
    JSON.parse(text);
  } catch (error) {
    const position = positionOfJsonError(error as Error, text);
    return [{ code: "syntax", detail: (error as Error).message, file: name, ...position }];
  }
  const code = `module.exports = JSON.parse(${JSON.stringify(text)});`;
  return {
    module: { ...madeModule(name, ownerOf(name), code, []), text, strict: true },
    tree: parse("data.js", "").tree,
  };
}

function parseFile(
  name: string,
  text: string,
  sources: Sources,
  library: LibraryIndex,
): ParsedFile | Rejection[] {
  if (DATA_FILE.test(name)) return parseData(name, text);
  const entry = isGiven(name) ? "" : sources.entry;
  const declaresOnly = isDeclaration(name, entry);
  const { tree, sourceType, errors, comments } = parse(name, text, declaresOnly);
  const objection =
    errors.length > 0
      ? {
          file: name,
          rejections: syntaxRejections(errors, name, text),
          areTypeScriptRules: errors.every(isTypeScriptRule),
        }
      : undefined;
  if (objection && (languageOf(name) === "javascript" || declaresOnly || tree.body.length === 0))
    return objection.rejections;
  const { rejections, imports, importsNode, hasJsx } = importsOf(tree, name, text, sources, library);
  if (rejections.length > 0) return rejections;

  const isModule = sourceType === "module";
  const standsAlone = name === entry && !sources.roots && !sources.packages?.length && imports.length === 0;
  const script = isModule && standsAlone && !objection ? asStrictScript(tree, text) : undefined;
  const module: Module = {
    name,
    owner: ownerOf(name),
    text,
    code: declaresOnly ? "" : (script ?? text).replace(/^#!/, "//"),
    format: isModule && script === undefined ? "module" : "script",
    strict:
      isModule ||
      tree.body.some((statement) => "directive" in statement && statement.directive === "use strict"),
    topLevel: [...new Set(tree.body.flatMap(declaredNames))],
    topLevelWithTypes: [...new Set(tree.body.flatMap(namesWithTypes))],
    imports,
    importsNode,
    hasJsx,
    exportsByName: exportsByName(tree),
    hasDefaultExport: hasDefaultExport(tree),
    isGlobal: !isModule,
    directives: /@ts-|<reference/i.test(text) ? directivesIn(comments()) : [],
  };
  return { module, tree, objection };
}

/**
 * Reads the syntax trees of the entry and of the files that it reaches, short of the library's.
 * `withUses` is for an exercise with rules.
 */
export function parseProgram({
  sources,
  library,
  withUses,
}: {
  sources: Sources;
  library: LibraryIndex;
  withUses: boolean;
}): ParsedProgram {
  const reached = new Set([sources.entry, ...(sources.roots ?? [])]);
  const files: ParsedFile[] = [];
  for (const name of reached) {
    const text = textOf(sources, name);
    if (text === undefined) return { rejections: [{ code: "not-text", file: name }] };
    const file = parseFile(name, text, sources, library);
    if (Array.isArray(file)) return { rejections: file };
    for (const { target } of file.module.imports)
      if (!isGiven(target) && !sources.packages?.includes(target)) reached.add(target);
    files.push(file);
  }
  const modules = files.map(({ module }) => module);
  return {
    program: {
      language: languageOf(sources.entry),
      modules,
      outline: outlineOf(files.map(({ tree }) => tree)),
      reach: reachOf(files.map(({ tree, module }) => ({ tree, strict: module.strict }))),
    },
    objections: files.flatMap(({ objection }) => objection ?? []),
    uses: withUses ? usageOf(files.map(({ module, tree }) => ({ ...module, tree }))) : [],
  };
}

export function isSoundJavaScript({ code, format }: Pick<Module, "code" | "format">): boolean {
  return parse(format === "module" ? "emitted.mjs" : "emitted.cjs", code).errors.length === 0;
}

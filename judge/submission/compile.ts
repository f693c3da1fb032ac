import type { Program as Tree } from "oxc-parser";
import { transformSync } from "oxc-transform";
import { positionsIn } from "../files/positions.ts";
import { asStrictScript } from "./as-script.ts";
import { resolveImport, specifierOf } from "./imports.ts";
import { outlineOf } from "./outline.ts";
import {
  type Compilation,
  type Fault,
  type Module,
  type Rejection,
  type Sources,
  languageOf,
  textOf,
} from "./program.ts";
import { DECLARATION_FILE } from "./read.ts";
import { type SourceType, declaredNames, parse, visit } from "./syntax.ts";

const MAX_REJECTIONS = 10;

interface Diagnostic {
  severity: string;
  message: string;
  labels: { start: number }[];
  codeframe: string | null;
}

/** Such as a required parameter after an optional one. The code is clear, so this is for the type check. */
function isTypeScriptRule({ codeframe }: Diagnostic): boolean {
  return /^\W*x? ?TS\(\d+\)/.test(codeframe ?? "");
}

export function stripTypes(
  text: string,
  sourceType: SourceType,
): { code: string; mappings?: string; errors: Diagnostic[] } {
  const { code, map, errors } = transformSync("source.ts", text, { lang: "ts", sourceType, sourcemap: true });
  return { code, mappings: map?.mappings, errors: errors.filter((error) => error.severity === "Error") };
}

function compileFile(
  name: string,
  text: string,
  { files, packages = [] }: Sources,
): { module: Module; tree: Tree } | Rejection[] {
  const at = (fault: Fault, offset: number): Rejection => ({
    ...fault,
    file: name,
    ...positionsIn(text)(offset),
  });
  const syntaxError = ({ message, labels }: Diagnostic): Rejection => {
    const offsets = labels.map(({ start }) => start).sort((a, b) => a - b);
    const opener = message.endsWith("`EOF`") && offsets.length > 1 ? text[offsets[0]!] : undefined;
    if (opener && "([{".includes(opener)) return at({ code: "unclosed", detail: opener }, offsets[0]!);
    // The last label is where the parser stopped, or the second of two declarations.
    return at({ code: "syntax", detail: message }, Math.min(offsets.at(-1) ?? 0, text.trimEnd().length));
  };
  const syntaxErrors = (errors: Diagnostic[]): Rejection[] =>
    errors.slice(0, MAX_REJECTIONS).map(syntaxError);

  const { tree, sourceType, errors } = parse(name, text);
  const needsStripping = languageOf(name) === "typescript" && !DECLARATION_FILE.test(name);
  const isUnderstood = needsStripping && tree.body.length > 0 && errors.every(isTypeScriptRule);
  if (errors.length > 0 && !isUnderstood) return syntaxErrors(errors);

  // Stripping drops unused imports, so they are checked on the tree as written.
  const rejections: Rejection[] = [];
  const imports: Module["imports"] = [];
  visit(tree, (node) => {
    const specifier = specifierOf(node);
    const isKnown = specifier === undefined || packages.includes(specifier);
    const target = isKnown
      ? specifier
      : resolveImport(specifier, name, (own) => files.some((file) => file.name === own));
    const fault = node.type === "Decorator" ? ({ code: "decorator" } as const) : target;
    if (typeof fault === "string") imports.push([specifier!, fault]);
    else if (fault && rejections.length < MAX_REJECTIONS) rejections.push(at(fault, node.start));
  });
  if (rejections.length > 0) return rejections;

  const standsAlone = files.length === 1 && packages.length + imports.length === 0;
  const script = sourceType === "module" && standsAlone ? asStrictScript(tree, text) : undefined;
  const runsAs = script === undefined ? sourceType : "commonjs";
  const stripped = needsStripping ? stripTypes(script ?? text, runsAs) : { code: script ?? text, errors: [] };
  const canRun = stripped.code !== "" && stripped.errors.every(isTypeScriptRule);
  if (stripped.errors.length > 0 && !canRun) return syntaxErrors(stripped.errors);
  const module: Module = {
    name,
    format: runsAs === "module" ? "module" : "script",
    strict:
      sourceType === "module" ||
      tree.body.some((statement) => "directive" in statement && statement.directive === "use strict"),
    code: stripped.code.replace(/^#!/, "//"),
    mappings: stripped.mappings,
    topLevel: [...new Set(tree.body.flatMap(declaredNames))],
    imports,
  };
  return { module, tree };
}

/** Compiles the entry and the files that it reaches. Use `compile` from `guarded.ts` on a student's text. */
export function compileSources(sources: Sources): Compilation {
  const reached = new Set([sources.entry]);
  const modules: Module[] = [];
  const trees: Tree[] = [];
  for (const name of reached) {
    const text = textOf(sources, name);
    if (text === undefined) return { rejections: [{ code: "not-text", file: name }] };
    const result = compileFile(name, text, sources);
    if (Array.isArray(result)) return { rejections: result };
    for (const [, target] of result.module.imports)
      if (!sources.packages?.includes(target)) reached.add(target);
    modules.push(DECLARATION_FILE.test(name) ? { ...result.module, code: "" } : result.module);
    trees.push(result.tree);
  }
  return { program: { language: languageOf(sources.entry), modules, outline: outlineOf(trees) } };
}

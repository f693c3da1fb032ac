import { finderAmong, resolveImport, specifierOf } from "../analysis/imports.ts";
import { exportedNames } from "../analysis/outline.ts";
import { DATA_FILE, DECLARATION_FILE, type SourceFile } from "../analysis/source-file.ts";
import { type Node, namesWithTypes, parse, visit } from "../analysis/syntax.ts";

const TEST_FRAMEWORK = /^(node:test|vitest|@jest\/globals|mocha|chai|bun:test)$/;

/** Enough of a file to tell whether it is the one to grade. */
export interface FileSummary {
  /** What it declares at its top level, or exports. */
  offers: string[];
  exports: string[];
  /** What it takes from other files. */
  borrows: string[];
  /** The files that it imports. Undefined when they are not known. */
  imports?: string[];
  /** The files whose exports it all exports again. */
  passesOn: string[];
  isTest: boolean;
}

/** For code that has no tree. If it is the student's answer, they should hear what is wrong with it. */
export function guessSummary(text: string): FileSummary {
  const declaration = /\b(?:function\*?|class|const|let|var|enum|interface|type)\s+([\p{L}_$][\p{L}\d_$]*)/gu;
  const offers = [...new Set(Array.from(text.matchAll(declaration), ([, name]) => name!))];
  return { offers, exports: offers, borrows: [], passesOn: [], isTest: false };
}

function isImport(statement: Node): boolean {
  if (statement.type !== "VariableDeclaration") return /^(TS)?Import/.test(statement.type);
  return statement.declarations.every(
    ({ init }) => init && specifierOf(init.type === "MemberExpression" ? init.object : init) !== undefined,
  );
}

function isTestCall(statement: Node): boolean {
  const call = statement.type === "ExpressionStatement" ? statement.expression : undefined;
  return (
    call?.type === "CallExpression" &&
    call.callee.type === "Identifier" &&
    /^(describe|it|test)$/.test(call.callee.name) &&
    call.arguments.length > 1
  );
}

function sketchOf({ name, text = "" }: SourceFile, names: string[]): FileSummary {
  if (DATA_FILE.test(name)) return { ...guessSummary(""), imports: [] };
  const { tree, errors } = parse(name, text, names.length > 1 && DECLARATION_FILE.test(name));
  if (errors.length > 0 && tree.body.length === 0) return { ...guessSummary(text), imports: [] };
  const sketch: Required<FileSummary> = {
    offers: [],
    exports: [],
    borrows: [],
    imports: [],
    passesOn: [],
    isTest: tree.body.some(isTestCall),
  };
  for (const statement of tree.body) {
    sketch[isImport(statement) ? "borrows" : "offers"].push(...namesWithTypes(statement));
    if (statement.type === "ExportNamedDeclaration") sketch.exports.push(...namesWithTypes(statement));
  }
  visit(tree, (node, parent) => {
    sketch.exports.push(...exportedNames(node, parent).filter((own) => own !== undefined));
    const specifier = specifierOf(node);
    const target = specifier && resolveImport(specifier, name, finderAmong(names));
    sketch.isTest ||= TEST_FRAMEWORK.test(specifier ?? "");
    if (!target || typeof target !== "string") return;
    sketch.imports.push(target);
    if (node.type === "ExportAllDeclaration" && !node.exported) sketch.passesOn.push(target);
  });
  return { ...sketch, offers: [...sketch.offers, ...sketch.exports] };
}

export function summarize(files: SourceFile[]): FileSummary[] {
  const names = files.map(({ name }) => name);
  return files.map((file) => sketchOf(file, names));
}

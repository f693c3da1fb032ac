// What the references say about the names that an exercise asks for.
import { finderAmong, resolveImport, specifierOf } from "../../../analysis/imports.ts";
import { exportedNames, isExportObject } from "../../../analysis/outline.ts";
import { DATA_FILE, isDeclaration } from "../../../analysis/source-file.ts";
import {
  type Node,
  boundNames,
  declaredNames,
  isFunction,
  namesWithTypes,
  parse,
  unwrapped,
  visit,
} from "../../../analysis/syntax.ts";
import type { Sources } from "../../../compile/program.ts";

export interface ReferenceNames {
  exported: Set<string>;
  /** Those of the exports that do not exist when the code runs. */
  typesOnly: Set<string>;
  /** Exported or not. */
  declared: Set<string>;
}

/** The name of a function or class that is the default export, or the whole of `module.exports`. */
function wholeExport(node: Node): string[] {
  const isAssigned = node.type === "AssignmentExpression" && isExportObject(node.left);
  const value =
    node.type === "ExportDefaultDeclaration"
      ? node.declaration
      : node.type === "TSExportAssignment"
        ? node.expression
        : isAssigned && node.right;
  if (!value) return [];
  const inner = unwrapped(value);
  return boundNames("id" in inner ? (inner.id as Node | null) : inner);
}

/** A file without exports offers all that it declares, except the functions that only serve its other ones. */
function offeredByScript(statements: Node[]): string[] {
  const used = new Set<string>();
  for (const statement of statements) {
    const own = namesWithTypes(statement);
    if (own.length === 0) continue;
    visit(statement, (node, parent) => {
      const isMember = parent?.type === "MemberExpression" && parent.property === node;
      if (node.type === "Identifier" && !isMember && !own.includes(node.name)) used.add(node.name);
    });
  }
  return statements
    .filter((statement) => !isImported(statement))
    .flatMap(namesWithTypes)
    .filter((name) => /^\p{Lu}/u.test(name) || !used.has(name));
}

function isImported(statement: Node): boolean {
  let isFound = statement.type === "ImportDeclaration";
  if (statement.type === "VariableDeclaration")
    visit(statement, (node) => {
      isFound ||= specifierOf(node) !== undefined;
      return !isFunction(node);
    });
  return isFound;
}

export function referenceNames({ entry, files }: Sources): ReferenceNames {
  const trees = new Map(
    files
      .filter(({ name }) => !DATA_FILE.test(name))
      .map(({ name, text = "" }) => [name, parse(name, text, isDeclaration(name, entry)).tree]),
  );
  const exported = new Set<string>();
  const exporters = new Set([entry]);
  for (const file of exporters) {
    const tree = trees.get(file);
    if (!tree) continue;
    visit(tree, (node, parent) => {
      const isTopExport = node.type === "ExportNamedDeclaration" && parent === tree;
      const names = [...(isTopExport ? namesWithTypes(node) : []), ...exportedNames(node, parent)];
      for (const name of [...names, ...wholeExport(node)]) if (name !== undefined) exported.add(name);
      if (node.type !== "ExportAllDeclaration" || node.exported) return;
      const target = resolveImport(node.source.value, file, finderAmong([...trees.keys()]));
      if (target && typeof target === "string") exporters.add(target);
    });
  }
  const statements = trees.get(entry)?.body ?? [];
  if (exported.size === 0) for (const name of offeredByScript(statements)) exported.add(name);
  const everywhere = [...trees.values()].flatMap(({ body }): Node[] => body);
  const values = everywhere.filter(({ type }) => type !== "ImportDeclaration").flatMap(declaredNames);
  const types = everywhere.filter(({ type }) => type !== "ImportDeclaration").flatMap(namesWithTypes);
  return {
    exported,
    typesOnly: new Set(types.filter((name) => !values.includes(name))),
    declared: new Set([...exported, ...statements.flatMap(namesWithTypes)]),
  };
}

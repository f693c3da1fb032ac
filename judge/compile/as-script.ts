import type { Program as Tree } from "oxc-parser";
import { type Node, declaredNames, isFunction, visit } from "../analysis/syntax.ts";
import { camelCase } from "../value/names.ts";

/** Syntax that a script lacks, or reads in another way. */
function needsModule(tree: Tree): boolean {
  let found = false;
  const scan = (root: Node, isTopLevel: boolean): void =>
    visit(root, (node) => {
      const isOwnExport = node.type === "ExportNamedDeclaration" && node.declaration !== null;
      found ||= /^(TS)?(Import|Export|Meta)/.test(node.type) && !isOwnExport;
      // A decorator may stand before `export`, and would be cut off from its class when that word goes.
      found ||= node.type === "Decorator";
      if (!isTopLevel) return true;
      found ||=
        node.type === "ThisExpression" ||
        node.type === "AwaitExpression" ||
        (node.type === "ForOfStatement" && node.await) ||
        (node.type === "VariableDeclaration" && node.kind === "await using") ||
        (node.type === "Identifier" && node.name === "arguments");
      if (!isFunction(node) || node.type === "ArrowFunctionExpression") return true;
      scan(node, false);
      return false;
    });
  scan(tree, true);
  return found;
}

/**
 * A module that only puts `export` before its declarations is a strict script without that word.
 * A script is compiled once, and a module again for every context. Every position stays the same.
 */
export function asStrictScript(tree: Tree, text: string): string | undefined {
  // If the code has both `word_count` and `wordCount`, only `export` tells which of them a case means.
  const names = tree.body.flatMap(declaredNames).map(camelCase);
  if (new Set(names).size < names.length || needsModule(tree)) return undefined;
  const starts = tree.body.filter(({ type }) => type === "ExportNamedDeclaration").map(({ start }) => start);
  const exportStarts = new Set(starts);
  // The semicolon ends the statement before it, as the word did.
  return text.replace(/export/g, (word, offset: number) => (exportStarts.has(offset) ? ";     " : word));
}

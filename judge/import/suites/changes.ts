// Which names a piece of code may change, going by its syntax alone.
import { type Node, boundNames, keyName, unwrapped, visit } from "../../analysis/syntax.ts";

export const MUTATORS = /^(push|pop|shift|unshift|splice|sort|reverse|fill|set|add|delete|clear)$/;

export interface Changes {
  /** Names that get another value. */
  assigned: Set<string>;
  /** Names of objects whose contents change. */
  mutated: Set<string>;
}

/** The `a` of `a.b[0].c`. */
export function rootName(node: Node): string | undefined {
  const inner = unwrapped(node);
  if (inner.type === "MemberExpression") return rootName(inner.object);
  return inner.type === "Identifier" ? inner.name : undefined;
}

/** What this node assigns to or deletes. */
export function targetOf(node: Node): Node | undefined {
  if (/^(AssignmentExpression|ForOfStatement|ForInStatement)$/.test(node.type) && "left" in node)
    return unwrapped(node.left);
  if (node.type === "UpdateExpression" || (node.type === "UnaryExpression" && node.operator === "delete"))
    return unwrapped(node.argument);
  return undefined;
}

export function changesIn(root: Node): Changes {
  const changes: Changes = { assigned: new Set(), mutated: new Set() };
  const mutate = (node: Node): void => void changes.mutated.add(rootName(node) ?? "");
  visit(root, (node) => {
    const target = targetOf(node);
    if (target?.type === "MemberExpression") mutate(target);
    else if (target) for (const name of boundNames(target)) changes.assigned.add(name);
    if (target?.type.endsWith("Pattern"))
      visit(target, (part) => (part.type === "MemberExpression" ? mutate(part) : undefined));
    if (node.type === "VariableDeclaration" && node.kind === "var")
      for (const name of node.declarations.flatMap(({ id }) => boundNames(id))) changes.assigned.add(name);
    if (node.type !== "CallExpression") return;
    const method = keyName(unwrapped(node.callee)) ?? "";
    if (MUTATORS.test(method)) mutate(node.callee);
    if (/^(assign|defineProperty)$/.test(method) && node.arguments[0]) mutate(node.arguments[0]);
  });
  return changes;
}

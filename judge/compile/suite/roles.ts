// The part that an expression plays in the code around it.
import type { NodePath } from "../../analysis/scopes.ts";
import { type Splice, wrap } from "../../analysis/splice.ts";

export function isCallee({ node, parent }: NodePath): boolean {
  const owner = parent?.node;
  return (
    ((owner?.type === "CallExpression" || owner?.type === "NewExpression") && owner.callee === node) ||
    (owner?.type === "TaggedTemplateExpression" && owner.tag === node)
  );
}

/** A call in this place needs brackets, or `new` would take its arguments. */
export function followsNew({ node, parent }: NodePath): boolean {
  if (parent?.node.type === "MemberExpression" && parent.node.object === node) return followsNew(parent);
  return parent?.node.type === "NewExpression" && parent.node.callee === node;
}

export function isAssignedTo({ node, parent }: NodePath): boolean {
  const owner = parent!.node;
  if (owner.type === "Property") return parent!.parent!.node.type === "ObjectPattern" && owner.value === node;
  if (/^(Assignment(Expression|Pattern)|For(In|Of)Statement)$/.test(owner.type))
    return "left" in owner && owner.left === node;
  return /^(UpdateExpression|ArrayPattern|RestElement)$/.test(owner.type);
}

/** A bracket in this place would continue the line before it, if that has no semicolon. */
export function opensStatement({ node, parent }: NodePath): boolean {
  if (parent?.node.start !== node.start) return false;
  if (parent.node.type !== "ExpressionStatement") return opensStatement(parent);
  return /^(Program|BlockStatement|SwitchCase|StaticBlock)$/.test(parent.parent!.node.type);
}

/** Passes an expression through one of the loader's functions. */
export function through(name: string, path: NodePath): [open: Splice, close: Splice] {
  const [open, close] = followsNew(path) ? ["(", ")"] : ["", ""];
  return wrap(path.node, `${open}$judge.${name}((`, `))${close}`) as [Splice, Splice];
}

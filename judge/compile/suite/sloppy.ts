// A submission can reach a sloppy function through `caller`. So a test file runs as strict code, and what
// sloppy code does in another way goes through the loader.
import { type NodePath, enclosing, isReference, lookUp } from "../../analysis/scopes.ts";
import type { Splice } from "../../analysis/splice.ts";
import { type Node, isClass, isFunction, keyName } from "../../analysis/syntax.ts";
import { isAssignedTo, isCallee, through } from "./roles.ts";

export function asksForStrict(node: Node): boolean {
  const block = isFunction(node) ? node.body : node;
  return (
    (block?.type === "Program" || block?.type === "BlockStatement") &&
    block.body.some((own) => "directive" in own && own.directive === "use strict")
  );
}

const isSloppy = (path: NodePath): boolean => !enclosing(path, (own) => isClass(own) || asksForStrict(own));
const hasOwnThis = (node: Node): boolean => isFunction(node) && node.type !== "ArrowFunctionExpression";
const isDeletion = (node: Node): boolean => node.type === "UnaryExpression" && node.operator === "delete";

export const isEvalCall = (path: NodePath): boolean =>
  path.node.type === "Identifier" && path.node.name === "eval" && isCallee(path);

/** What has no strict form. `functions` are the names of all function declarations. */
export function needsSloppy(path: NodePath, functions: ReadonlySet<string>): boolean {
  const { node, parent } = path;
  if (node.type === "ChainExpression") return isDeletion(parent!.node);
  if (node.type !== "Identifier") return node.type === "MemberExpression" && keyName(node) === "callee";
  if (!isReference(path) || lookUp(node.name, path)) return false;
  // A function is seen outside its block, and a global may be read-only.
  if (node.name !== "arguments")
    return isEvalCall(path) || functions.has(node.name) || (isAssignedTo(path) && node.name in globalThis);
  // Its items and the parameters change together.
  const owner = enclosing(path, hasOwnThis);
  return isFunction(owner) && owner.params.length > 0;
}

/** The wrapping, if any, with which this node does in strict code what it did in sloppy code. */
export function asSloppy(path: NodePath): [Splice, Splice][] {
  const { node, parent } = path;
  const isTarget =
    parent?.node.type === "MemberExpression" &&
    parent.node.object === node &&
    node.type !== "Super" &&
    (isAssignedTo(parent) || isDeletion(parent.parent!.node));
  const names = [
    ...(isTarget ? ["lenient"] : []),
    ...(isDeletion(node) && "argument" in node && node.argument?.type === "MemberExpression"
      ? ["deleted"]
      : []),
    ...(node.type === "ThisExpression" ? ["self"] : []),
  ];
  return names.length > 0 && isSloppy(path) ? names.map((name) => through(name, path)) : [];
}

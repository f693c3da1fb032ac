import { type FunctionNode, type Node, childNodes, keyName, unwrapped, visit } from "./syntax.ts";

const isThis = (node: Node): boolean => unwrapped(node).type === "ThisExpression";

/** The nodes that belong to this function, and not to one inside it. An arrow function shares its `this`. */
function ownNodes(body: Node, withArrows: boolean): Node[] {
  const nodes: Node[] = [];
  visit(body, (node) => {
    nodes.push(node);
    return !/^(Function|Class)/.test(node.type) && (withArrows || node.type !== "ArrowFunctionExpression");
  });
  return nodes;
}

/** A constructor may return `this`, or call itself with `new` when its caller forgot to. */
function returnsValue(body: Node, name: string): boolean {
  return ownNodes(body, false).some((node) => {
    const result = node.type === "ReturnStatement" && node.argument && unwrapped(node.argument);
    const isSelf =
      result && result.type === "NewExpression" && "name" in result.callee && result.callee.name === name;
    return result && !isThis(result) && !isSelf;
  });
}

/** A new object has nothing to read, so a function that reads a field before setting it keeps a memo there. */
function startsBySetting(body: Node): boolean {
  const usesField = (node: Node): boolean => node.type === "MemberExpression" && isThis(node.object);
  const first = ownNodes(body, true).find((node) => childNodes(node).some(usesField));
  if (!first)
    return ownNodes(body, true).some((node) => node.type === "CallExpression" && node.arguments.some(isThis));
  if (first.type !== "AssignmentExpression" || first.operator !== "=" || !usesField(first.left)) return false;
  return !ownNodes(first.right, false).some(
    (node) => usesField(node) && keyName(node) === keyName(first.left),
  );
}

/** Whether a plain function is an old-style constructor, which a case must call with `new`. */
export function actsAsConstructor(node: FunctionNode, name: string, parent: Node | undefined): boolean {
  const { body } = node;
  if (node.type === "ArrowFunctionExpression" || node.async || node.generator || !body) return false;
  if (parent && "key" in parent) return false;
  const nodes = ownNodes(body, true);
  if (nodes.some((own) => own.type === "MetaProperty" && own.meta.name === "new")) return true;
  if (returnsValue(body, name)) return false;
  return /^\p{Lu}/u.test(name) ? nodes.some(isThis) : startsBySetting(body);
}

// Questions about a node of the student's code, which logic errors, pitfalls and value tracing all ask.
import type { Span } from "../analysis/splice.ts";
import { type FunctionNode, type Node, isFunction, keyName } from "../analysis/syntax.ts";
import { type EditableFile, type Loop, isLoop } from "./editable-file.ts";

interface MethodCall {
  name: string;
  owner: Node;
  property: Node;
  given: Node[];
}

/** The parts of `owner.name(...given)`, if the node is a call of one of these methods. Without names, of any. */
export function methodCall(node: Node | null | undefined, ...names: string[]): MethodCall | undefined {
  if (node?.type !== "CallExpression" || node.callee.type !== "MemberExpression" || node.callee.computed)
    return undefined;
  const name = keyName(node.callee)!;
  const isWanted = names.length === 0 || names.includes(name);
  return isWanted
    ? { name, owner: node.callee.object, property: node.callee.property, given: node.arguments }
    : undefined;
}

export const isComparison = (node: Node): node is Node & { type: "BinaryExpression" } =>
  node.type === "BinaryExpression" && /^([<>]=?|[=!]==?)$/.test(node.operator);

export function isWithin(inner: Span, outer: Span): boolean {
  return inner.start >= outer.start && inner.end <= outer.end;
}

/** All that a node holds, at any depth. */
export function inside(outer: Node, { nodes }: EditableFile): Node[] {
  return nodes.filter((node) => node !== outer && isWithin(node, outer));
}

/** Whether it is a statement by itself, so that nothing uses its value. */
export function isDiscarded(node: Node, code: EditableFile): boolean {
  return code.parentOf(node)?.type === "ExpressionStatement";
}

/** Whether only its truth counts. */
export function isTested(node: Node, code: EditableFile): boolean {
  const parent = code.parentOf(node)!;
  if (parent.type === "LogicalExpression") return isTested(parent, code);
  return (
    (parent.type === "UnaryExpression" && parent.operator === "!") ||
    (Reflect.get(parent, "test") === node && parent.type !== "SwitchCase")
  );
}

/** The expression that a name was declared with, or the node itself. */
export function originOf(node: Node, code: EditableFile): Node {
  const binding = node.type === "Identifier" ? code.bindingOf(node.name, node) : undefined;
  return binding?.origin && binding.keys.length === 0 ? binding.origin : node;
}

/** The student's function or method that a callee stands for. */
export function functionCalled(callee: Node, code: EditableFile): FunctionNode | undefined {
  const name = callee.type === "Identifier" ? callee.name : keyName(callee);
  const isMethod = callee.type !== "Identifier";
  const found = code.nodes.find((node) =>
    isMethod
      ? node.type === "MethodDefinition" && keyName(node) === name
      : node.type === "FunctionDeclaration" && node.id?.name === name,
  );
  const target = found?.type === "MethodDefinition" ? found.value : (found ?? originOf(callee, code));
  return isFunction(target) ? target : undefined;
}

/** The loop in whose head this stands. */
export function loopHeadedBy(node: Node, code: EditableFile): Loop | undefined {
  const loop = code.ancestorsOf(node).find(isLoop);
  return loop && (node.end <= loop.body.start || node.start >= loop.body.end) ? loop : undefined;
}

/** The nearest loop of the same function. */
export function loopAround(node: Node, code: EditableFile): Loop | undefined {
  const loop = code.ancestorsOf(node).find(isLoop);
  return loop && code.functionOf(loop) === code.functionOf(node) ? loop : undefined;
}

/** The list of statements that it stands in. */
export function siblingsOf(node: Node, code: EditableFile): Node[] {
  const parent = code.parentOf(node)!;
  const list = parent.type === "SwitchCase" ? parent.consequent : "body" in parent ? parent.body : undefined;
  return Array.isArray(list) && (list as Node[]).includes(node) ? list : [];
}

/** A loop's body, or each branch of an `if` with its `else if`s. */
export function bodiesOf(node: Node): Node[] {
  if (node.type !== "IfStatement") return isLoop(node) ? [node.body] : [];
  const { consequent, alternate } = node;
  if (!alternate) return [consequent];
  return alternate.type === "IfStatement" ? [consequent, ...bodiesOf(alternate)] : [consequent, alternate];
}

/** What an assignment, a `++` or a `--` writes to. Undefined for any other node. */
export function writtenBy(node: Node): Node | undefined {
  if (node.type === "AssignmentExpression") return node.left;
  return node.type === "UpdateExpression" ? node.argument : undefined;
}

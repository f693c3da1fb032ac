// What the marks for stepping have to know of a syntax tree.
import type { NodePath } from "../../analysis/scopes.ts";
import { type Node, boundNames, isFunction, visit } from "../../analysis/syntax.ts";
import { isLoop } from "../step-marks.ts";

/** A statement that does something itself, as against holding others or declaring a function. */
export function isStep(node: Node): boolean {
  if (node.type === "ExportNamedDeclaration") return node.declaration?.type === "VariableDeclaration";
  if (node.type === "ExportDefaultDeclaration") return !node.declaration.type.endsWith("Declaration");
  if (node.type === "LabeledStatement") return isStep(node.body);
  return (
    /(Statement|VariableDeclaration)$/.test(node.type) &&
    !/^(Block|Empty|Try|DoWhile)Statement$/.test(node.type) &&
    !Reflect.get(node, "directive")
  );
}

/** The loop whose next round a `continue` starts. */
export function continuedLoop(path: NodePath, label: string | undefined): Node | undefined {
  const hasLabel = ({ parent }: NodePath): boolean =>
    parent?.node.type === "LabeledStatement" && (parent.node.label.name === label || hasLabel(parent));
  for (let own = path.parent; own; own = own.parent)
    if (isLoop(own.node) && (label === undefined || hasLabel(own))) return own.node;
  return undefined;
}

/** A function's body may declare a function twice, or also as a `var`. A block may not. */
export function fitsInBlock(body: Node & { type: "BlockStatement" }): boolean {
  const functions = body.body.flatMap((own) =>
    own.type === "FunctionDeclaration" ? boundNames(own.id) : [],
  );
  let fits = new Set(functions).size === functions.length;
  if (functions.length > 0)
    visit(body, (node) => {
      if (node.type === "VariableDeclaration" && node.kind === "var")
        fits &&= !node.declarations.some(({ id }) => boundNames(id).some((name) => functions.includes(name)));
      return !isFunction(node);
    });
  return fits;
}

/** V8 quotes this expression in an error such as "… is not a function", and would quote a mark around it too. */
export function isQuotedInErrors({ node, parent }: NodePath): boolean {
  const holder = parent!.node;
  const is = (key: string): boolean => Reflect.get(holder, key) === node;
  if (holder.type === "VariableDeclarator") return holder.id.type !== "Identifier";
  if (holder.type === "AssignmentExpression") return holder.left.type.endsWith("Pattern");
  return is("object") || is("callee") || is("tag") || /^(SpreadElement|ForOfStatement)$/.test(holder.type);
}

/** `(function (Color) { … })(Color || (Color = {}))`, which tsc writes for an enum or a namespace. */
export function isNamespaceCall(node: Node | undefined): boolean {
  if (node?.type !== "CallExpression" || node.callee.type !== "FunctionExpression") return false;
  const [given] = node.arguments;
  const choice = given?.type === "AssignmentExpression" ? given.right : given;
  return choice?.type === "LogicalExpression" && choice.right.type === "AssignmentExpression";
}

// Makes sure that the code beside a borrowed expression cannot read it.
//
// The expression stands in a function of its own, which the student's code cannot name, so the `toString` of the
// student's functions shows only a call. Every other way to it goes through a global, `this`, `arguments`, a caught
// error, or one of a few properties. Code that has one of the first four gets no borrowed repair. A property can
// have a computed name, so each of those is checked as the code runs.
import { type Splice, spliced, wrap } from "../../analysis/splice.ts";
import { type Node, childNodes, isFunction, keyName, parse } from "../../analysis/syntax.ts";
import type { EditableFile } from "../editable-file.ts";
import { BORROWED } from "./edits.ts";

const HARMLESS = new Set(
  "undefined NaN Infinity Math Number String Boolean BigInt Array Set Map Date JSON parseInt parseFloat isNaN isFinite prompt".split(
    " ",
  ),
);
/** These are harmless only with one of these members. */
const MEMBERS = new Map([
  ["Object", /^(keys|values|entries|fromEntries|hasOwn|is)$/],
  ["console", /^(log|error)$/],
]);
const OF_A_MODULE = /^(require|module|exports|arguments|__dirname|__filename)$/;
/** These lead to a stack, or to a promise that catches. With its own `exec`, a pattern lets `replace` read any property. */
const CLOSED_KEYS = ["callee", "stack", "then", "catch", "fromAsync", "exec"];
/** What a function inherits leads to `Function`, to a prototype or to a caller. */
const CLOSED_IN_FUNCTIONS = /^(constructor|prototype|caller|arguments|__\w+__)$/;
const CLOSED_SYNTAX = /^(Try|With|Import|Meta|Await|Yield|JSX)/;

/** It works a name out once, so that an object cannot give one name to the check and another to the code. */
const KEY_CHECK = `function $key(key) {
  "use strict";
  if (typeof key === "number") return key;
  key = \`\${key}\`;
  if (key in $key && key !== "length" && key !== "name") throw 0;
  if (${CLOSED_KEYS.map((key) => `key === "${key}"`).join(" || ")}) throw 0;
  return key;
}`;

/** Whether this is the start of `module.exports = …` or `exports.name = …`, and nothing reads the result. */
function onlyExports([node, ...around]: Node[]): boolean {
  const members = around.findIndex(({ type }) => type !== "MemberExpression");
  const [assignment, statement] = around.slice(members);
  return (
    members > 0 &&
    /^(module|exports)$/.test(Reflect.get(node!, "name")) &&
    (Reflect.get(node!, "name") === "exports"
      ? members === 1
      : members <= 2 && keyName(around[0]!) === "exports") &&
    assignment?.type === "AssignmentExpression" &&
    assignment.operator === "=" &&
    assignment.left === around[members - 1] &&
    assignment.start === node!.start &&
    statement?.type === "ExpressionStatement"
  );
}

/** Undefined for a name that the program must declare itself. `path` goes from the name outwards. */
function isHarmlessGlobal(name: string, path: Node[]): boolean | undefined {
  const [node, parent, outer] = path as [Node, Node, Node | undefined];
  if (HARMLESS.has(name)) return true;
  if (MEMBERS.has(name))
    return Reflect.get(parent, "object") === node && MEMBERS.get(name)!.test(keyName(parent) ?? "");
  // An error that is not thrown at once has a stack to read.
  if (/^(Type|Range)?Error$/.test(name))
    return Reflect.get(parent, "callee") === node && outer?.type === "ThrowStatement";
  return OF_A_MODULE.test(name) || name in globalThis ? onlyExports(path) : undefined;
}

function isVariable(node: Node, parent: Node): node is Node & { type: "Identifier" } {
  const isKey = ["property", "key"].some((key) => Reflect.get(parent, key) === node);
  const isShorthand = parent.type === "Property" && parent.shorthand;
  return node.type === "Identifier" && (!isKey || isShorthand || Reflect.get(parent, "computed") === true);
}

/** The checks that its computed names need. Undefined if the code could get at a borrowed expression. */
function checksFor(
  tree: Node,
  isOwnName: (node: Node & { type: "Identifier" }, parent: Node) => boolean,
): Splice[] | undefined {
  const checks: Splice[] = [];
  const isClosed = (path: Node[]): boolean => {
    const [node, parent] = path as [Node, Node];
    if (CLOSED_SYNTAX.test(node.type) || (isFunction(node) && node.async)) return false;
    if (node.type === "ThisExpression") return path.some(({ type }) => type === "ClassBody");
    if (isVariable(node, parent)) return isHarmlessGlobal(node.name, path) ?? isOwnName(node, parent);
    const key = keyName(node);
    const isConstructor = node.type === "MethodDefinition" && node.kind === "constructor";
    if (key !== undefined && (CLOSED_KEYS.includes(key) || CLOSED_IN_FUNCTIONS.test(key)) && !isConstructor)
      return false;
    if (Reflect.get(node, "computed") === true) {
      if (node.type !== "MemberExpression") return false;
      if (node.property.type !== "Literal") checks.push(...wrap(node.property, "$key((", "))"));
    }
    return childNodes(node).every((child) => isClosed([child, ...path]));
  };
  return childNodes(tree).every((node) => isClosed([node, tree])) ? checks : undefined;
}

/** Whether a borrowed expression may run beside this file. */
export function canBeSealed(code: EditableFile): boolean {
  const isOwnName = (node: Node & { type: "Identifier" }): boolean =>
    !node.name.startsWith("$") && !(code.isReference(node) && code.isUndeclared(node));
  return checksFor(code.tree, isOwnName) !== undefined;
}

/**
 * An edited file with the functions that it borrows, as it may run. The edits and the borrowed code are checked too,
 * since either could hand the student's code what it must not have.
 */
export function sealed(edited: string, declarations: string[], names: Set<string>): string | undefined {
  const text = [edited, ...declarations].join("\n;");
  const { tree, errors } = parse("code.cjs", text);
  const isOwnName = (node: Node & { type: "Identifier" }, parent: Node): boolean =>
    node.name.startsWith(BORROWED)
      ? parent.type === "CallExpression"
        ? parent.callee === node
        : node.start > edited.length
      : names.has(node.name) || (node.start > edited.length && /^\$\d$/.test(node.name));
  const checks = errors.length === 0 && checksFor(tree, isOwnName);
  return checks ? `${spliced(text, checks)}\n${KEY_CHECK}` : undefined;
}

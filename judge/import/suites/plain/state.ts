// Under its framework, a test sees what earlier tests left in the student's module. A plain case does not.
import path from "node:path";
import { specifierOf } from "../../../analysis/imports.ts";
import { type Node, firstPartOf, isFunction, unwrapped, visit } from "../../../analysis/syntax.ts";
import { groupBy } from "../../../collections.ts";
import { usesOf, valueOfLiteral } from "../../code.ts";
import type { CodeFile } from "../parse.ts";
import { NotPlain, isPrimitive } from "./scope.ts";
import type { PlainTest } from "./tests.ts";

const REMEMBERS =
  /^(next|register|deposit|withdraw|push|pop|enqueue|dequeue|insert|put|set|reset|save|store|record|remember|log|track|increment|decrement|tick|visit|vote|book|reserve|create|new|generate|unique|(add|remove|delete)(?=[A-Z_]))(?![a-z])/;

function isConstant(node: Node | null): boolean {
  if (!node) return false;
  const value = valueOfLiteral(node);
  return isFunction(unwrapped(node)) || (value !== undefined && isPrimitive(value));
}

/** Whether a function assigns to something that is not its own. */
function assignsOutside(root: Node): boolean {
  const outside = usesOf(root).names;
  if ("id" in root && root.id?.type === "Identifier") outside.add(root.id.name);
  let found = false;
  visit(root, (node) => {
    const target =
      node.type === "AssignmentExpression" ? node.left : node.type === "UpdateExpression" && node.argument;
    const first = target ? firstPartOf(target) : undefined;
    found ||= first?.type === "ThisExpression" || (first?.type === "Identifier" && outside.has(first.name));
  });
  return found;
}

/** False only for a module of functions and primitive constants. */
export function mayKeepState({ tree }: Pick<CodeFile, "tree">): boolean {
  let found = false;
  visit(tree, (node) => {
    if (isFunction(node)) found ||= assignsOutside(node);
    else if (node.type === "VariableDeclarator") found ||= !isConstant(node.init);
    else if (node.type === "AssignmentExpression") found ||= /^(Call|New|Array)/.test(node.right.type);
    else found ||= node.type.startsWith("Class") || specifierOf(node) !== undefined;
    return !isFunction(node);
  });
  return found;
}

/** `modules` are the versions of the student's module that are at hand. */
export function refuseSharedState(tests: PlainTest[], modules: CodeFile[]): void {
  if (tests.length < 2) return;
  const assertions = tests.flatMap((test) => test.assertions);
  const refuse = (node: Node, sign: string): never => {
    throw new NotPlain(node, `the tests may rest on what the student's module remembers: ${sign}`);
  };
  for (const { call } of assertions) {
    if (call.given.length === 0) refuse(call.node, "this call has no arguments");
    const addsOne = call.name === "add" && call.given.length === 1;
    if (addsOne || REMEMBERS.test(call.name)) refuse(call.node, `the name ${call.name} suggests so`);
  }
  for (const [first, ...others] of groupBy(assertions, ({ call }) => call.code).values()) {
    const other = others.find(({ expects }) => JSON.stringify(expects) !== JSON.stringify(first!.expects));
    if (other) refuse(other.call.node, "the same call gave something else before");
  }
  const stateful = modules.find(mayKeepState);
  if (stateful) refuse(assertions[0]!.call.node, `${path.basename(stateful.file)} holds more than functions`);
}

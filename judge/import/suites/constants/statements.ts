// The evaluator's statements and patterns, for helper functions and loops that build a constant.
import { type Node, boundNames, isTypeOnly, unwrapped } from "../../../analysis/syntax.ts";
import type { Reading } from "../reading.ts";
import { Scope, lexicalNames, varNames } from "../scope.ts";
import { Closure, isOpaque, isRecord } from "../values.ts";
import type { Evaluator } from "./evaluator.ts";
import { isReadable, need } from "./known.ts";

/** How a statement ends, if not by going on to the next. */
export type Jump = { kind: "return"; value: unknown } | { kind: "break" | "continue" } | undefined;

export function blockScope(reading: Reading, statements: (Node | null)[], outer: Scope): Scope {
  const scope = new Scope(outer);
  for (const name of lexicalNames(statements)) reading.declare(scope, name);
  for (const statement of statements) {
    const node = statement?.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    if (node?.type === "FunctionDeclaration") reading.declare(scope, node.id!.name, new Closure(node, scope));
  }
  return scope;
}

export function functionScope(reading: Reading, body: Node, parameters: Node[], outer: Scope): Scope {
  const scope = new Scope(outer);
  for (const name of varNames(body)) {
    reading.declare(scope, name);
    scope.bindings.get(name)!.value = undefined;
  }
  for (const name of parameters.flatMap(boundNames)) reading.declare(scope, name);
  return scope;
}

/** A `this` in the list only gives a type. */
export const parametersOf = ({ node }: Closure): Node[] =>
  node.params.filter((parameter) => !(parameter.type === "Identifier" && parameter.name === "this"));

export function bindPattern(evaluator: Evaluator, wrapped: Node, value: unknown, scope: Scope): void {
  const pattern = unwrapped(wrapped);
  if (pattern.type === "AssignmentPattern") {
    need(!isOpaque(value));
    bindPattern(
      evaluator,
      pattern.left,
      value === undefined ? evaluator.value(pattern.right, scope) : value,
      scope,
    );
  } else if (pattern.type === "ArrayPattern") {
    const items = evaluator.itemsOf(value);
    for (const [index, part] of pattern.elements.entries()) {
      if (part?.type === "RestElement") bindPattern(evaluator, part.argument, items.slice(index), scope);
      else if (part) bindPattern(evaluator, part, items[index], scope);
    }
  } else if (pattern.type === "ObjectPattern") {
    const taken: string[] = [];
    for (const part of pattern.properties) {
      if (part.type === "RestElement") {
        need(isRecord(value) && isReadable(evaluator.reading, value));
        const rest = Object.entries(value).filter(([key]) => !taken.includes(key));
        bindPattern(evaluator, part.argument, Object.fromEntries(rest), scope);
      } else {
        taken.push(evaluator.key(part, scope));
        const field = evaluator.member(value, taken.at(-1)!, boundNames(part.value)[0]);
        bindPattern(evaluator, part.value, field, scope);
      }
    }
  } else evaluator.store(pattern, value, scope);
}

export function callClosure(evaluator: Evaluator, closure: Closure, given: unknown[]): unknown {
  const { body, async, generator } = closure.node;
  need(body && !async && !generator);
  // Deep recursion would overflow the stack long before the operations run out.
  evaluator.spend(5);
  const parameters = parametersOf(closure);
  const scope = functionScope(evaluator.reading, body, parameters, closure.scope);
  for (const [index, parameter] of parameters.entries()) {
    if (parameter.type === "RestElement")
      bindPattern(evaluator, parameter.argument, given.slice(index), scope);
    else bindPattern(evaluator, parameter, given[index], scope);
  }
  if (body.type !== "BlockStatement") return evaluator.value(body, scope);
  const jump = execute(evaluator, body, scope);
  return jump?.kind === "return" ? jump.value : undefined;
}

/** The scope of each round of a loop. The caller runs the body in between. */
export function* roundsOf(evaluator: Evaluator, node: Node, outer: Scope): Generator<Scope, void> {
  const { reading } = evaluator;
  if (node.type === "ForOfStatement" || node.type === "ForInStatement") {
    const keysOf = (value: unknown): string[] => (need(isReadable(reading, value)), Object.keys(value!));
    const items =
      node.type === "ForOfStatement"
        ? evaluator.items(node.right, outer)
        : keysOf(evaluator.value(node.right, outer));
    for (const item of items) {
      const scope = blockScope(reading, [node.left], outer);
      const target = node.left.type === "VariableDeclaration" ? node.left.declarations[0]!.id : node.left;
      bindPattern(evaluator, target, item, scope);
      yield scope;
    }
    return;
  }
  need(node.type === "ForStatement" || node.type === "WhileStatement");
  const { init = null, update = null } = node.type === "ForStatement" ? node : {};
  let scope = blockScope(reading, [init], outer);
  if (init?.type === "VariableDeclaration") execute(evaluator, init, scope);
  else if (init) evaluator.value(init, scope);
  while (!node.test || evaluator.isTrue(node.test, scope)) {
    evaluator.spend();
    yield scope;
    // A function that was made in this round keeps this round's counter.
    const next = new Scope(outer);
    for (const [name, binding] of scope.bindings) next.bindings.set(name, { ...binding });
    scope = next;
    if (update) evaluator.value(update, scope);
  }
}

export function execute(evaluator: Evaluator, node: Node, scope: Scope): Jump {
  if (isTypeOnly(node)) return undefined;
  switch (node.type) {
    case "EmptyStatement":
    case "FunctionDeclaration":
      return undefined;
    case "ExpressionStatement":
      // Reading a name of the student's fails where they lack it.
      need(
        !isOpaque(evaluator.value(node.expression, scope)) || node.expression.type === "AssignmentExpression",
      );
      return undefined;
    case "VariableDeclaration":
      for (const { id, init } of node.declarations)
        if (init || node.kind !== "var")
          bindPattern(evaluator, id, init ? evaluator.value(init, scope) : undefined, scope);
      return undefined;
    case "ReturnStatement":
      return { kind: "return", value: node.argument ? evaluator.value(node.argument, scope) : undefined };
    case "BreakStatement":
    case "ContinueStatement":
      need(!node.label);
      return { kind: node.type === "BreakStatement" ? "break" : "continue" };
    case "IfStatement": {
      const branch = evaluator.isTrue(node.test, scope) ? node.consequent : node.alternate;
      return branch ? execute(evaluator, branch, scope) : undefined;
    }
    case "BlockStatement": {
      const inner = blockScope(evaluator.reading, node.body, scope);
      for (const statement of node.body) {
        const jump = execute(evaluator, statement, inner);
        if (jump) return jump;
      }
      return undefined;
    }
    default:
      for (const round of roundsOf(evaluator, node, scope)) {
        const jump = execute(evaluator, (node as { body: Node }).body, round);
        if (jump?.kind === "return") return jump;
        if (jump?.kind === "break") break;
      }
      return undefined;
  }
}

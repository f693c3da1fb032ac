// Goes through a loop round by round, where it holds assertions or tests and its rounds are known.
import { type Node, keyName, unwrapped } from "../../analysis/syntax.ts";
import { usesFramework } from "./chain.ts";
import { attempt, meaningOf } from "./constants/attempt.ts";
import { Evaluator } from "./constants/evaluator.ts";
import { type Jump, blockScope, roundsOf } from "./constants/statements.ts";
import type { Scope } from "./scope.ts";
import { Closure } from "./values.ts";
import type { Walker } from "./walker.ts";

/** A loop inside a test with more rounds than this stays a loop. */
const MAX_ROUNDS = 100;

/** `rows.forEach(…)` with assertions or tests inside, over rows that are known. */
export function unrollForEach(walker: Walker, node: Node, scope: Scope): boolean {
  const { reading } = walker;
  if (node.type !== "CallExpression" || !usesFramework(node, scope)) return false;
  const callee = unwrapped(node.callee);
  if (
    callee.type !== "MemberExpression" ||
    !/^(forEach|map)$/.test(keyName(callee) ?? "") ||
    !node.arguments[0]
  )
    return false;
  const isDone = walker.tentatively(() => {
    const action = meaningOf(reading, node.arguments[0]!, scope);
    const rows = walker.capture(callee.object, scope);
    const entries = attempt(reading, (evaluator) => evaluator.itemsOf(rows))?.value;
    if (!(action instanceof Closure) || !entries || (reading.run > 0 && entries.length > MAX_ROUNDS))
      return undefined;
    if (keyName(callee) === "map" && reading.run > 0) return undefined;
    for (const [index, entry] of entries.entries()) {
      const given =
        rows instanceof Map
          ? (entry as unknown[]).toReversed()
          : [entry, rows instanceof Set ? entry : index];
      walker.call(action, [...given, rows]);
    }
    return true;
  });
  return isDone ?? false;
}

export function unrollLoop(
  walker: Walker,
  node: Node & { body: Node },
  scope: Scope,
): { jump: Jump } | undefined {
  const { reading } = walker;
  return walker.tentatively(() => {
    const evaluator = new Evaluator(reading, false);
    if (node.type === "ForOfStatement") {
      const rows =
        unwrapped(node.right).type === "ArrayExpression" ? walker.capture(node.right, scope) : undefined;
      if (rows)
        return walkRounds(walker, node, roundsOver(walker, node.left, evaluator.itemsOf(rows), scope));
    }
    return walkRounds(walker, node, roundsOf(evaluator, node, scope));
  });
}

function* roundsOver(walker: Walker, left: Node, items: unknown[], outer: Scope): Generator<Scope, void> {
  for (const item of items) {
    const scope = blockScope(walker.reading, [left], outer);
    walker.bind(left.type === "VariableDeclaration" ? left.declarations[0]!.id : left, item, scope);
    yield scope;
  }
}

function walkRounds(
  walker: Walker,
  { body }: { body: Node },
  rounds: Generator<Scope, void>,
): { jump: Jump } | undefined {
  for (let count = 1; ; count++) {
    const next = attempt(walker.reading, () => rounds.next())?.value;
    if (!next || (walker.reading.run > 0 && count > MAX_ROUNDS + 1)) return undefined;
    const jump = next.done ? undefined : walker.statement(body, next.value);
    if (next.done || jump?.kind === "break") return { jump: undefined };
    if (jump?.kind === "return") return { jump };
  }
}

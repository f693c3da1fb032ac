import type { Node } from "../../../analysis/syntax.ts";
import { Obstacle } from "../obstacle.ts";
import type { Reading } from "../reading.ts";
import type { Scope } from "../scope.ts";
import { Evaluator } from "./evaluator.ts";

/** Where `work` needs running code, or fails, it leaves no change behind and this gives undefined. */
export function attempt<Result>(
  reading: Reading,
  work: (evaluator: Evaluator) => Result,
  isDeferred = false,
): { value: Result } | undefined {
  const takeBack = reading.journal.checkpoint();
  try {
    return { value: work(new Evaluator(reading, isDeferred)) };
  } catch (error) {
    takeBack();
    if (error instanceof Obstacle) throw error;
    // Any other error is the test's own, and happens again when its code runs.
    return undefined;
  }
}

export function constantOf(
  reading: Reading,
  node: Node,
  scope: Scope,
  isDeferred = false,
): { value: unknown } | undefined {
  return attempt(reading, (evaluator) => evaluator.value(node, scope), isDeferred);
}

/** What a name or a path such as `a.b` stands for. Unlike a call, that has no effect. */
export function meaningOf(reading: Reading, node: Node, scope: Scope): unknown {
  const takeBack = reading.journal.checkpoint();
  const meaning = constantOf(reading, node, scope)?.value;
  takeBack();
  return meaning;
}

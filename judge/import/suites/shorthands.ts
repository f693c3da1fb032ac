// `"a".repeat(5000)` is shorter than its value, so that is how a statement writes it.
import type { Node } from "../../analysis/syntax.ts";
import { outline, usesIn } from "./code.ts";
import { isData, sizeOf } from "./constants/known.ts";
import { copy, isLoose } from "./copy.ts";
import { literalOf } from "./literal.ts";
import type { Reading } from "./reading.ts";
import type { Scope } from "./scope.ts";

const MAX_WRITTEN_OUT = 100;

/** Notes the source of a long constant, if that source needs nothing else of the file. */
export function noteShorthand(reading: Reading, value: unknown, node: Node, scope: Scope): void {
  if (node.type !== "CallExpression" && node.type !== "BinaryExpression") return;
  if (sizeOf(value) < MAX_WRITTEN_OUT + node.end - node.start || !isData(reading, value)) return;
  const takeBack = reading.journal.checkpoint();
  const code = copy(reading, node, scope);
  takeBack();
  if (usesIn(code).length > 0) return;
  reading.shorthands.set(
    literalOf(value),
    isLoose(node, reading.text) ? `(${outline(code)})` : outline(code),
  );
}

import { type Node, visit } from "../../analysis/syntax.ts";
import { chainOf } from "./chain.ts";
import { constantOf } from "./constants/attempt.ts";
import { isData } from "./constants/known.ts";
import type { Reading } from "./reading.ts";
import type { Scope } from "./scope.ts";

/**
 * Finds each `const expected = …` in a block of copied code that only assertions use, and makes it known in
 * the block's scope. Gives those declarations, which must stay out of the copy.
 */
export function takeInnerConstants(reading: Reading, block: Node, scope: Scope): Node[] {
  if (block.type !== "BlockStatement") return [];
  return block.body.filter((statement) => {
    if (statement.type !== "VariableDeclaration" || statement.kind !== "const") return false;
    const [{ id, init }, second] = statement.declarations as [(typeof statement.declarations)[0], unknown?];
    if (second || id.type !== "Identifier" || !init) return false;
    let uses = 0;
    let isOnlyExpected = true;
    visit(block, (node, parent) => {
      if (node === id || node.type !== "Identifier" || node.name !== id.name) return;
      uses++;
      isOnlyExpected &&= parent?.type === "CallExpression" && chainOf(parent, scope) !== undefined;
    });
    const known = isOnlyExpected && uses > 0 ? constantOf(reading, init, scope, true) : undefined;
    if (!known || !isData(reading, known.value)) return false;
    reading.declare(scope, id.name, known.value);
    scope.bindings.get(id.name)!.isReassigned = false;
    return true;
  });
}

// `assert(f(1) === 2)` holds an expected value as much as `assert.strictEqual(f(1), 2)` does.
import { type Node, unwrapped } from "../../../analysis/syntax.ts";
import { identical } from "./chai.ts";
import type { Claims } from "./claims.ts";

/** Claims that a comparison is true, or false. Gives false if `subject` is no comparison. */
export function readComparison(claims: Claims, subject: Node | undefined, isNegated: boolean): boolean {
  const node = subject && unwrapped(subject);
  if (node?.type !== "BinaryExpression" || !/^([!=]==?|[<>]=?)$/.test(node.operator)) return false;
  const [left, right] = claims.values([node.left, node.right], ["actual", "expected"]);
  if (node.operator.length === 3) identical(claims, left, [right], isNegated !== (node.operator === "!=="));
  else claims.holds({ test: `$0 ${node.operator} $1` }, [left, right], isNegated);
  return true;
}

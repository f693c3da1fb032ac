// Parses the pieces of TypeScript that stand in a testplan.
import { MAX_NESTING, tooDeepAt } from "../analysis/nesting.ts";
import { type Node, type Parsed, parse } from "../analysis/syntax.ts";

/** A fault at an offset in the piece. */
export class CodeError extends Error {
  constructor(
    readonly offset: number,
    cause: string,
  ) {
    super(cause);
  }
}

/** With `around`, the source must be one whole part of the statement that those two texts make of it. */
export function parseFragment(source: string, [before, after] = ["", ""]): Parsed["tree"] {
  const tooDeep = tooDeepAt(source);
  if (tooDeep !== undefined) throw new CodeError(tooDeep, `this is nested more than ${MAX_NESTING} deep`);
  const { tree, errors } = parse("case.mts", before + source + after);
  const [error] = errors;
  const within = (offset: number): number => Math.max(0, Math.min(offset - before.length, source.length));
  if (error) throw new CodeError(within(error.labels[0]?.start ?? 0), error.message);
  if (before && tree.body.length > 1)
    throw new CodeError(within(tree.body[1]!.start), "only one value or type can stand here");
  return tree;
}

/** The node's offsets are `shift` more than those in the source. */
export function parseExpression(source: string): { node: Node; shift: number } {
  const [statement] = parseFragment(source.replace(/;\s*$/, ""), ["(", "\n)"]).body;
  return { node: (statement as Node & { type: "ExpressionStatement" }).expression, shift: 1 };
}

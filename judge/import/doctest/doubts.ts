import { parseLiteral } from "../../python/constant.ts";
import { REPR_SHAPE, calledName } from "./doctest-names.ts";
import type { Kept } from "./translate.ts";

/** A doctest shows what is printed and what is returned in the same way, one below the other. */
function seemsToReturnToo(
  { example, statement, expectation }: Kept,
  returning: Set<string | undefined>,
): boolean {
  const lines = expectation.stdout?.trimEnd().split("\n") ?? [];
  const name = calledName(statement.value);
  const onlyPrints = example.directives.has("STDOUT") || statement.target || name === "print";
  if (lines.length < 2 || onlyPrints || expectation.exception) return false;
  const last = lines.at(-1)!;
  const kind = parseLiteral(last)?.kind ?? (REPR_SHAPE.test(last) ? "repr" : undefined);
  // Python shows no None. A last line like all the others is one more round of a loop.
  if (kind === undefined || kind === "none") return false;
  const isLikeLast = (line: string): boolean =>
    kind === "repr" ? REPR_SHAPE.test(line) : parseLiteral(line)?.kind === kind;
  return returning.has(name) || !lines.every(isLikeLast);
}

/** What the teacher should look at in the examples that were carried over. */
export function doubtsAbout(examples: Kept[]): { line: number; text: string }[] {
  const returning = new Set(
    examples
      .filter(({ expectation }) => expectation.value)
      .map(({ statement }) => calledName(statement.value)),
  );
  return examples.flatMap((kept) => {
    const { stdout = "" } = kept.expectation;
    const texts = [
      / \n/.test(stdout) && "a line of its output ends in a space, which a submission must then print too",
      /[ ,]\.\.\.[ ,\n]/.test(stdout) && "its output has ..., which a submission must then print too",
      seemsToReturnToo(kept, returning) &&
        "it seems to print and then return its last line, but every line is taken as printed. Add # doctest: +STDOUT, +RETURN if it returns, or # doctest: +STDOUT if it only prints",
    ];
    return texts.filter((text) => text !== false).map((text) => ({ line: kept.example.line, text }));
  });
}

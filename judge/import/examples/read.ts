import { InputError } from "../../files/input-error.ts";
import { namesDeclaredBy } from "../code.ts";
import type { DraftPlan } from "../draft.ts";
import { arrange } from "./arrange.ts";
import { type CodeBlock, blocksOf } from "./blocks.ts";
import { commentedSteps } from "./commented.ts";
import { ExampleTracker } from "./follow.ts";
import { type ExampleStatement, expressionOf } from "./step.ts";
import { isTranscript, transcriptSteps } from "./transcript.ts";

const MAX_CHARACTERS = 1_000_000;
const MAX_CODE_CHARACTERS = 200_000;

/** Behind `const [a, b] = f()`, a value may be that of either name, or of both. */
function withSoleVariable(step: ExampleStatement): ExampleStatement {
  const { node, outcome } = step;
  const hasValue = (outcome?.return ?? outcome?.returnYaml) !== undefined;
  if (!node || !hasValue || expressionOf(node)) return step;
  const isSole =
    node.type === "VariableDeclaration" &&
    node.declarations[0]!.id.type === "Identifier" &&
    namesDeclaredBy(node).length === 1;
  return isSole ? step : { ...step, outcome: { obstacle: "it is unclear which variable has this value" } };
}

const stepsOf = (block: CodeBlock): ExampleStatement[] =>
  (isTranscript(block) ? transcriptSteps(block) : commentedSteps(block)).map(withSoleVariable);

/** Turns the TypeScript examples in a statement's text into a draft. */
export function readExamples(file: string, text: string, oneContext = false): DraftPlan {
  if (text.length > MAX_CHARACTERS) {
    const cause = `examples in TypeScript are read from a statement of at most ${MAX_CHARACTERS} characters`;
    throw new InputError({ file, line: 1, column: 1 }, cause);
  }
  const blocks = blocksOf(file, text).filter(
    (block) => !block.some((line) => /^\s*>>>(?!>)/.test(line.text)),
  );
  let size = 0;
  const past = blocks.flat().find((line) => (size += line.text.length + 1) > MAX_CODE_CHARACTERS);
  if (past) {
    const cause = `a statement's code blocks may hold ${MAX_CODE_CHARACTERS} characters together`;
    throw new InputError({ file, line: past.number, column: 1 }, cause);
  }
  const { links, losses } = new ExampleTracker(blocks.map(stepsOf));
  return {
    tabs: arrange(links, oneContext),
    leftOut: losses.map(({ step: { line, written }, reason }) => ({
      place: { file, line },
      reason,
      written,
    })),
    warnings: links.flatMap(({ line, outcome }) =>
      outcome?.doubt ? [{ place: { file, line }, text: outcome.doubt }] : [],
    ),
  };
}

// Parses a test file, or refuses one that is too much to import.
import { MAX_NESTING, tooDeepAt } from "../../analysis/nesting.ts";
import { type Node, type Parsed, childNodes, parse } from "../../analysis/syntax.ts";
import { InputError } from "../../files/input-error.ts";
import { positionsIn } from "../../files/positions.ts";

const MAX_CHARACTERS = 1_000_000;
const MAX_DEPTH = 200;
const TOO_DEEP = `a test file's code is nested at most ${MAX_DEPTH} levels deep`;

function tooDeep(tree: Node): Node | undefined {
  let level = [tree];
  for (let depth = 0; depth < MAX_DEPTH; depth++) level = level.flatMap(childNodes);
  return level[0];
}

export function parseTestFile(file: string, text: string): Parsed["tree"] {
  const refuse = (offset: number, reason: string): never => {
    throw new InputError({ file, ...positionsIn(text)(offset) }, reason);
  };
  if (text.length > MAX_CHARACTERS)
    refuse(MAX_CHARACTERS, `a test file has at most ${MAX_CHARACTERS} characters`);
  const overflow = tooDeepAt(text);
  if (overflow !== undefined)
    refuse(overflow, `${TOO_DEEP}, and an expression has at most ${MAX_NESTING} parts in a row`);
  const { tree, errors } = parse(file, text);
  if (errors[0]) refuse(errors[0].labels[0]?.start ?? 0, errors[0].message);
  const deep = tooDeep(tree);
  return deep ? refuse(deep.start, TOO_DEEP) : tree;
}

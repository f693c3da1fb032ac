// Parses a test file or a module beside it, or refuses one that is too much to import.
import { MAX_NESTING, tooDeepAt } from "../../analysis/nesting.ts";
import { DECLARATION_FILE } from "../../analysis/source-file.ts";
import { type Node, type Parsed, childNodes, parse } from "../../analysis/syntax.ts";
import { type TestFileFacts, readTestFiles } from "../../compile/suite/facts.ts";
import { InputError } from "../../files/input-error.ts";
import { positionsIn } from "../../files/positions.ts";
import { readText } from "../../files/text.ts";

const MAX_CHARACTERS = 1_000_000;
const MAX_DEPTH = 200;
const TOO_DEEP = `a test file's code is nested at most ${MAX_DEPTH} levels deep`;

function tooDeep(tree: Node): Node | undefined {
  let level = [tree];
  for (let depth = 0; depth < MAX_DEPTH; depth++) level = level.flatMap(childNodes);
  return level[0];
}

export interface CodeFile {
  file: string;
  text: string;
  tree: Parsed["tree"];
  facts: TestFileFacts;
}

export function parseCode(file: string, text: string): CodeFile {
  const refuse = (offset: number, reason: string): never => {
    throw new InputError({ file, ...positionsIn(text)(offset) }, reason);
  };
  if (text.length > MAX_CHARACTERS)
    refuse(MAX_CHARACTERS, `a test file has at most ${MAX_CHARACTERS} characters`);
  const overflow = tooDeepAt(text);
  if (overflow !== undefined)
    refuse(overflow, `${TOO_DEEP}, and an expression has at most ${MAX_NESTING} parts in a row`);
  const { tree } = parse(file, text, DECLARATION_FILE.test(file));
  const deep = tooDeep(tree);
  if (deep) refuse(deep.start, TOO_DEEP);
  return { file, text, tree, facts: readTestFiles([{ name: file, text }])[0]! };
}

export function withoutSyntaxErrors(code: CodeFile): CodeFile {
  const [first] = code.facts.rejections;
  if (!first) return code;
  const detail = "detail" in first ? first.detail : "this is a syntax error";
  const reason = first.code === "unclosed" ? `this ${detail} is never closed` : String(detail);
  throw new InputError({ file: code.file, line: first.line, column: first.column }, reason);
}

/** For a file that may well be broken, such as a starter. */
export function tryToRead(file: string): CodeFile | undefined {
  try {
    return parseCode(file, readText(file));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

import type { SyntaxNode, Tree } from "@lezer/common";
import type { SourceFile } from "../analysis/source-file.ts";
import { byText } from "../files/tree.ts";
import { isLeaf, isMovable, isStatement, isWithoutEffect, kindOfLeaf, kindOfOpening } from "./kinds.ts";
import { parseLoosely } from "./parse.ts";
import type { Pause } from "./turns.ts";

/** Of one submission, so many characters are compared. */
export const MAX_CHARACTERS = 100_000;
const NODES_PER_PAUSE = 1000;

export interface TextFile {
  name: string;
  text: string;
}

export interface CodeToken {
  kind: string;
  /** An index in the files that were read. */
  file: number;
  from: number;
  to: number;
  /** Tokens with one number are one statement, or the head of one, such as `while (left > 0)`. */
  statement: number;
  /** A new section starts where a file, function or class starts or ends. */
  section: number;
}

interface Code {
  files: TextFile[];
  tokens: CodeToken[];
  /** Part of it was not read. */
  isCut: boolean;
}

async function addTokens(code: Code, tree: Tree, text: string, pause: Pause): Promise<void> {
  const { tokens } = code;
  const file = code.files.length - 1;
  let statement = (tokens.at(-1)?.statement ?? 0) + 1;
  let section = (tokens.at(-1)?.section ?? 0) + 1;
  /** Where the statement starts, until it has a token. */
  let start: number | undefined;

  function passEdge(node: SyntaxNode): void {
    if (isMovable(node)) section++;
    if (isStatement(node)) statement++;
  }

  function add(kind: string, from: number, to: number): void {
    tokens.push({ kind, file, from: start ?? from, to, statement, section });
    start = undefined;
  }

  /** What does not count joins a token beside it, so that a mark on the page covers whole statements. */
  function absorb({ name, from, to }: SyntaxNode): void {
    const last = tokens.at(-1);
    if (last?.statement !== statement && !/^[;{}]$/.test(name)) start ??= from;
    else if (last?.file === file && start === undefined && !text.slice(last.to, from).includes("\n"))
      last.to = to;
  }

  /** Returns whether to go on with the node's children. */
  function enter(node: SyntaxNode): boolean {
    if (isWithoutEffect(node, text)) return false;
    if (isLeaf(node)) {
      const kind = node.type.isTop ? undefined : kindOfLeaf(node, text);
      if (kind === undefined) absorb(node);
      else add(kind, node.from, node.to);
      return false;
    }
    passEdge(node);
    const opening = kindOfOpening(node);
    if (opening) add(opening, node.from, node.from);
    return true;
  }

  const cursor = tree.cursor();
  for (let count = 1; ; count++) {
    if (count % NODES_PER_PAUSE === 0) await pause();
    if (enter(cursor.node) && cursor.firstChild()) continue;
    while (!cursor.nextSibling()) {
      if (!cursor.parent()) return;
      passEdge(cursor.node);
      start = undefined;
    }
  }
}

/** The smallest files come first, so that a bundle or a table of data does not use up the limit. */
export async function readCode(sources: SourceFile[], pause: Pause): Promise<Code> {
  const code: Code = { files: [], tokens: [], isCut: false };
  const files = sources
    .filter((file): file is TextFile => Boolean(file.text))
    .sort((a, b) => a.text.length - b.text.length || byText(a.name, b.name));
  let room = MAX_CHARACTERS;
  for (const { name, text: whole } of files) {
    const text = whole.slice(0, room);
    room -= text.length;
    const tree = await parseLoosely(text, pause);
    code.isCut ||= tree.length < whole.length;
    if (text === "") break;
    code.files.push({ name, text });
    await addTokens(code, tree, text, pause);
  }
  return code;
}

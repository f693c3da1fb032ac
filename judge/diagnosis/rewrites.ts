// Pieces that the edits of both logic errors and pitfalls are built from.
import { type Splice, insert, replace } from "../analysis/splice.ts";
import type { Node } from "../analysis/syntax.ts";
import type { EditableFile } from "./editable-file.ts";
import { originOf } from "./nodes.ts";

/** A node's text, with brackets around it unless it can be an operand as it is. */
export function bracketed(node: Node, code: EditableFile): string {
  return /^(Identifier|Literal|(Member|Call|Array|This)Expression)$/.test(node.type)
    ? code.source(node)
    : `(${code.source(node)})`;
}

/** Adds a statement at either end of a body, which need not have braces. */
export function adding(text: string, body: Node, side: "start" | "end"): Splice[] {
  if (body.type === "BlockStatement")
    return [insert(side === "start" ? body.start + 1 : body.end - 1, `;${text};`)];
  return [
    insert(body.start, side === "start" ? `{${text};` : "{"),
    insert(body.end, side === "end" ? `;${text};}` : "}"),
  ];
}

/** The edit that lets a constant be given another value. */
export function unlocking(target: Node, code: EditableFile): Splice[] {
  const origin = originOf(target, code);
  const declaration = origin === target ? undefined : code.parentOf(code.parentOf(origin)!);
  return declaration?.type === "VariableDeclaration" && declaration.kind === "const"
    ? [replace({ start: declaration.start, end: declaration.start + 5 }, "let")]
    : [];
}

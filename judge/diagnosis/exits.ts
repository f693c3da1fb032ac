// Loops that cannot come to a second round.
import type { Node } from "../analysis/syntax.ts";
import { type EditableFile, type Loop, isLoop } from "./editable-file.ts";
import { inside } from "./nodes.ts";

export const isExit = ({ type }: Node): boolean => /^(Return|Break)Statement$/.test(type);

function alwaysLeaves(node: Node | null): boolean {
  if (node?.type === "BlockStatement") return node.body.some(alwaysLeaves);
  if (node?.type === "IfStatement") return alwaysLeaves(node.consequent) && alwaysLeaves(node.alternate);
  return node !== null && isExit(node);
}

export function stopsInFirstRound(node: Node, code: EditableFile): node is Loop {
  return (
    isLoop(node) &&
    alwaysLeaves(node.body) &&
    !inside(node, code).some(({ type }) => type === "ContinueStatement")
  );
}

// Loops that cannot come to a second round.
import type { Node } from "../analysis/syntax.ts";
import type { Candidate } from "./candidates.ts";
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

/** An edit within a loop that never gets past its first round, and that leaves it so, passes by chance. */
export function keepsOneRound({ edits }: Candidate): boolean {
  return edits.every(({ file, at, splices, isPitfall }) => {
    const loop = file.nodes.find(
      (node) => node.start <= at.start && at.start < node.end && stopsInFirstRound(node, file),
    );
    if (!loop || isPitfall || !splices.every((splice) => splice.start < loop.end)) return false;
    const exits = inside(loop, file).filter(isExit);
    return !splices.some(({ start, end }) => exits.some((exit) => start <= exit.start && exit.start <= end));
  });
}

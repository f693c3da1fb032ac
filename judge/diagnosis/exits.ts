// Loops that cannot come to a second round, and edits that pass by chance.
import type { Node } from "../analysis/syntax.ts";
import type { Baseline } from "./baseline.ts";
import type { Candidate } from "./candidates.ts";
import { type EditableFile, type Loop, isLoop } from "./editable-file.ts";
import type { VisibleCase } from "./input.ts";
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
function keepsOneRound({ edits }: Candidate): boolean {
  return edits.every(({ file, at, splices, isPitfall }) => {
    const loop = file.nodes.find(
      (node) => node.start <= at.start && at.start < node.end && stopsInFirstRound(node, file),
    );
    if (!loop || isPitfall || !splices.every((splice) => splice.start < loop.end)) return false;
    const exits = inside(loop, file).filter(isExit);
    return !splices.some(({ start, end }) => exits.some((exit) => start <= exit.start && exit.start <= end));
  });
}

const hasEmptyArgument = ({ input }: VisibleCase): boolean => /[(,] ?(\[\]|"")[,)]/.test(input);

/** The code is right for all but an empty input, so a change to its usual way only stands in for that missing case. */
function hidesEmptyCase({ edits }: Candidate, failed: VisibleCase[], { passed }: Baseline): boolean {
  return (
    edits.every(({ code }) => /^(loop-bound|missing-step|wrong-value)$/.test(code)) &&
    failed.every(hasEmptyArgument) &&
    passed.size > failed.length &&
    ![...passed].some(hasEmptyArgument)
  );
}

export function passesByChance(candidate: Candidate, failed: VisibleCase[], baseline: Baseline): boolean {
  return keepsOneRound(candidate) || hidesEmptyCase(candidate, failed, baseline);
}

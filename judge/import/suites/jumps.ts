import { type Node, isFunction, visit } from "../../analysis/syntax.ts";

/** Thrown where running code decides whether a function returns or a loop goes on. */
export const TANGLED = Symbol("tangled");

/** Whether this statement can leave the function or the loop that it stands in. */
export function jumpsOut(node: Node, inLoop = false, inSwitch = false): boolean {
  if (node.type === "ReturnStatement") return true;
  if (node.type === "BreakStatement") return !inLoop && !inSwitch;
  if (node.type === "ContinueStatement") return !inLoop;
  let isFound = false;
  const isLoop = inLoop || /^(For|While|DoWhile|Labeled)/.test(node.type);
  visit(node, (inner) => {
    if (inner !== node && !isFunction(inner))
      isFound ||= jumpsOut(inner, isLoop, inSwitch || node.type === "SwitchStatement");
    return inner === node;
  });
  return isFound;
}

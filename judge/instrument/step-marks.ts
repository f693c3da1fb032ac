// Steps are counted, so that an endless loop ends at the same point on any machine. The places where they
// count are marked with comments: those leave the syntax tree as it is, and travel along with edited code.
import { type Splice, insert } from "../analysis/splice.ts";
import { type FunctionNode, type Node, isFunction, visit } from "../analysis/syntax.ts";

const MARK = /\/\*\$(loop|call|arrow)(\d*)\*\//g;

export const LOOP_MARK = "/*$loop*/";

export type Loop = Extract<Node, { type: `${"For" | "ForIn" | "ForOf" | "While" | "DoWhile"}Statement` }>;

export function isLoop(node: Node | undefined): node is Loop {
  return /^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node?.type ?? "");
}

/** A callback counts as a part of the function that it stands in. */
export function standsAlone(node: Node, parent: Node | undefined): node is FunctionNode {
  return (
    isFunction(node) &&
    node.body !== null &&
    parent?.type !== "CallExpression" &&
    parent?.type !== "NewExpression"
  );
}

/** `functions` gets those of this tree, whose place in that list is their number in a recording. */
export function marksIn(tree: Node, functions: Node[]): Splice[] {
  const marks: Splice[] = [];
  visit(tree, (node, parent) => {
    if (isLoop(node)) marks.push(insert(node.body.start, LOOP_MARK));
    if (!standsAlone(node, parent)) return;
    const [id, body] = [functions.push(node) - 1, node.body!];
    if (body.type !== "BlockStatement") return void marks.push(insert(body.start, `/*$arrow${id}*/`));
    // A statement before `"use strict"` would switch that off.
    const directive = body.body.findLast((own) => Reflect.get(own, "directive"));
    marks.push(insert(directive?.end ?? body.start + 1, `/*$call${id}*/`));
  });
  return marks;
}

export function withoutMarks(text: string): string {
  return text.replace(MARK, "");
}

/**
 * Turns each mark into a call of `$step`, which returns undefined. The call must fit in front of any body,
 * with or without braces, and leave what that body does as it is.
 */
export function counting(text: string): string {
  return text.replace(MARK, (_, kind: string, id: string) => {
    if (kind === "loop") return " if($step());else ";
    return kind === "call" ? `;$step(${id});` : `$step(${id})?0:`;
  });
}

// A statement that is right, and stands in the wrong place.
import { insert, replace } from "../../analysis/splice.ts";
import { type Node, isFunction } from "../../analysis/syntax.ts";
import { type EditableFile, isLoop } from "../editable-file.ts";
import { bodiesOf, loopAround, siblingsOf } from "../nodes.ts";
import { adding } from "../rewrites.ts";
import { COST, type Finder, type Suspect } from "../suspect.ts";
import { logicError, withoutCase } from "./logic-error.ts";
import { ASK } from "./questions.ts";

const isStatement = (node: Node): boolean =>
  /(Statement|^VariableDeclaration)$/.test(node.type) && !/^(Block|Empty)/.test(node.type);
const isSimple = (node: Node): boolean =>
  /^((Expression|Return|Break|Continue|Throw)Statement|VariableDeclaration)$/.test(node.type);

/** The first line of a statement that has a block. */
function headOf(node: Node, code: EditableFile): string {
  return code.quote(isSimple(node) ? node : { start: node.start, end: bodiesOf(node)[0]?.start ?? node.end });
}

/** Any other check that holds for an empty list does so by luck. */
const TESTS_EMPTY = /^!?[\w.$]+\.(length|size)( *[<=]=* *[01])?$/;

const outwards: Finder = (node, { code }) => {
  const parent = code.parentOf(node)!;
  if (!isStatement(node) || (isLoop(parent) && parent.body !== node)) return [];
  const path = code.ancestorsOf(node);
  const stop = path.findIndex(isFunction);
  const holders = path
    .slice(0, stop < 0 ? undefined : stop)
    .filter((own) => bodiesOf(own).length > 0 && siblingsOf(own, code).length > 0);
  const text = code.source(node);
  const removal = replace(node, ";");
  return holders.slice(0, 3).flatMap((holder, distance): Suspect[] => {
    const isReturn = node.type === "ReturnStatement";
    const question =
      holder.type === "IfStatement"
        ? ASK.underTest(headOf(node, code), code.quote(holder.test))
        : isReturn
          ? ASK.earlyReturn(headOf(node, code))
          : ASK.inEachRound(headOf(node, code));
    const cost =
      isLoop(holder) && !isLoop(node) ? COST.likely + (isReturn ? 0 : 0.25 * (distance + 1)) : COST.ordinary;
    const ifNeverRun =
      isLoop(holder) && node.type === "IfStatement" && TESTS_EMPTY.test(code.source(node.test))
        ? withoutCase(ASK.skippedWithLoop(headOf(node, code)))
        : undefined;
    return [holder.end, ...(isReturn ? [] : [holder.start])].map((offset) => ({
      ...logicError(node, [removal, insert(offset, `;${text};`)], cost, question),
      ifNeverRun: offset === holder.start ? ifNeverRun : undefined,
    }));
  });
};

const inwards: Finder = (node, { code }) => {
  const siblings =
    isStatement(node) && !isLoop(node) && node.type !== "ReturnStatement" ? siblingsOf(node, code) : [];
  const index = siblings.indexOf(node);
  const near = siblings.filter((own, at) => own !== node && Math.abs(at - index) <= 3);
  return near.flatMap((holder) =>
    bodiesOf(holder).flatMap((body) =>
      (["start", "end"] as const).map((side) =>
        logicError(
          node,
          [replace(node, ";"), ...adding(code.source(node), body, side)],
          isLoop(holder) ? COST.likely + 0.5 : COST.ordinary,
          holder.type === "IfStatement"
            ? ASK.outsideTest(headOf(node, code), code.quote(holder.test))
            : ASK.onlyOnce(headOf(node, code)),
        ),
      ),
    ),
  );
};

const reordered: Finder = (node, { code }) => {
  const siblings = isStatement(node) ? siblingsOf(node, code) : [];
  const index = siblings.indexOf(node);
  const text = code.source(node);
  const removal = replace(node, ";");
  return siblings.flatMap((other, at) => {
    if (at === index || at === index - 1 || Math.abs(at - index) > 4) return [];
    // To move it behind a `return` is to take it away, and that has a question of its own.
    if (at > index && /^(Return|Throw|Break|Continue)/.test(other.type)) return [];
    const [first, later] = at < index ? [other, node] : [node, other];
    const question =
      first.type === "IfStatement" && later.type === "IfStatement"
        ? ASK.branchOrder(code.quote(first.test), code.quote(later.test))
        : ASK.moment(headOf(node, code));
    const cost = COST.ordinary + 0.5 * Number(Math.abs(at - index) > 1);
    return [
      logicError(node, [removal, insert(at < index ? other.start : other.end, `;${text};`)], cost, question),
    ];
  });
};

/** `a = b; b = a` does not swap. */
const lostValue: Finder = (node, { code }) => {
  const siblings = node.type === "ExpressionStatement" ? siblingsOf(node, code) : [];
  const [first, second] = [node, siblings[siblings.indexOf(node) + 1]].map((own) =>
    own?.type === "ExpressionStatement" &&
    own.expression.type === "AssignmentExpression" &&
    own.expression.operator === "="
      ? own.expression
      : undefined,
  );
  if (!first || !second || !code.source(second.right).includes(code.source(first.left))) return [];
  const both = (side: "left" | "right"): string =>
    `[${code.source(first[side])}, ${code.source(second[side])}]`;
  return [
    logicError(
      node,
      replace({ start: first.start, end: second.end }, `;${both("left")} = ${both("right")}`),
      COST.likely,
      ASK.lostValue(code.quote(first), code.quote(first.left)),
    ),
  ];
};

const needless: Finder = (node, { code }) => {
  if (!isStatement(node) || node.type === "VariableDeclaration" || isLoop(node)) return [];
  const question =
    node.type === "ReturnStatement" && loopAround(node, code)
      ? ASK.earlyReturn(code.quote(node))
      : ASK.needless(headOf(node, code));
  const always =
    node.type === "IfStatement"
      ? [
          logicError(
            node,
            replace(node.test, "true"),
            COST.ordinary + 0.75,
            ASK.condition(code.quote(node.test)),
          ),
        ]
      : [];
  return [logicError(node, replace(node, ";"), COST.ordinary + 0.25, question), ...always];
};

export const PLACEMENT_LOGIC_ERRORS: Finder[] = [outwards, inwards, reordered, lostValue, needless];

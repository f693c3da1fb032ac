import { type Splice, insert, replace } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import { loopAround, siblingsOf } from "../nodes.ts";
import { adding } from "../rewrites.ts";
import { LOOP_MARK } from "../step-marks.ts";
import { COST, type Finder, type Suspect } from "../suspect.ts";
import { type GuidingQuestion, logicError } from "./logic-error.ts";
import { ASK } from "./questions.ts";

type If = Node & { type: "IfStatement" };

const chainOf = (node: If): If[] => [
  node,
  ...(node.alternate?.type === "IfStatement" ? chainOf(node.alternate) : []),
];

/** A later branch of an `else if` goes first. */
const branchOrder: Finder = (node, { code }) => {
  if (node.type !== "IfStatement") return [];
  const chain = chainOf(node).slice(0, 8);
  const inOrder = (order: If[]): Splice[] =>
    order.flatMap((own, index) =>
      (["test", "consequent"] as const).map((part) => replace(chain[index]![part], code.source(own[part]))),
    );
  const question = (later: If): GuidingQuestion =>
    ASK.branchOrder(code.quote(node.test), code.quote(later.test));
  return [
    ...chain
      .slice(1)
      .map((later, index) =>
        logicError(node, inOrder([later, ...chain.slice(0, index + 1)]), COST.likely + 0.25, question(later)),
      ),
    ...(chain.length > 2
      ? [logicError(node, inOrder(chain.toReversed()), COST.likely + 0.5, question(chain[1]!))]
      : []),
  ];
};

const elseOrNot: Finder = (node, { code }) => {
  if (node.type !== "IfStatement") return [];
  const siblings = siblingsOf(node, code);
  const following = siblings.slice(siblings.indexOf(node) + 1);
  const count = following.findIndex((own) => own.type !== "IfStatement");
  const row = (node.alternate ? [] : following.slice(0, count < 0 ? undefined : count)) as If[];
  const [next] = following;
  const { alternate } = node;
  const chained = (all: If[]): Suspect =>
    logicError(
      all[0]!,
      all.map(({ start }) => insert(start, "else ")),
      COST.likely + 0.5,
      ASK.alsoTested(code.quote(node.test), code.quote(all[0]!.test)),
    );
  const parting = (own: If): Splice[] =>
    own.alternate ? [replace({ start: own.consequent.end, end: own.alternate.start }, ";")] : [];
  return [
    ...(row.length > 0 ? [chained(row.slice(0, 1)), chained(row)] : []),
    ...(!alternate && next && row.length === 0
      ? [
          logicError(
            next,
            insert(next.start, "else "),
            COST.ordinary,
            ASK.outsideTest(code.quote(next), code.quote(node.test)),
          ),
        ]
      : []),
    ...(alternate?.type === "IfStatement"
      ? [
          parting(node),
          chainOf(node)
            .filter((own) => own.alternate?.type === "IfStatement")
            .flatMap(parting),
        ].map((splices) =>
          logicError(
            alternate,
            splices,
            COST.likely + 0.5,
            ASK.notTested(code.quote(node.test), code.quote(alternate.test)),
          ),
        )
      : []),
  ];
};

const ifOrWhile: Finder = (node, { code }) => {
  if (node.type !== "WhileStatement" && (node.type !== "IfStatement" || node.alternate)) return [];
  const isIf = node.type === "IfStatement";

  const splice = isIf
    ? replace({ start: node.start, end: node.start + 2 }, "while")
    : replace({ start: node.start, end: node.start + 5 }, "if");
  return [
    logicError(
      node,
      // A new loop needs a mark, or the lab could not stop it.
      [splice, ...(isIf ? [insert(node.consequent.start, LOOP_MARK)] : [])],
      COST.ordinary - 0.25,
      ASK.repeats(code.quote(node.test)),
    ),
  ];
};

const loopExit: Finder = (node, { code }) => {
  if (!loopAround(node, code)) return [];
  if (node.type === "IfStatement")
    return ["break", "continue"].map((word) =>
      logicError(
        node,
        adding(word, node.consequent, "end"),
        COST.ordinary,
        ASK.goesOn(code.quote(node.test)),
      ),
    );
  const guard = code.ancestorsOf(node).find((own): own is If => own.type === "IfStatement");
  if (!guard || !/^(Break|Continue|Return)Statement$/.test(node.type)) return [];
  const cost = node.type === "ReturnStatement" ? COST.ordinary : COST.likely + 0.25;
  return ["break;", "continue;"].map((word) =>
    logicError(node, replace(node, word), cost, ASK.goesOn(code.quote(guard.test))),
  );
};

export const BRANCH_LOGIC_ERRORS: Finder[] = [branchOrder, elseOrNot, ifOrWhile, loopExit];

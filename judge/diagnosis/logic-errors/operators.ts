import { operatorSpan, replace } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import { isComparison, loopAround, loopHeadedBy } from "../nodes.ts";
import { bracketed } from "../rewrites.ts";
import { COST, type Finder, type Suspect } from "../suspect.ts";
import { logicError } from "./logic-error.ts";
import { ASK, questionAt } from "./questions.ts";

const BOUNDARIES: Record<string, string> = { "<": "<=", "<=": "<", ">": ">=", ">=": ">" };
const COMPARISONS = ["<", "<=", ">", ">=", "===", "!=="];
const ARITHMETIC = ["+", "-", "*", "/", "%", "**"];

type Operation = Node & { type: "BinaryExpression" | "LogicalExpression" };

const isOperation = (node: Node): node is Operation =>
  node.type === "BinaryExpression" || node.type === "LogicalExpression";

const isEquality = (operator: string): boolean => /^[=!]/.test(operator);

const comparisons: Finder = (node, { code }) => {
  if (!isComparison(node)) return [];
  const span = operatorSpan(node, code.text);
  const [left, right] = node.left.type === "Literal" ? [node.right, node.left] : [node.left, node.right];
  const atBoundary = loopHeadedBy(node, code)
    ? questionAt(node, code)
    : ASK.boundary(code.quote(node), code.quote(left), code.quote(right));
  return COMPARISONS.filter((other) => other !== node.operator).map((other) =>
    other === BOUNDARIES[node.operator]
      ? logicError(span, replace(span, other), COST.likely, atBoundary)
      : logicError(
          span,
          replace(span, other),
          isEquality(other) && isEquality(node.operator) ? COST.likely + 0.25 : COST.ordinary - 0.25,
          questionAt(node, code),
        ),
  );
};

const arithmetic: Finder = (node, { code, evidence }) => {
  if (node.type !== "BinaryExpression" || !ARITHMETIC.includes(node.operator)) return [];
  const span = operatorSpan(node, code.text);
  const others = evidence.wasEver(node, "string")
    ? []
    : ARITHMETIC.filter((other) => other !== node.operator);
  const swapped = `${bracketed(node.right, code)} ${node.operator} ${bracketed(node.left, code)}`;
  return [
    ...others.map((other) => logicError(span, replace(span, other), COST.ordinary, questionAt(node, code))),
    logicError(node, replace(node, swapped), COST.ordinary - 0.25, ASK.order(code.quote(node))),
  ];
};

const connectives: Finder = (node, { code }) => {
  if (node.type !== "LogicalExpression" || node.operator === "??") return [];
  const other = node.operator === "&&" ? "||" : "&&";
  const span = operatorSpan(node, code.text);
  const chain = (own: Node): Operation[] =>
    own.type === "LogicalExpression" && own.operator === node.operator ? [...chain(own.left), own] : [];
  const question = ASK.connective(code.quote(node));
  return [
    logicError(span, replace(span, other), COST.likely + 0.25, question),
    logicError(
      span,
      chain(node).map((own) => replace(operatorSpan(own, code.text), other)),
      COST.likely + 0.25,
      question,
    ),
    logicError(
      node,
      replace(node, `${bracketed(node.right, code)} ${node.operator} ${bracketed(node.left, code)}`),
      COST.ordinary,
      ASK.order(code.quote(node)),
    ),
  ];
};

/** The other ways to put brackets in a row of operations. */
const grouping: Finder = (node, { code }) => {
  const parent = code.parentOf(node)!;
  const belongs = (own: Node): own is Operation =>
    isOperation(own) && own.type === node.type && !isComparison(own);
  if (!belongs(node) || belongs(parent)) return [];
  const flat = (own: Node): string[] =>
    belongs(own) ? [...flat(own.left), own.operator, ...flat(own.right)] : [bracketed(own, code)];
  const parts = flat(node);

  if (parts.length < 5 || parts.length > 13) return [];
  const question = ASK.precedence(code.quote(node), code.quote([node.right, node.left].find(belongs)!));
  const suspects: Suspect[] = [];
  for (let from = 0; from < parts.length; from += 2)
    for (let to = from + 3; to <= parts.length; to += 2) {
      const text = [...parts.slice(0, from), "(", ...parts.slice(from, to), ")", ...parts.slice(to)].join(
        " ",
      );
      suspects.push(logicError(node, replace(node, text), COST.likely + 0.25, question));
    }
  return suspects;
};

const droppedOperand: Finder = (node, { code }) => {
  if (!isOperation(node) || isComparison(node)) return [];
  const isOffByOne = /^[+-]$/.test(node.operator) && code.source(node.right) === "1";
  return [node.left, node.right].map((kept) =>
    logicError(
      node,
      replace(node, bracketed(kept, code)),
      isOffByOne && kept === node.left ? COST.likely + 0.25 : COST.ordinary + 0.5,
      questionAt(node, code),
    ),
  );
};

const negation: Finder = (node, { code, evidence }) => {
  if (node.type === "UnaryExpression" && /^[!-]$/.test(node.operator))
    return [
      logicError(
        node,
        replace(node, bracketed(node.argument, code)),
        COST.likely + 0.5,
        questionAt(node, code),
      ),
    ];
  const isTest =
    Reflect.get(code.parentOf(node)!, "test") === node || evidence.seenAt(node)[0]?.value.kind === "boolean";
  return isTest && node.type !== "Literal" && !isComparison(node)
    ? [
        logicError(
          node,
          replace(node, `!${bracketed(node, code)}`),
          COST.ordinary + 0.25,
          questionAt(node, code),
        ),
      ]
    : [];
};

const assignments: Finder = (node, { code, evidence }) => {
  if (node.type === "UpdateExpression") {
    const target = code.source(node.argument);
    const sign = node.operator[0];
    const question = loopHeadedBy(node, code)
      ? questionAt(node, code)
      : ASK.update(code.quote(node), code.quote(node.argument));
    return [
      logicError(node, replace(node, target + (sign === "+" ? "--" : "++")), COST.likely + 0.25, question),
      logicError(
        node,
        replace(node, node.prefix ? target + node.operator : node.operator + target),
        COST.ordinary,
        question,
      ),
      logicError(node, replace(node, `(${target} ${sign}= 2)`), COST.ordinary, question),
    ];
  }
  if (node.type !== "AssignmentExpression" || node.left.type.endsWith("Pattern")) return [];
  const [span, target, value] = [
    operatorSpan(node, code.text),
    code.source(node.left),
    bracketed(node.right, code),
  ];
  const isPlain = node.operator === "=";
  const question =
    isPlain && !code.source(node.right).includes(target)
      ? ASK.overwrites(code.quote(node.left))
      : questionAt(node, code);
  const cost = isPlain && loopAround(node, code) ? COST.likely + 0.25 : COST.ordinary - 0.25;
  return [
    ...(evidence.wasEver(node, "boolean") ? ["&&=", "||="] : ["=", "+=", "-=", "*=", "/=", "??="])
      .filter((other) => other !== node.operator)
      .map((other) => logicError(span, replace(span, other), cost, question)),
    logicError(node, replace(node, `${target} = ${value} + ${target}`), COST.ordinary, question),
  ];
};

export const OPERATOR_LOGIC_ERRORS: Finder[] = [
  comparisons,
  arithmetic,
  connectives,
  grouping,
  droppedOperand,
  negation,
  assignments,
];

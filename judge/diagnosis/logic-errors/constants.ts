import { type Splice, insert, replace } from "../../analysis/splice.ts";
import type { Node } from "../../analysis/syntax.ts";
import type { EditableFile } from "../editable-file.ts";
import { loopHeadedBy } from "../nodes.ts";
import { COST, type Finder, HOLE, type Suspect } from "../suspect.ts";
import { type GuidingQuestion, literalsOf, logicError, variablesOfType } from "./logic-error.ts";
import { ASK, questionAt } from "./questions.ts";

/** Those that exercises about time, letters, money and units keep coming back to. */
const COMMON_NUMBERS = [0, 1, 2, 3, 4, 5, 7, 9, 10, 12, 24, 26, 32, 60, 100, 360, 365, 1000, 3600, -1];

function isValue(node: Node, code: EditableFile): node is Node & { type: "Literal" } {
  const parent = code.parentOf(node)!;
  return (
    node.type === "Literal" &&
    Reflect.get(parent, "key") !== node &&
    !("directive" in parent) &&
    !code.source(parent).startsWith("require(")
  );
}

const numbers: Finder = (node, scene) => {
  const { code } = scene;
  if (!isValue(node, code) || typeof node.value !== "number") return [];
  const { value } = node;
  const parent = code.parentOf(node)!;
  const isStart =
    (parent.type === "VariableDeclarator" && Reflect.get(code.parentOf(parent)!, "kind") !== "const") ||
    (parent.type === "CallExpression" && code.source(parent.callee).endsWith(".reduce"));
  const to = (text: string | number, cost: number): Suspect =>
    logicError(
      node,
      replace(node, `(${text})`.replace(/^\(([\w.[\]]+)\)$/, "$1")),
      cost,
      questionAt(node, code),
    );
  const firstItems =
    isStart && !loopHeadedBy(node, code)
      ? variablesOfType(["array"], node, scene).flatMap((name) => [`${name}[0]`, `${name}.length`])
      : [];
  return [
    ...[value - 1, value + 1].map((other) =>
      to(
        other,
        isStart ? COST.likely + 0.25 : other < 0 ? COST.ordinary : COST.likely + (value > 2 ? 0.75 : 0.5),
      ),
    ),
    ...(isStart
      ? [...firstItems, "Infinity", "-Infinity", '""'].map((other) => to(other, COST.likely + 0.5))
      : []),
    ...variablesOfType(["number"], node, scene).map((name) => to(name, COST.ordinary + 0.5)),
    ...variablesOfType(["array", "string"], node, scene).map((name) =>
      to(`${name}.length`, COST.ordinary + 0.75),
    ),
    ...[
      ...new Set([
        ...literalsOf("number", code),
        value * 10,
        value / 10,
        value / 100,
        -value,
        ...COMMON_NUMBERS,
      ]),
    ]
      .filter((other) => other !== value)
      .map((other) =>
        to(other, other < 0 && parent.type === "BinaryExpression" ? COST.remote : COST.ordinary + 0.5),
      ),
  ];
};

const bigints: Finder = (node, { code }) =>
  isValue(node, code) && typeof node.value === "bigint"
    ? [node.value + 1n, node.value - 1n].map((other) =>
        logicError(node, replace(node, `(${other}n)`), COST.likely + 0.5, questionAt(node, code)),
      )
    : [];

const booleans: Finder = (node, { code }) => {
  if (!isValue(node, code) || typeof node.value !== "boolean") return [];
  const all = code.nodes.filter(
    (own) =>
      isValue(own, code) &&
      typeof own.value === "boolean" &&
      code.functionIdOf(own) === code.functionIdOf(node),
  );
  const flip = (own: Node): Splice => replace(own, String(code.source(own) === "false"));
  return [
    logicError(node, flip(node), COST.likely + 0.5, questionAt(node, code)),
    ...(all[0] === node && all.length > 1
      ? [logicError(node, all.map(flip), COST.ordinary, questionAt(node, code))]
      : []),
  ];
};

const texts: Finder = (node, { code }) => {
  if (!isValue(node, code) || typeof node.value !== "string") return [];
  const { value } = node;
  const parent = code.parentOf(node)!;
  const to = (text: string, cost: number): Suspect =>
    logicError(
      node,
      replace(node, JSON.stringify(text)),
      cost,
      text === HOLE && value.length > 0
        ? ASK.text(code.quote(parent.type === "CallExpression" && value.length < 3 ? parent : node))
        : questionAt(node, code),
    );
  const capitalised = value.slice(0, 1).toUpperCase() + value.slice(1);
  const others = [
    value.toLowerCase(),
    value.toUpperCase(),
    capitalised,
    value + value.toUpperCase(),
    "",
    " ",
    ",",
    ", ",
    "\n",
    ...literalsOf("string", code),
  ];
  return [
    to(HOLE, COST.likely + 0.5),
    ...[...new Set(others)]
      .filter((other) => other !== value)
      .map((other) => to(other, COST.ordinary + 0.25)),
  ];
};

/** Text that is wrong or missing between the parts of a longer one. */
const joints: Finder = (node, { code, evidence }) => {
  const question = (): GuidingQuestion => ASK.text(code.quote(node));
  if (node.type === "TemplateLiteral") {
    const edges = [
      node.start + 1,
      ...node.expressions.flatMap(({ start, end }) => [
        code.text.lastIndexOf("${", start),
        code.text.indexOf("}", end) + 1,
      ]),
      node.end - 1,
    ];
    return node.quasis.map((_, index) =>
      logicError(
        node,
        replace({ start: edges[2 * index]!, end: edges[2 * index + 1]! }, HOLE),
        COST.likely + 0.5,
        question(),
      ),
    );
  }
  if (
    node.type === "CallExpression" &&
    node.arguments.length === 0 &&
    code.source(node.callee).endsWith(".join")
  )
    return [logicError(node, insert(node.end - 1, `"${HOLE}"`), COST.likely + 0.5, question())];
  if (node.type !== "BinaryExpression" || node.operator !== "+" || !evidence.wasEver(node, "string"))
    return [];
  const parts = [node.left, node.right].map((own) => `(${code.source(own)})`);
  return [1, 2, 0].map((at) =>
    logicError(
      node,
      replace(node, `(${parts.toSpliced(at, 0, `"${HOLE}"`).join(" + ")})`),
      COST.ordinary + at / 10,
      question(),
    ),
  );
};

export const CONSTANT_LOGIC_ERRORS: Finder[] = [numbers, bigints, booleans, texts, joints];

// A value that is the wrong one, or that lacks a small step.
import { insert, replace } from "../../analysis/splice.ts";
import { type Node, keyName } from "../../analysis/syntax.ts";
import { entriesOf, propertyName } from "../../value/value.ts";
import { isComparison, loopHeadedBy, writtenBy } from "../nodes.ts";
import { bracketed } from "../rewrites.ts";
import { COST, type Finder, type Scene, type Suspect } from "../suspect.ts";
import { isPlainValue } from "../trace.ts";
import {
  type GuidingQuestion,
  distanceOf,
  literalsOf,
  logicError,
  typesOf,
  variablesAt,
  variablesOfType,
} from "./logic-error.ts";
import { ASK, questionAt } from "./questions.ts";

function isVariable(node: Node, { code }: Scene): boolean {
  if (node.type === "MemberExpression") return node.object.type === "ThisExpression";
  return code.isReference(node) && code.bindingOf(node.name, node) !== undefined;
}

function changing(node: Node, question: GuidingQuestion, extra = 0): (text: string, cost: number) => Suspect {
  return (text, cost) => logicError(node, replace(node, text), cost + extra, question);
}

const otherVariable: Finder = (node, scene) => {
  const { code } = scene;
  const parent = code.parentOf(node)!;
  if (!isVariable(node, scene) || Reflect.get(parent, "callee") === node || Reflect.get(parent, "shorthand"))
    return [];
  const name = code.source(node);
  const seen = typesOf(node, scene);
  const types =
    seen.length > 0 ? seen : (variablesAt(node, scene).find((own) => own.name === name)?.types ?? []);
  const to = changing(node, questionAt(node, code));
  const alike = variablesOfType(types, node, scene);
  const others = variablesAt(node, scene).filter((own) => own.name !== name);
  return others.map((own) =>
    to(own.name, alike.includes(own.name) ? COST.ordinary - 0.25 : COST.ordinary + 0.5),
  );
};

/** A position for the item that stands there, a list for its length, and the other way round. */
const itemOrPosition: Finder = (node, scene) => {
  const { code } = scene;
  if (!isPlainValue(node, code)) return [];
  const to = changing(node, questionAt(node, code));
  const types = typesOf(node, scene);
  if (node.type === "MemberExpression" && !isVariable(node, scene)) {
    const swapped =
      node.computed && node.object.type === "MemberExpression" && node.object.computed
        ? [
            logicError(
              node,
              [
                replace(node.property, code.source(node.object.property)),
                replace(node.object.property, code.source(node.property)),
              ],
              COST.likely + 0.5,
              ASK.order(code.quote(node)),
            ),
          ]
        : [];
    return [
      ...swapped,
      to(bracketed(node.object, code), COST.ordinary + 0.25),
      ...(node.computed ? [to(bracketed(node.property, code), COST.ordinary)] : []),
      ...variablesOfType(types, node, scene).map((name) => to(name, COST.ordinary + 0.5)),
    ];
  }
  if (!isVariable(node, scene) && node.type !== "MemberExpression") return [];
  const name = code.source(node);
  const lists = variablesOfType(["array", "string", "object"], node, scene).filter((own) => own !== name);
  const isList = types.includes("array") || types.includes("string");
  return [
    ...(types.includes("number") || types.includes("string")
      ? lists.map((list) => to(`${list}[${name}]`, COST.ordinary))
      : []),
    ...(types.includes("number")
      ? [...lists.map((list) => `${list}.length`), "0", "1"].map((text) => to(text, COST.ordinary + 0.25))
      : []),
    ...(isList
      ? ["0", ...variablesOfType(["number"], node, scene)].map((index) =>
          to(`${name}[${index}]`, COST.ordinary + 0.25),
        )
      : []),
  ];
};

const otherField: Finder = (node, scene) => {
  const { code, evidence } = scene;
  const keysOf = (own: Node): string[] => {
    const keys = evidence
      .valuesOf(own)
      .slice(0, 20)
      .flatMap((value) => (value.kind === "dict" && value.form === "map" ? [] : (entriesOf(value) ?? [])));
    return [...new Set(keys.map(([key]) => propertyName(key)!))]
      .filter((key) => /^\p{L}\w*$/u.test(key))
      .slice(0, 8);
  };
  if (!/^(Identifier|MemberExpression|CallExpression)$/.test(node.type)) return [];
  const inner = isPlainValue(node, code)
    ? [...keysOf(node), ...(evidence.wasEver(node, "array", "string") ? ["length"] : [])]
    : [];
  const others =
    node.type === "MemberExpression" && !node.computed
      ? keysOf(node.object).filter((key) => key !== keyName(node))
      : [];
  const question = questionAt(node, code);
  return [
    ...inner.map((key) =>
      logicError(node, replace(node, `${code.source(node)}.${key}`), COST.ordinary + 0.25, question),
    ),
    ...others.map((key) =>
      logicError(node, replace(Reflect.get(node, "property"), key), COST.ordinary - 0.25, question),
    ),
  ];
};

/** Where a number says how far something goes, it is often one off. Elsewhere, such an edit may hide another fault. */
const adjustedNumber: Finder = (node, scene) => {
  const { code, evidence } = scene;
  const parent = code.parentOf(node)!;
  if (
    node.type === "Literal" ||
    !evidence.wasEver(node, "number") ||
    /^(Assignment|Update)/.test(node.type) ||
    parent.type === "ExpressionStatement"
  )
    return [];
  const value = bracketed(node, code);
  const isInHead = loopHeadedBy(node, code) !== undefined;
  const to = changing(node, questionAt(node, code), isInHead ? 0 : distanceOf(node, code));
  const isBound =
    isInHead ||
    (parent.type === "MemberExpression" && parent.property === node) ||
    parent.type === "CallExpression";
  const isLength = keyName(node) === "length";
  const values = evidence.valuesOf(node).map((own) => ("value" in own ? Number(own.value) : 0));
  const lacking = changing(node, ASK.asItIs(code.quote(node)), distanceOf(node, code));
  const isWhole = node.type !== "Identifier" || parent.type === "ReturnStatement";
  const operands =
    isWhole || parent.type !== "BinaryExpression"
      ? [
          ...new Set([
            ...variablesOfType(["number"], node, scene),
            ...literalsOf("number", code).filter((own) => own > 1),
            2,
            10,
            100,
          ]),
        ]
      : [];
  const lengths = isWhole
    ? variablesOfType(["array", "string"], node, scene).map((name) => `${name}.length`)
    : [];
  return [
    ...["+", "-"].map((sign) =>
      to(
        `(${value} ${sign} 1)`,
        isInHead ? COST.likely + 0.5 : isBound || isLength ? COST.ordinary : COST.unusual + 0.25,
      ),
    ),
    ...(values.some((own) => own < 0)
      ? [`Math.abs(${value})`, `Math.max(0, ${value})`, `(-${value})`]
      : []
    ).map((text) => lacking(text, COST.ordinary + 0.75)),
    ...(values.every(Number.isInteger)
      ? []
      : [
          `Math.floor(${value})`,
          `Math.ceil(${value})`,
          `Math.round(${value})`,
          ...[10, 100].map((scale) => `(Math.round(${value} * ${scale}) / ${scale})`),
        ]
    ).map((text) => lacking(text, COST.ordinary + 0.75)),
    ...(parent.type === "MemberExpression"
      ? [to(`(${value} % ${code.source(parent.object)}.length)`, COST.ordinary + 0.25)]
      : []),
    ...(isInHead ? [to(`(${value} / 2)`, COST.ordinary)] : []),
    ...(evidence.wasEver(parent, "string")
      ? [
          lacking(`String(${value}).padStart(2, "0")`, COST.ordinary + 0.5),
          lacking(`${value}.toFixed(2)`, COST.ordinary + 0.5),
        ]
      : []),
    ...(operands.length === 0
      ? literalsOf("number", code)
          .slice(0, 4)
          .map((other) => to(`(${value} - ${other})`, COST.unusual + 0.5))
      : []),
    ...[...operands, ...lengths].flatMap((other) =>
      ["+", "-", "*", "/", "%"].map((operator) => to(`(${value} ${operator} ${other})`, COST.remote)),
    ),
  ];
};

const adjustedText: Finder = (node, scene) => {
  const { code, evidence } = scene;
  const question = ASK.asItIs(code.quote(node));
  if (isComparison(node) && evidence.wasEver(node.left, "string") && evidence.wasEver(node.right, "string"))
    return [
      logicError(
        node,
        [node.left, node.right].map((own) => replace(own, `${bracketed(own, code)}.toLowerCase()`)),
        COST.ordinary + 0.5,
        questionAt(node, code),
      ),
    ];
  if (node.type === "Literal" || node.type === "AssignmentExpression" || !isPlainValue(node, code)) return [];
  const steps = [
    ...(evidence.wasEver(node, "string")
      ? [
          "toLowerCase()",
          "toUpperCase()",
          "trim()",
          "slice(0, -1)",
          "slice(0, -2)",
          "slice(0, -3)",
          "slice(1)",
          'replaceAll(" ", "")',
        ]
      : []),
    ...(evidence.wasEver(node, "array")
      ? [
          "toReversed()",
          "toSorted((a, b) => a - b)",
          "toSorted()",
          "slice(1)",
          "slice(0, -1)",
          "filter(Boolean)",
          'join("")',
          'join(" ")',
        ]
      : []),
  ];
  // Of the places where such a step would help, the first is where the value comes in.
  const lateness = code.ancestorsOf(node).some(({ type }) => type === "ReturnStatement") ? 0.25 : 0;
  return steps.map((step) =>
    logicError(
      node,
      replace(node, `${bracketed(node, code)}.${step}`),
      COST.unusual + Math.max(lateness, distanceOf(node, code)),
      question,
    ),
  );
};

/** A parameter that a loop has used up, and that is then read as if it had not. */
const usedUp: Finder = (node, { code }) => {
  const owner = code.isReference(node) && isPlainValue(node, code) ? code.functionOf(node) : undefined;
  const name = code.source(node);
  if (owner?.body?.type !== "BlockStatement" || !owner.params.some((own) => code.source(own) === name))
    return [];
  const changes = (own: Node): boolean => {
    const target = writtenBy(own);
    return target !== undefined && code.source(target) === name;
  };
  const isChanged = code.nodes.some((own) => own.start > owner.start && own.end < node.start && changes(own));
  const splices = [insert(owner.body.start + 1, `const given = ${name};`), replace(node, "given")];
  return isChanged ? [logicError(node, splices, COST.ordinary - 0.25, ASK.usedUp(code.quote(node)))] : [];
};

/** A condition that needs one more part. */
const widerCondition: Finder = (node, scene) => {
  const { code, evidence } = scene;
  const parent = code.parentOf(node)!;
  const isTest =
    Reflect.get(parent, "test") === node ||
    (/^(Return|Arrow)/.test(parent.type) && evidence.valuesOf(node)[0]?.kind === "boolean");
  if (!isTest || parent.type === "SwitchCase" || parent.type === "ForStatement") return [];
  const numbers = variablesOfType(["number"], node, scene).slice(0, 5);
  const lengths = variablesOfType(["array", "string"], node, scene)
    .slice(0, 3)
    .map((name) => `${name}.length`);
  const bounds = [...new Set([0, 1, ...literalsOf("number", code).slice(0, 4)])];
  const parts = [...numbers, ...lengths].flatMap((name, index, all) =>
    [...bounds, ...all.slice(index + 1)].flatMap((other) =>
      ["===", "!==", "<", ">=", ">"].map((operator) => `${name} ${operator} ${other}`),
    ),
  );
  const to = changing(node, questionAt(node, code));
  if (node.type === "Literal") return parts.slice(0, 100).map((part) => to(part, COST.unusual));
  return parts
    .slice(0, 100)
    .flatMap((part) =>
      ["&&", "||"].map((operator) => to(`${part} ${operator} ${bracketed(node, code)}`, COST.remote + 0.5)),
    );
};

export const OPERAND_LOGIC_ERRORS: Finder[] = [
  otherVariable,
  itemOrPosition,
  otherField,
  adjustedNumber,
  adjustedText,
  usedUp,
  widerCondition,
];

import { insert, replace } from "../../analysis/splice.ts";
import { type Node, isFunction, keyName } from "../../analysis/syntax.ts";
import { bracketed } from "../rewrites.ts";
import { COST, type Finder } from "../suspect.ts";
import { logicError, variablesAt } from "./logic-error.ts";
import { ASK, questionAt } from "./questions.ts";

/** Each row has functions that are taken for one another. */
const SIBLINGS = [
  "floor ceil round trunc",
  "min max",
  "some every",
  "push unshift",
  "pop shift",
  "indexOf lastIndexOf",
  "find findLast findIndex filter",
  "findIndex findLastIndex",
  "map filter flatMap",
  "startsWith endsWith includes",
  "toUpperCase toLowerCase",
  "padStart padEnd",
  "trim trimStart trimEnd",
  "keys values entries",
  "reduce reduceRight",
  "all race allSettled any",
  "get has",
  "log error",
].map((row) => row.split(" "));

const otherFunction: Finder = (node, { code }) => {
  if (node.type !== "CallExpression") return [];
  const { callee } = node;
  if (callee.type === "Identifier") {
    const isOwn = (name: string): boolean =>
      code.nodes.some((own) => own.type === "FunctionDeclaration" && own.id?.name === name) ||
      isFunction(code.bindingOf(name, node)?.origin);
    const others = isOwn(callee.name)
      ? code.namesAt(node).filter((name) => name !== callee.name && isOwn(name))
      : [];
    return others
      .slice(0, 8)
      .map((name) =>
        logicError(
          callee,
          replace(callee, name),
          COST.ordinary + 0.25,
          ASK.value(code.quote(callee), code.quote(node)),
        ),
      );
  }
  if (callee.type !== "MemberExpression" || callee.computed) return [];
  const name = keyName(callee)!;
  const others = SIBLINGS.filter((row) => row.includes(name)).flat();
  const shown = code.quote(code.source(callee.object) === "Math" ? callee : callee.property);
  return others
    .filter((other) => other !== name)
    .map((other) =>
      logicError(callee.property, replace(callee.property, other), COST.likely + 0.5, ASK.call(shown)),
    );
};

const droppedCall: Finder = (node, { code }) => {
  if (node.type !== "CallExpression" || code.parentOf(node)!.type === "ExpressionStatement") return [];
  const { callee, arguments: given } = node;
  const owner =
    callee.type === "MemberExpression" &&
    !/^(Math|Object|Number|JSON|console)$/.test(code.source(callee.object))
      ? [callee.object]
      : [];
  const at = callee.type === "MemberExpression" ? callee.property : node;
  return [...owner, ...given.slice(0, 1).filter((own) => !isFunction(own))].map((kept) =>
    logicError(
      at,
      replace(node, bracketed(kept, code)),
      COST.ordinary + 0.5,
      ASK.needless(code.quote(owner.length > 0 ? { start: at.start, end: node.end } : callee)),
    ),
  );
};

function partsOf(node: Node): Node[] {
  if (node.type === "CallExpression" || node.type === "NewExpression") return node.arguments;
  if (node.type === "ConditionalExpression") return [node.consequent, node.alternate];
  if (node.type === "TemplateLiteral") return node.expressions;
  if (node.type === "ObjectExpression")
    return node.properties.flatMap((own) =>
      own.type === "SpreadElement" ? [own.argument] : own.shorthand ? [] : [own.value],
    );
  if (node.type === "ArrayExpression" || node.type === "ArrayPattern")
    return (node.elements as (Node | null)[]).filter((own) => own !== null);
  return isFunction(node) ? node.params : [];
}

const swappedParts: Finder = (node, { code }) => {
  const parts = partsOf(node);
  const shown =
    isFunction(node) && parts.length > 1 ? `(${parts.map((own) => code.source(own)).join(", ")})` : node;
  // A call in the wrong order is mended just as well at the function, but that is seldom where the fault is.
  const cost = isFunction(node) ? COST.ordinary + 0.25 : COST.likely + 0.25;
  return parts.length > 5
    ? []
    : parts.flatMap((a, index) =>
        parts
          .slice(index + 1)
          .map((b) =>
            logicError(
              a,
              [replace(a, code.source(b)), replace(b, code.source(a))],
              cost,
              ASK.order(code.quote(shown)),
            ),
          ),
      );
};

const otherArguments: Finder = (node, scene) => {
  const { code } = scene;
  if (node.type !== "CallExpression" || node.arguments.length === 0) return [];
  const last = node.arguments.at(-1)!;
  const before = node.arguments.at(-2);
  const question =
    questionAt(last, code).code === "position" ? questionAt(last, code) : ASK.calculation(code.quote(node));
  const more = [
    "0",
    "1",
    ...variablesAt(node, scene)
      .slice(0, 6)
      .map(({ name }) => name),
  ];
  return [
    ...(before
      ? [logicError(last, replace({ start: before.end, end: last.end }, ""), COST.ordinary + 0.5, question)]
      : []),
    ...more.map((text) => logicError(node, insert(last.end, `, ${text}`), COST.unusual, question)),
  ];
};

export const CALL_LOGIC_ERRORS: Finder[] = [otherFunction, droppedCall, swappedParts, otherArguments];

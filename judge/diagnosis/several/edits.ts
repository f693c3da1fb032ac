// Edits that are too many or too bold to try on every submission. They are made of the student's own code.
import { type Splice, insert, replace } from "../../analysis/splice.ts";
import { type Node, isFunction } from "../../analysis/syntax.ts";
import { entriesOf, propertyName } from "../../value/value.ts";
import type { FileEdit } from "../candidates.ts";
import { type EditableFile, isLoop } from "../editable-file.ts";
import type { Evidence } from "../evidence.ts";
import { isExit, stopsInFirstRound } from "../exits.ts";
import { type GuidingQuestion, variablesAt, variablesOfType } from "../logic-errors/logic-error.ts";
import { ASK, questionAt } from "../logic-errors/questions.ts";
import { inside, loopAround, methodCall, siblingsOf } from "../nodes.ts";
import { adding, unlocking } from "../rewrites.ts";
import { COST, type Finder, type Scene, type Suspect } from "../suspect.ts";
import { comparesWhole, onlyOneRound, unusedHelper } from "./questions.ts";

const MAX_FIELDS = 4;

/** A node of the student's, with its file. */
export interface OwnNode {
  node: Node;
  code: EditableFile;
}

export const edit = (
  at: Node,
  splices: Splice | Splice[],
  cost: number,
  asked: GuidingQuestion,
): Suspect => ({
  at,
  splices: [splices].flat(),
  cost,
  ...asked,
});

/** As `[1]` or `["age"]`, if the value was always a short array or an object. */
function fieldsOf(node: Node, { evidence }: Scene): string[] {
  const [first = [], ...others] = evidence.valuesOf(node).map((value) => {
    if (value.kind === "list") return value.items.length > MAX_FIELDS ? [] : [...value.items.keys()];
    return (entriesOf(value) ?? []).flatMap(([key]) => propertyName(key) ?? []);
  });
  return (first as unknown[])
    .filter((key) => others.every((own) => (own as unknown[]).includes(key)))
    .slice(0, MAX_FIELDS)
    .map((key) => `[${JSON.stringify(key)}]`);
}

const comparedByField: Finder = (node, scene) => {
  const { code } = scene;
  if (node.type !== "BinaryExpression" || !/^([<>]=?|-)$/.test(node.operator)) return [];
  const sides = [node.left, node.right].filter((side) => fieldsOf(side, scene).length > 1);
  if (sides.length === 0) return [];
  const callback = code.functionOf(node);
  const compares =
    node.operator !== "-" || methodCall(callback && code.parentOf(callback), "sort", "toSorted");
  const asked = compares ? comparesWhole(code.quote(node), code.quote(sides[0]!)) : questionAt(node, code);
  return fieldsOf(sides[0]!, scene).map((field) =>
    edit(
      node,
      sides.map((side) => insert(side.end, field)),
      COST.likely,
      asked,
    ),
  );
};

/** A field where the whole item is meant, in one place or all through an assignment. */
const wholeForField: Finder = (node, { code, evidence }) => {
  const isField = (own: Node): own is Node & { type: "MemberExpression" } =>
    own.type === "MemberExpression" && (!own.computed || own.property.type === "Literal");
  const stripped = (own: Node & { type: "MemberExpression" }): Splice =>
    replace(own, code.source(own.object));
  if (isField(node) && evidence.seenAt(node).length > 0)
    return [edit(node, stripped(node), COST.unusual, questionAt(node, code))];
  if (node.type !== "AssignmentExpression") return [];
  const parts = [node.left, node.right].flatMap((side) => {
    const isListed = side.type === "ArrayPattern" || side.type === "ArrayExpression";
    return isListed ? (side.elements as Node[]) : [side];
  });
  if (!parts.every((part) => part !== null) || !parts.every(isField)) return [];
  const splices = [...parts.map(stripped), ...unlocking(parts[0]!.object, code)];
  return [edit(node, splices, COST.ordinary, ASK.update(code.quote(node), code.quote(node.left)))];
};

const itemForItems: Finder = (node, { code }) =>
  node.type === "SpreadElement"
    ? [edit(node, replace(node, code.source(node.argument)), COST.ordinary, questionAt(node, code))]
    : [];

/** A number where the position of some item is meant. */
const positionOfItem: Finder = (node, scene) => {
  const { code, evidence } = scene;
  const parent = code.parentOf(node)!;
  const list =
    parent.type === "CallExpression" &&
    parent.arguments[0] === node &&
    parent.callee.type === "MemberExpression"
      ? parent.callee.object
      : undefined;
  const takesPosition = list && /\.(splice|slice|at)$/.test(code.source(Reflect.get(parent, "callee")));
  if (!list || !takesPosition || !evidence.wasEver(list, "array")) return [];
  const items = [...variablesAt(node, scene).map(({ name }) => name), code.source(node)];
  return [
    ...items.map((item) => `${code.source(list)}.indexOf(${item})`),
    ...variablesOfType(["number"], node, scene),
  ].map((text) => edit(node, replace(node, text), COST.unusual, questionAt(node, code)));
};

/** What a function may have meant to give at a place. */
function answersAt(node: Node, scene: Scene): string[] {
  return [
    ...variablesAt(node, scene).map(({ name }) => name),
    ...variablesOfType(["array", "string"], node, scene).map((name) => `${name}.length`),
    ...["0", "-1", "true", "false", "[]"],
  ];
}

/** Whether the code fills this variable, as in `all.push(x)` or `sum += x`, and never uses what is in it. */
function isOnlyFilled(name: string, at: Node, code: EditableFile): boolean {
  const binding = code.bindingOf(name, at);
  const uses = code.nodes.filter((own) => code.isReference(own) && code.bindingOf(own.name, own) === binding);
  const fills = (use: Node): boolean =>
    code.ancestorsOf(use).some(({ type, start }) => type === "ExpressionStatement" && start === use.start);
  return binding?.origin !== undefined && uses.length > 0 && uses.every(fills);
}

const otherAnswer: Finder = (node, scene) => {
  const { code } = scene;
  if (node.type !== "ReturnStatement") return [];
  const asked = ASK.answer(code.quote(node.argument ?? "undefined"));
  return answersAt(node, scene).map((text) =>
    edit(
      node,
      replace(node, `return ${text};`),
      isOnlyFilled(text, node, code) ? COST.pitfall : COST.ordinary,
      asked,
    ),
  );
};

/** The exit that keeps a loop from a second round: the last one in it. */
function strayExit(loop: Node, code: EditableFile): Node | undefined {
  return stopsInFirstRound(loop, code)
    ? inside(loop, code).findLast((own) => isExit(own) && loopAround(own, code) === loop)
    : undefined;
}

/** That exit goes, or comes after the loop: with another answer, or with the statements before it. */
const exitAfterLoop: Finder = (node, scene) => {
  const { code } = scene;
  const exit = strayExit(node, code);
  if (!exit) return [];
  const siblings = siblingsOf(exit, code);
  const firsts = siblings.length > 0 ? siblings.slice(0, siblings.indexOf(exit) + 1).reverse() : [exit];
  const moved = (start: number, text: string, cost: number): Suspect =>
    edit(
      exit,
      [replace({ start, end: exit.end }, ";"), insert(node.end, `;${text};`)],
      cost,
      onlyOneRound(code.quote(exit)),
    );
  return [
    moved(exit.start, "", COST.pitfall),
    ...firsts.map(({ start }) => moved(start, code.source({ start, end: exit.end }), COST.pitfall)),
    ...answersAt(node, scene).map((text) => moved(exit.start, `return ${text}`, COST.likely)),
  ];
};

/** A brace that closes too late takes several statements into a loop. */
const tailAfterLoop: Finder = (node, { code }) => {
  if (!isLoop(node) || node.body.type !== "BlockStatement" || siblingsOf(node, code).length === 0) return [];
  const { body } = node.body;
  return body.slice(1, -1).map((first) => {
    const tail = { start: first.start, end: body.at(-1)!.end };
    const splices = [replace(tail, ""), insert(node.end, `;${code.source(tail)};`)];
    return edit(first, splices, COST.ordinary, ASK.inEachRound(code.quote(first)));
  });
};

const lastAnswer: Finder = (node, scene) => {
  const { code } = scene;
  const body = isFunction(node) && node.body?.type === "BlockStatement" ? node.body : undefined;
  const last = body?.body.at(-1);
  if (!last || /^(Return|Throw)Statement$/.test(last.type)) return [];
  const ending = (text: string): Splice[] => adding(`return ${text}`, body!, "end");
  const values = [...variablesAt(last, scene).map(({ name }) => name), "0", "1", "[]", '""'];
  const calls = body!.body.flatMap((helper) => {
    if (helper.type !== "FunctionDeclaration" || helper.params.length > 3) return [];
    const { name } = helper.id!;
    const own = new Set(inside(helper, code));
    if (inside(node, code).some((use) => code.isReference(use) && use.name === name && !own.has(use)))
      return [];
    const lists = helper.params.reduce<string[][]>(
      (all) => all.flatMap((given) => values.map((value) => [...given, value])),
      [[]],
    );
    return lists.map((given) =>
      edit(
        helper,
        ending(`${name}(${given})`),
        COST.likely + given.length / 2,
        unusedHelper(code.quote(name)),
      ),
    );
  });
  return [
    ...calls,
    ...answersAt(last, scene).map((text) => edit(last, ending(text), COST.ordinary, ASK.noAnswer())),
  ];
};

/** A new variable that nothing reads, where one that exists was to get the value. */
const unreadVariable: Finder = (node, scene) => {
  const { code } = scene;
  const [only, second] = node.type === "VariableDeclaration" ? node.declarations : [];
  if (!only?.init || second || only.id.type !== "Identifier" || siblingsOf(node, code).length === 0)
    return [];
  const { name } = only.id;
  const binding = code.bindingOf(name, node);
  if (
    code.nodes.some(
      (own) => code.isReference(own) && own.name === name && code.bindingOf(name, own) === binding,
    )
  )
    return [];
  const head = { start: node.start, end: only.id.end };
  return variablesAt(code.parentOf(node)!, scene).flatMap((other) => {
    const use = code.nodes.find((own) => code.isReference(own) && own.name === other.name);
    const splices = use && [replace(head, other.name), ...unlocking(use, code)];
    return splices ? edit(node, splices, COST.ordinary, ASK.needless(code.quote(node))) : [];
  });
};

const FINDERS: Finder[] = [
  comparedByField,
  wholeForField,
  itemForItems,
  positionOfItem,
  otherAnswer,
  exitAfterLoop,
  lastAnswer,
  unreadVariable,
  tailAfterLoop,
];

export function bolderEdits(parts: OwnNode[], evidence: Evidence): FileEdit[] {
  return parts.flatMap(({ node, code }) =>
    FINDERS.flatMap((find) => find(node, { code, evidence })).map((own) => ({ ...own, file: code })),
  );
}

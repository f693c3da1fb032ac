// Puts the pieces of right solutions into the student's function, with the student's variables in their gaps.
import { type Splice, insert, replace, wrap } from "../../analysis/splice.ts";
import { type Node, isFunction } from "../../analysis/syntax.ts";
import { firstOfEach } from "../../collections.ts";
import type { FileEdit } from "../candidates.ts";
import { nameOfFunction } from "../clues/failing-function.ts";
import { type EditableFile, isLoop } from "../editable-file.ts";
import { isExit } from "../exits.ts";
import { type GuidingQuestion, typesOf, variablesAt } from "../logic-errors/logic-error.ts";
import { ASK, questionAt } from "../logic-errors/questions.ts";
import { inside, loopAround, siblingsOf, writtenBy } from "../nodes.ts";
import { unlocking } from "../rewrites.ts";
import { edit } from "../several/edits.ts";
import { missingCase, missingStep } from "../several/questions.ts";
import { COST, type Scene } from "../suspect.ts";
import type { BorrowedExpression, Gap, SolutionPiece } from "./pieces.ts";

const MAX_MAPPINGS = 8;
export const BORROWED = "$borrowed";

/** Its splices only call functions by a number. What those do is kept apart, where no wording looks. */
export interface BorrowedEdit extends FileEdit {
  borrowed: { declarations: string[]; size: number };
}

export const isBorrowed = (own: FileEdit): own is BorrowedEdit => "borrowed" in own;

/** What can fill a gap at one place. */
interface Filler {
  text: string;
  types: string[];
  parameter?: number;
}

/** The nearest function around a node that has a name, as a piece's `owner` is found. */
function ownerOf(node: Node, code: EditableFile): { name?: string; parameters: string[] } {
  for (const own of code.ancestorsOf(node).filter(isFunction)) {
    const name = nameOfFunction(own, code.parentOf(own)!);
    if (name) return { name, parameters: own.params.map((parameter) => code.source(parameter)) };
  }
  return { parameters: [] };
}

function fillersAt(node: Node, scene: Scene): Filler[] {
  const { code } = scene;
  const { parameters } = ownerOf(node, code);
  const variables = variablesAt(node, scene).map(({ name, types }) => ({
    text: name,
    types,
    parameter: parameters.includes(name) ? parameters.indexOf(name) : undefined,
  }));
  const isKnown = (own: Node): boolean => variables.some(({ text }) => text === code.source(own));
  const items = inside(code.functionOf(node) ?? code.tree, code).flatMap((own) =>
    own.type === "MemberExpression" && own.computed && isKnown(own.object) && isKnown(own.property)
      ? { text: code.source(own), types: typesOf(own, scene) }
      : [],
  );
  // A function fills only the gap of its own name, as in a recursive call.
  const functions = code
    .namesAt(node)
    .flatMap((text) => (isFunction(code.bindingOf(text, node)?.origin) ? { text, types: ["function"] } : []));
  return firstOfEach([...variables, ...items, ...functions], ({ text }) => text);
}

/** The likeliest ways to fill the gaps, each with something else. A parameter goes by its place. */
function mappingsOf(gaps: Gap[], fillers: Filler[], isSameFunction: boolean, own: string): string[][] {
  const likeness = (gap: Gap, { text }: Filler): number =>
    2 * Number(text === gap.text) + Number(own.split(/[^\w$.[\]]+/).includes(text));
  const choicesFor = (gap: Gap): string[] => {
    return fillers
      .filter(({ text, parameter, types }) =>
        gap.isFunction || types.includes("function")
          ? gap.text === text && gap.isFunction
          : isSameFunction && (gap.parameter ?? parameter) !== undefined
            ? gap.parameter === parameter
            : !gap.type || types.length === 0 || types.includes(gap.type),
      )
      .sort((a, b) => likeness(gap, b) - likeness(gap, a))
      .map(({ text }) => text);
  };
  const rankOf = (mapping: string[]): number =>
    mapping.reduce((sum, text, at) => sum + choices[at]!.indexOf(text), 0);
  const choices = gaps.map(choicesFor);
  return choices.reduce<string[][]>(
    (mappings, texts) =>
      mappings
        .flatMap((taken) => texts.filter((text) => !taken.includes(text)).map((text) => [...taken, text]))
        .sort((a, b) => rankOf(a) - rankOf(b))
        .slice(0, MAX_MAPPINGS),
    [[]],
  );
}

/** A place for a piece: how to put its text there, and what to ask. */
interface Placing {
  put: (text: string) => Splice[];
  cost: number;
  asked: GuidingQuestion;
}

function expressionPlacings(node: Node, { kind }: SolutionPiece, code: EditableFile): Placing[] {
  const parent = code.parentOf(node)!;
  const as = (write: (text: string) => string, cost: number): Placing => ({
    put: (text) => [replace(node, write(text))],
    cost,
    asked: questionAt(node, code),
  });
  if (kind === "start")
    return parent.type === "VariableDeclarator" && parent.init === node && !isFunction(node)
      ? [as((text) => text, COST.unusual)]
      : [];
  if (Reflect.get(parent, "test") !== node || parent.type === "SwitchCase") return [];
  const own = code.source(node);
  return [
    as((text) => text, COST.unusual),
    as((text) => `!${text}`, COST.unusual + 0.25),
    ...["||", "&&", "&& !"].map((joint) => as((text) => `(${own}) ${joint}${text}`, COST.unusual + 0.5)),
  ];
}

/** A statement up to its first brace. */
function headOf(node: Node, code: EditableFile): string {
  const body = node.type === "IfStatement" ? node.consequent : isLoop(node) ? node.body : undefined;
  const head = code.source({ start: node.start, end: body?.start ?? node.end });
  return code.quote(node.type === "DoWhileStatement" ? "do" : head);
}

function statementPlacings(node: Node, { kind, when }: SolutionPiece, code: EditableFile): Placing[] {
  const isSimple = /^(Expression|Return|Break|Continue)Statement$/.test(node.type);
  const quoted = headOf(node, code);
  if (kind === "condition")
    return (isSimple ? ["", "!"] : []).map((not) => ({
      put: (text) => wrap(node, `{if (${not}${text}) `, "}"),
      cost: COST.remote,
      asked: ASK.moment(quoted),
    }));
  const leaves = kind === "return" || kind === "break" || kind === "continue";
  if (kind === "start" || (leaves && kind !== "return" && !loopAround(node, code))) return [];
  const placings: Placing[] = [];
  if (isSimple && !when && leaves === (node.type !== "ExpressionStatement")) {
    const target = node.type === "ExpressionStatement" ? writtenBy(node.expression) : undefined;
    const asked =
      node.type === "ReturnStatement"
        ? ASK.answer(code.quote(node.argument ?? "undefined"))
        : target
          ? ASK.update(quoted, code.quote(target))
          : ASK.needless(quoted);
    placings.push({ put: (text) => [replace(node, text)], cost: COST.unusual, asked });
  }
  const siblings = siblingsOf(node, code);
  if (siblings.length === 0 || node.type === "FunctionDeclaration" || node.type === "EmptyStatement")
    return placings;
  const missing = when ? missingCase : missingStep;
  const cost = COST.remote;
  // Before a statement, a bare `return` would make that one dead.
  if (when || !leaves)
    placings.push({
      put: (text) => [insert(node.start, `;${text}`)],
      cost,
      asked: missing.before(quoted),
    });
  if (node === siblings.at(-1) && !isExit(node))
    placings.push({ put: (text) => [insert(node.end, `;${text}`)], cost, asked: missing.after(quoted) });
  return placings;
}

/** `nodes` are those of the functions that the failed cases ran. */
export function borrowedEdits(pieces: SolutionPiece[], nodes: Node[], scene: Scene): BorrowedEdit[] {
  const { code } = scene;
  const numbers = new Map<string, number>();
  const edits: BorrowedEdit[] = [];
  for (const node of nodes) {
    const isStatement = /(?<!Block)Statement$|Declaration$/.test(node.type);
    let fillers: Filler[] | undefined;
    for (const piece of pieces) {
      const isExpression = piece.kind === "condition" || piece.kind === "start";
      const placings = isStatement
        ? statementPlacings(node, piece, code)
        : isExpression
          ? expressionPlacings(node, piece, code)
          : [];
      if (placings.length === 0) continue;
      const isSameFunction = piece.owner === ownerOf(node, code).name;
      const mappings = mappingsOf(
        piece.gaps,
        (fillers ??= fillersAt(node, scene)),
        isSameFunction,
        code.source(node),
      );
      for (const [rank, mapping] of mappings.entries()) {
        const declarations: string[] = [];
        const call = ({ text, gaps }: BorrowedExpression): string => {
          if (!numbers.has(text)) numbers.set(text, numbers.size);
          const name = BORROWED + numbers.get(text);
          declarations.push(
            `function ${name}(${gaps.map((_, at) => `$${at}`)}) {"use strict"; return ${text};}`,
          );
          return `${name}(${gaps.map((gap) => mapping[gap])})`;
        };
        const value = piece.value ? call(piece.value) : "";
        const target = piece.target === undefined ? undefined : mapping[piece.target];
        const statement = target
          ? `${target} = ${value};`
          : `${piece.kind === "effect" ? "" : piece.kind} ${value};`;
        const text = isExpression ? value : piece.when ? `if (${call(piece.when)}) ${statement}` : statement;
        const use = target && code.nodes.find((own) => code.isReference(own) && own.name === target);
        for (const { put, cost, asked } of placings)
          edits.push({
            ...edit(
              node,
              [...put(text), ...(use ? unlocking(use, code) : [])],
              cost + rank / 8 + (isSameFunction ? 0 : 1),
              asked,
            ),
            file: code,
            borrowed: { declarations, size: piece.when ? 2 : 1 },
          });
      }
    }
  }
  return firstOfEach(
    edits.sort((a, b) => a.cost - b.cost),
    ({ splices }) => JSON.stringify(splices),
  );
}

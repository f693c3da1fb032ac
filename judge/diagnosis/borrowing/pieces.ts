// The conditions and simple statements of a right solution, with a gap for each of its variables.
import { type NodePath, collectPaths, isReference, lookUp } from "../../analysis/scopes.ts";
import { replace, spliced } from "../../analysis/splice.ts";
import { type Node, boundNames, childNodes, isFunction, parse, visit } from "../../analysis/syntax.ts";
import { type Program, studentModules } from "../../compile/program.ts";
import { nameOfFunction } from "../clues/failing-function.ts";

export interface Gap {
  /** The variable as the solution has it. */
  text: string;
  /** Its place among the parameters of the function, if it is one. */
  parameter?: number;
  isFunction: boolean;
  /** Where its declaration shows that. */
  type?: "number" | "string" | "boolean" | "array";
}

export interface BorrowedExpression {
  /** With `$0`, `$1` and so on for the gaps. */
  text: string;
  /** Which of the piece's gaps those are. */
  gaps: number[];
}

/** It has no loop and no function in it. */
export interface SolutionPiece {
  /** The function that it stands in. The top level has no name. */
  owner?: string;
  kind: "condition" | "start" | "return" | "effect" | "assignment" | "break" | "continue";
  value?: BorrowedExpression;
  /** The gap that an assignment writes to. */
  target?: number;
  /** The condition of an `if` that holds only this statement. */
  when?: BorrowedExpression;
  gaps: Gap[];
}

const MAX_GAPS = 4;
const MAX_LENGTH = 200;
const NOT_BORROWED = /Function|Class|Await|Yield|Import|Meta|Super|Private/;
const known = new WeakMap<Program, SolutionPiece[]>();

function typeOfOrigin(origin: Node | undefined): Gap["type"] {
  if (origin?.type === "ArrayExpression") return "array";
  const type = origin?.type === "Literal" && typeof origin.value;
  return type === "number" || type === "string" || type === "boolean" ? type : undefined;
}

/** Reads one piece. With `byItem`, `list[i]` is one gap, which fits the variable of a `for…of`. */
class PieceReader {
  readonly gaps: Gap[] = [];
  isSound = true;

  constructor(
    private readonly code: string,
    private readonly sites: Map<Node, NodePath>,
    private readonly parameters: string[],
    private readonly byItem: boolean,
  ) {}

  isGap(node: Node): boolean {
    if (node.type === "Identifier") return isReference(this.sites.get(node)!) && !!this.bindingOf(node);
    if (node.type !== "MemberExpression") return false;
    if (node.object.type === "ThisExpression") return !node.computed;
    return (
      this.byItem && node.computed && [node.object, node.property].every(({ type }) => type === "Identifier")
    );
  }

  gapFor(node: Node): number {
    const text = this.code.slice(node.start, node.end);
    const at = this.gaps.findIndex((own) => own.text === text);
    if (at >= 0) return at;
    const parameter = this.parameters.includes(text) ? this.parameters.indexOf(text) : undefined;
    const origin = this.bindingOf(node)?.origin;
    return (
      this.gaps.push({ text, parameter, isFunction: isFunction(origin), type: typeOfOrigin(origin) }) - 1
    );
  }

  /** `before` is the `total +` of `total += root`. */
  expression(root: Node, before?: { node: Node; operator: string }): BorrowedExpression {
    const gaps: number[] = [];
    const nameFor = (node: Node): string => {
      const gap = this.gapFor(node);
      return `$${gaps.includes(gap) ? gaps.indexOf(gap) : gaps.push(gap) - 1}`;
    };
    const left = before ? `${nameFor(before.node)} ${before.operator} ` : "";
    const splices: ReturnType<typeof replace>[] = [];
    const read = (node: Node, parent: Node | undefined): void => {
      const span = { start: node.start - root.start, end: node.end - root.start };
      const writes = parent?.type === "UpdateExpression" || Reflect.get(parent ?? {}, "left") === node;
      const isWritten = writes && /^(Update|Assignment)/.test(parent!.type);
      if (this.isGap(node) && !(isWritten && node.type === "MemberExpression" && node.computed)) {
        // A gap is filled by value, so writing to one would be lost.
        this.isSound &&= !isWritten;
        const key =
          parent?.type === "Property" && parent.shorthand ? `${this.code.slice(node.start, node.end)}: ` : "";
        splices.push(replace(span, key + (this.constantOf(node) ?? nameFor(node))));
      } else {
        this.isSound &&=
          !NOT_BORROWED.test(node.type) && !/^(This|ArrayPattern|ObjectPattern)/.test(node.type);
        const children = node.type === "Property" && node.shorthand ? [node.value] : childNodes(node);
        for (const child of children) read(child, node);
      }
    };
    read(root, undefined);
    const text = spliced(this.code.slice(root.start, root.end), splices);
    this.isSound &&= text.length <= MAX_LENGTH;
    return { text: `${left}(${text})`, gaps };
  }

  private bindingOf(node: Node): ReturnType<typeof lookUp> {
    return node.type === "Identifier" ? lookUp(node.name, this.sites.get(node)) : undefined;
  }

  /** The student need not have a name for it. */
  private constantOf(node: Node): string | undefined {
    const origin = this.bindingOf(node)?.origin;
    const declaration = origin?.type === "Literal" ? this.sites.get(origin)?.parent?.parent?.node : undefined;
    return declaration?.type === "VariableDeclaration" && declaration.kind === "const"
      ? `(${this.code.slice(origin!.start, origin!.end)})`
      : undefined;
  }
}

type Read = Omit<SolutionPiece, "gaps" | "owner">;

function readStatement(node: Node, reader: PieceReader): Read | undefined {
  if (node.type === "BlockStatement")
    return node.body.length === 1 ? readStatement(node.body[0]!, reader) : undefined;
  if (node.type === "ReturnStatement")
    return node.argument ? { kind: "return", value: reader.expression(node.argument) } : undefined;
  if (node.type === "BreakStatement") return { kind: "break" };
  if (node.type === "ContinueStatement") return { kind: "continue" };
  if (node.type !== "ExpressionStatement") return undefined;
  const { expression } = node;
  const isVariable = (own: Node): boolean => reader.isGap(own) && !Reflect.get(own, "computed");
  if (expression.type === "UpdateExpression" && isVariable(expression.argument)) {
    const target = reader.gapFor(expression.argument);
    return { kind: "assignment", target, value: { text: `$0 ${expression.operator[0]} 1`, gaps: [target] } };
  }
  if (expression.type !== "AssignmentExpression" || !isVariable(expression.left))
    return { kind: "effect", value: reader.expression(expression) };
  const operator = expression.operator.slice(0, -1);
  const value = reader.expression(
    expression.right,
    operator ? { node: expression.left, operator } : undefined,
  );
  return { kind: "assignment", target: reader.gapFor(expression.left), value };
}

function readNode(node: Node, parent: Node, reader: PieceReader): Read | undefined {
  const is = (key: string): boolean => Reflect.get(parent, key) === node;
  if (is("test") && parent.type !== "SwitchCase")
    return { kind: "condition", value: reader.expression(node) };
  if (is("init") && parent.type === "VariableDeclarator")
    return { kind: "start", value: reader.expression(node) };
  if (is("body") && parent.type === "ArrowFunctionExpression" && node.type !== "BlockStatement")
    return { kind: "return", value: reader.expression(node) };
  if (node.type !== "IfStatement")
    return node.type === "BlockStatement" ? undefined : readStatement(node, reader);
  const statement = readStatement(node.consequent, reader);
  return statement && { ...statement, when: reader.expression(node.test) };
}

/** All that a named function does is an answer, and no piece of one. */
function isWholeBody(node: Node, sites: Map<Node, NodePath>): boolean {
  const { parent } = sites.get(node) ?? {};
  if (parent?.node.type === "BlockStatement")
    return parent.node.body.length === 1 && isWholeBody(parent.node, sites);
  return (
    isFunction(parent?.node) &&
    parent.node.body === node &&
    nameOfFunction(parent.node, parent.parent!.node) !== undefined
  );
}

export function piecesOf(program: Program): SolutionPiece[] {
  if (known.has(program)) return known.get(program)!;
  const pieces: SolutionPiece[] = [];
  for (const { name, code, format } of studentModules(program)) {
    const { tree } = parse(format === "module" ? "code.mjs" : "code.js", code);
    const sites = new Map<Node, NodePath>();
    collectPaths(tree, name, sites);
    visit(tree, (node, parent) => {
      let [site, owner, parameters] = [
        sites.get(node)?.parent,
        undefined as string | undefined,
        [] as string[],
      ];
      for (; site && owner === undefined; site = site.parent)
        if (isFunction(site.node) && (owner = nameOfFunction(site.node, site.parent!.node)))
          parameters = site.node.params.map((own) => boundNames(own).join());
      for (const byItem of parent && !isWholeBody(node, sites) ? [false, true] : []) {
        const reader = new PieceReader(code, sites, parameters, byItem);
        const read = readNode(node, parent!, reader);
        if (read && reader.isSound && reader.gaps.length <= MAX_GAPS)
          pieces.push({ ...read, owner, gaps: reader.gaps });
      }
    });
  }
  known.set(program, pieces);
  return pieces;
}

import { type Binding, type NodePath, collectPaths, isReference, lookUp } from "../analysis/scopes.ts";
import { type Span, type Splice, insert, offsetBefore, spliced } from "../analysis/splice.ts";
import { type FunctionNode, type Node, isFunction, parse, visit } from "../analysis/syntax.ts";
import { locate } from "../compile/locate.ts";
import type { Module, Program } from "../compile/program.ts";
import type { Place } from "../files/input-error.ts";
import { positionsIn } from "../files/positions.ts";
import { excerpt } from "../value/show.ts";
import { asScript } from "./as-script.ts";
import type { LabModule } from "./lab/protocol.ts";
import { LOOP_MARK, arrowMark, callMark, withoutMarks } from "./step-marks.ts";

const QUOTED_LENGTH = 60;

export type Loop = Extract<Node, { type: `${"For" | "ForIn" | "ForOf" | "While" | "DoWhile"}Statement` }>;

export function isLoop(node: Node | undefined): node is Loop {
  return /^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node?.type ?? "");
}

/** A callback counts as a part of the function that it stands in. */
function standsAlone(node: Node, parent: Node | undefined): node is FunctionNode {
  return (
    isFunction(node) &&
    node.body !== null &&
    parent?.type !== "CallExpression" &&
    parent?.type !== "NewExpression"
  );
}

function treeOf(text: string, isModule: boolean): ReturnType<typeof parse>["tree"] {
  return parse(isModule ? "code.mjs" : "code.js", text).tree;
}

/** `functions` gets those of this module, whose place in that list is their number in the lab. */
function marksIn(tree: Node, functions: Node[]): Splice[] {
  const marks: Splice[] = [];
  visit(tree, (node, parent) => {
    if (isLoop(node)) marks.push(insert(node.body.start, LOOP_MARK));
    if (!standsAlone(node, parent)) return;
    const [id, body] = [functions.push(node) - 1, node.body!];
    marks.push(
      body.type === "BlockStatement"
        ? insert(body.start + 1, callMark(id))
        : insert(body.start, arrowMark(id)),
    );
  });
  return marks;
}

/** A module of the teacher's or a package, which is run and not examined. */
export function givenModule(module: Module): LabModule {
  const { splices, prologue } =
    module.format === "module" ? asScript(module, treeOf(module.code, true)) : { splices: [], prologue: "" };
  return { name: module.name, text: spliced(module.code, splices), prologue, targets: targetsOf(module) };
}

function targetsOf({ imports }: Module): LabModule["targets"] {
  return Object.fromEntries(imports.map(({ specifier, target }) => [specifier, target]));
}

/** One of the student's files as the lab runs it: JavaScript, without `import` and `export`. Edits are made to this text. */
export class EditableFile {
  readonly name: string;
  readonly text: string;
  readonly tree: Node;
  /** In source order. */
  readonly nodes: Node[];
  readonly forLab: LabModule;
  private readonly sites = new Map<Node, NodePath>();
  private readonly functionIds = new Map<Node, number>();
  private readonly changes: Splice[];
  private readonly positionOf: ReturnType<typeof positionsIn>;

  constructor(
    private readonly program: Program,
    private readonly module: Module,
    functions: Node[],
  ) {
    const isModule = module.format === "module";
    const original = treeOf(module.code, isModule);
    const { splices, prologue } = asScript(module, original);
    let id = functions.length;
    this.changes = [...splices, ...marksIn(original, functions)];
    this.name = module.name;
    this.text = spliced(module.code, this.changes);
    this.tree = treeOf(this.text, isModule);
    this.forLab = { name: module.name, text: this.text, prologue, targets: targetsOf(module) };
    this.positionOf = positionsIn(module.code);
    collectPaths(this.tree, module.name, this.sites);
    this.nodes = [...this.sites.keys()];
    for (const node of this.nodes)
      if (standsAlone(node, this.parentOf(node))) this.functionIds.set(node, id++);
  }

  /** For building an edit. */
  source({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** For a student to read: on one short line, between backticks. */
  quote(part: Span | string): string {
    const text = withoutMarks(typeof part === "string" ? part : this.source(part));
    return `\`${excerpt(
      text
        .replace(/\s*\n\s*/g, " ")
        .replace(/;$/, "")
        .trimEnd()
        .replaceAll("`", "'"),
      QUOTED_LENGTH,
    )}\``;
  }

  parentOf(node: Node): Node | undefined {
    return this.sites.get(node)?.parent?.node;
  }

  /** From its parent outwards. */
  ancestorsOf(node: Node): Node[] {
    const parent = this.parentOf(node);
    return parent ? [parent, ...this.ancestorsOf(parent)] : [];
  }

  /** The nearest, which may be a callback. */
  functionOf(node: Node): FunctionNode | undefined {
    return this.ancestorsOf(node).find(isFunction);
  }

  /** The number in the lab of the function that this is or stands in. Undefined at the top level. */
  functionIdOf(node: Node): number | undefined {
    return [node, ...this.ancestorsOf(node)]
      .map((own) => this.functionIds.get(own))
      .find((id) => id !== undefined);
  }

  /** Whether this is a name that is read or assigned, as against declared or a property's. */
  isReference(node: Node): node is Node & { type: "Identifier" } {
    return node.type === "Identifier" && isReference(this.sites.get(node)!) && !this.isDeclared(node);
  }

  /** What a name means at a place. One variable always gives the same object. */
  bindingOf(name: string, at: Node): Binding | undefined {
    return lookUp(name, this.sites.get(at));
  }

  /** Whether no declaration is in reach of this name. Sloppy code makes a variable of it once it is assigned. */
  isUndeclared(node: Node & { name: string }, at: Node = node): boolean {
    const binding = this.bindingOf(node.name, at);
    const declares = (own: Node): boolean =>
      own.type === "Identifier" &&
      own.name === node.name &&
      this.isDeclared(own) &&
      this.bindingOf(own.name, own) === binding;
    return !binding || !this.nodes.some(declares);
  }

  /** The student's own names that can be used at a place, the nearest scope first. */
  namesAt(node: Node): string[] {
    return [
      ...new Set(
        [node, ...this.ancestorsOf(node)].flatMap((own) => [
          ...(this.sites.get(own)?.bindings?.keys() ?? []),
        ]),
      ),
    ];
  }

  /** Whether this is a name or a pattern in the place where it is declared. */
  isDeclared(node: Node): boolean {
    const parent = this.parentOf(node);
    if (!parent || (parent.type === "AssignmentPattern" && parent.right === node)) return false;
    if (/^(\w+Pattern|RestElement|Property)$/.test(parent.type)) return this.isDeclared(parent);
    return ["id", "param", "params"].some((key) => [Reflect.get(parent, key)].flat().includes(node));
  }

  /** Where this stands in the file that the student wrote. */
  placeOf({ start }: Pick<Span, "start">): Required<Place> | undefined {
    const place = locate(this.program, {
      file: this.name,
      ...this.positionOf(offsetBefore(this.changes, start)),
    });
    if (!place) return undefined;
    // A source map puts an operator where its left operand ends.
    const rest = this.module.text.split("\n", place.line)[place.line - 1]?.slice(place.column - 1) ?? "";
    return { ...place, column: place.column + Math.max(0, rest.search(/\S/)) };
  }
}

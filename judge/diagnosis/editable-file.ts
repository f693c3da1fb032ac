import { type Binding, type NodePath, collectPaths, isReference, lookUp } from "../analysis/scopes.ts";
import { type Span, type Splice, offsetBefore, spliced } from "../analysis/splice.ts";
import { type FunctionNode, type Node, isFunction, parse } from "../analysis/syntax.ts";
import { locate } from "../compile/locate.ts";
import { type Module, type Program, studentModules } from "../compile/program.ts";
import type { Place } from "../files/input-error.ts";
import { positionsIn } from "../files/positions.ts";
import { counting, marksIn, standsAlone, withoutMarks } from "../instrument/step-marks.ts";
import { excerpt } from "../value/show.ts";
import { exportsApart } from "./exports-apart.ts";
import { definesJsx, scaffoldingOf, withTags } from "./written-jsx.ts";

const QUOTED_LENGTH = 60;
/** What a page declares for its scripts, as far as nobody uses the name for something else. */
const OF_PAGE =
  /^(document|window|alert|confirm|location|(local|session)Storage|getComputedStyle|requestAnimationFrame)$/;

export { type Loop, isLoop } from "../instrument/step-marks.ts";

function treeOf(text: string, isModule: boolean): ReturnType<typeof parse>["tree"] {
  return parse(isModule ? "code.mjs" : "code.js", text).tree;
}

/** One of the student's files as JavaScript, with marks for counting steps and without `export`. Edits are made to this text. */
export class EditableFile {
  readonly name: string;
  readonly text: string;
  readonly tree: Node;
  /** In source order, without the imports and what the compiler made of JSX. */
  readonly nodes: Node[];
  private readonly exports: string;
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
    const { splices, exports } = exportsApart(module.code, original);
    let id = functions.length;
    this.changes = [...splices, ...marksIn(original, functions)];
    this.name = module.name;
    this.text = spliced(module.code, this.changes);
    this.tree = treeOf(this.text, isModule);
    this.exports = exports;
    this.positionOf = positionsIn(module.code);
    collectPaths(this.tree, module.name, this.sites);
    const all = [...this.sites.keys()];
    const apart = all.filter((node) => node.type === "ImportDeclaration" || definesJsx(node));
    const scaffolding = new Set(all.flatMap(scaffoldingOf));
    const isApart = (node: Node): boolean =>
      apart.some(({ start, end }) => start <= node.start && node.end <= end);
    this.nodes = all.filter((node) => node === this.tree || !(scaffolding.has(node) || isApart(node)));
    for (const node of all) if (standsAlone(node, this.parentOf(node))) this.functionIds.set(node, id++);
  }

  /** The code to run, after these edits. */
  runnable(splices: Splice[]): string {
    return `${counting(spliced(this.text, splices))}\n${this.exports}`;
  }

  /** For building an edit. */
  source({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** For a student to read: on one short line, between backticks. */
  quote(part: Span | string): string {
    const text = withTags(withoutMarks(typeof part === "string" ? part : this.source(part)));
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

  /** The number in a recording of the function that this is or stands in. Undefined at the top level. */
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
    if (this.program.environment.name === "page" && OF_PAGE.test(node.name)) return false;
    const declares = (own: Node): boolean =>
      own.type === "Identifier" &&
      own.name === node.name &&
      this.isDeclared(own) &&
      this.bindingOf(own.name, own) === binding;
    return !binding || !(binding.origin?.type === "ImportDeclaration" || this.nodes.some(declares));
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

/** The student's files, the entry first. */
export function editableFiles(program: Program): EditableFile[] {
  const functions: Node[] = [];
  return studentModules(program).map((module) => new EditableFile(program, module, functions));
}

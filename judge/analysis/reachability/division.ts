// Cuts a submission into parts, and knows which parts each name stands for.
import { addTo } from "../../collections.ts";
import { isExportObject } from "../outline.ts";
import { type Binding, type NodePath, lookUp } from "../scopes.ts";
import {
  type FunctionNode,
  type Node,
  boundNames,
  childNodes,
  isClass,
  isFunction,
  keyName,
  unwrapped,
} from "../syntax.ts";
import { BUILT_INS, COMPUTED, CONSTRUCTOR, type Part, type PartId } from "./part.ts";

interface Position {
  part: PartId;
  file: string;
  parent?: Node;
}

const DECLARATION = /^(Function|Class|TS(Enum|Module|Interface|TypeAlias))Declaration$|^TSDeclareFunction$/;
const METHOD = /^(TSAbstract)?MethodDefinition$/;
/** An object in any other place, such as an argument, may go to code that calls what it likes. */
const KEEPS_OBJECT = /^(VariableDeclarator|Return|ArrowFunction|Assignment|ExportDefault|TSExportAssignment)/;

const isCode = (node: Node | null | undefined): boolean =>
  !!node && (isFunction(unwrapped(node)) || isClass(unwrapped(node)));

export class Division {
  readonly parts: Part[] = [];
  /** The node at which each part begins. */
  readonly roots: (Node | undefined)[] = [];
  readonly positions = new Map<Node, Position>();
  /** By the part of a class: that of its constructor, which is there even if the class has none written. */
  readonly constructors = new Map<PartId, PartId>();
  /** By file and name. Overloads share a name, and so can a type and a value. */
  readonly topLevel = new Map<string, Map<string, PartId[]>>();
  private readonly nested = new Map<Binding, PartId[]>();

  constructor(
    readonly files: { name: string; tree: Node }[],
    readonly sites: Map<Node, NodePath>,
    /** The file of the student's that a node imports. */
    readonly importedBy: (node: Node, file: string) => string | undefined,
  ) {
    // The first part is BUILT_INS, which has no code of its own.
    this.add(undefined);
    for (const { name, tree } of files) {
      this.topLevel.set(name, new Map());
      this.divide(tree, { part: this.add(tree), file: name });
    }
  }

  placeOf(node: Node): Position {
    return this.positions.get(node)!;
  }

  /** The node around this one, past `as`, `!` and the like. */
  around(node: Node): Node | undefined {
    const { parent } = this.placeOf(node);
    return parent && unwrapped(parent) === unwrapped(node) ? this.around(parent) : parent;
  }

  /** The function that a part declares, if it is one. */
  functionOf(part: PartId): FunctionNode | undefined {
    const root = this.roots[part];
    const value = root?.type === "VariableDeclarator" && root.init ? unwrapped(root.init) : root;
    return isFunction(value) ? value : undefined;
  }

  /** The variable that a name means at a node, also inside a type. */
  bindingOf(name: string, at: Node): Binding | undefined {
    const { parent } = this.placeOf(at);
    return this.sites.has(at) || !parent ? lookUp(name, this.sites.get(at)) : this.bindingOf(name, parent);
  }

  /** The parts that declare a name in the file of this node. None for a parameter or a plain local variable. */
  declaring(name: string, at: Node): PartId[] {
    const { file } = this.placeOf(at);
    const binding = this.bindingOf(name, at);
    return binding && !this.isTopLevel(binding, name, file)
      ? (this.nested.get(binding) ?? [])
      : (this.topLevel.get(file)!.get(name) ?? []);
  }

  private isTopLevel(binding: Binding, name: string, file: string): boolean {
    const { tree } = this.files.find((own) => own.name === file)!;
    return binding === this.sites.get(tree)!.bindings!.get(name);
  }

  private add(root: Node | undefined, more: Partial<Part> = {}): PartId {
    this.roots.push(root);
    this.parts.push({ needs: [], mayNeed: [], mentions: [], writes: [], names: [], ...more });
    return this.parts.length - 1;
  }

  private declare(part: PartId, names: string[], at: Node): PartId {
    const { file } = this.placeOf(at);
    const inFile = this.topLevel.get(file)!;
    for (const name of names) {
      const binding = this.bindingOf(name, at);
      if (binding && !this.isTopLevel(binding, name, file)) addTo(this.nested, binding, part);
      else addTo(inFile, name, part);
    }
    return part;
  }

  private divide(node: Node, outer: Position): void {
    this.positions.set(node, outer);
    const part = this.partAt(node, outer) ?? outer.part;
    this.positions.set(node, { ...outer, part });
    if (isClass(node)) {
      const member = { owner: part, name: CONSTRUCTOR };
      this.constructors.set(part, this.add(undefined, { member, needs: [part] }));
    }
    for (const child of childNodes(node)) this.divide(child, { part, file: outer.file, parent: node });
    if (node.type !== "Program") return;
    // A `var` in a block, and a variable that sloppy code never declares, have no statement of their own.
    for (const [name, { origin }] of this.sites.get(node)!.bindings!) {
      if (origin?.type !== "ImportDeclaration" && !this.topLevel.get(outer.file)!.has(name))
        this.declare(this.add(undefined), [name], node);
    }
  }

  /** The part that begins at this node, if one does. */
  private partAt(node: Node, outer: Position): PartId | undefined {
    if (!outer.parent) return undefined;
    if (node.type === "VariableDeclarator" || DECLARATION.test(node.type)) return this.declarationAt(node);
    const member = this.memberAt(node, outer);
    if (member !== undefined) return member;
    const isLoose =
      outer.parent.type === "Program" && !/^(Variable|Import|ExportNamed|ExportAll)/.test(node.type);
    return isLoose ? this.add(node, { starts: [] }) : undefined;
  }

  private declarationAt(node: Node): PartId | undefined {
    const isVariable = node.type === "VariableDeclarator";
    const statement = isVariable ? this.placeOf(node).parent! : node;
    const holder = this.placeOf(statement).parent!;
    const isExported = holder.type.startsWith("Export");
    const block = isExported ? this.placeOf(holder).parent! : holder;
    const names = "id" in node ? boundNames(node.id) : [];
    if (names.length === 0) return undefined;
    if (block.type === "Program") {
      const runs = isVariable && !isCode(node.init);
      return this.declare(this.add(node, runs ? { starts: [] } : {}), names, holder);
    }
    if (!this.sites.has(node) || !isCode(isVariable ? node.init : node)) return undefined;
    const member = isExported ? { owner: this.placeOf(block).part, name: names[0]! } : undefined;
    return this.declare(this.add(node, { member }), names, holder);
  }

  private memberAt(node: Node, { part: owner, parent }: Position): PartId | undefined {
    const add = (name: string, of = owner): PartId => this.add(node, { member: { owner: of, name } });
    if (parent!.type === "ClassBody") {
      if ("kind" in node && node.kind === "constructor") return this.constructors.get(owner);
      const isMethod = METHOD.test(node.type) || (node.type === "PropertyDefinition" && isCode(node.value));
      return isMethod ? add(keyName(node) ?? COMPUTED) : undefined;
    }
    if (node.type === "Property" && parent!.type === "ObjectExpression") {
      const name = keyName(node);
      const isKept = KEEPS_OBJECT.test(this.around(parent!)?.type ?? "");
      // JavaScript itself calls `next` on an iterator.
      const isMethod = name !== undefined && name !== "next" && this.mayBeFunction(node.value);
      return isKept && isMethod ? add(name) : undefined;
    }
    const assignment = node.type === "ExpressionStatement" ? node.expression : undefined;
    if (assignment?.type !== "AssignmentExpression" || !isCode(assignment.right)) return undefined;
    const { left } = assignment;
    const name = keyName(left);
    if (left.type !== "MemberExpression" || name === undefined || isExportObject(left.object))
      return undefined;
    if (left.object.type === "ThisExpression") return add(name);
    // `Stack.prototype.push = function ...` and `tools.sum = () => ...`
    const isPrototype = left.object.type === "MemberExpression" && keyName(left.object) === "prototype";
    const [variable] = boundNames(isPrototype ? childNodes(left.object)[0]! : left.object);
    if (!variable || parent!.type !== "Program") return undefined;
    const [of] = this.bindingOf(variable, node) ? this.declaring(variable, node) : [BUILT_INS];
    return of === undefined ? undefined : add(name, of);
  }

  private mayBeFunction(value: Node): boolean {
    if (value.type !== "Identifier") return isCode(value);
    const origin = lookUp(value.name, this.sites.get(value))?.origin;
    return isCode(origin) || origin?.type === "ImportDeclaration";
  }
}

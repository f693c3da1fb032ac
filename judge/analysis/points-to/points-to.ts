import { BUILT_IN_METHODS } from "../built-in-members.ts";
import { specifierOf } from "../imports.ts";
import { isExportObject } from "../outline.ts";
import { type NodePath, lookUp, outsideName } from "../scopes.ts";
import { type ClassNode, type Node, boundNames, isClass, isFunction, keyName, unwrapped } from "../syntax.ts";
import { annotated } from "./annotations.ts";
import { resultOf } from "./calls.ts";
import { connect } from "./connect.ts";
import type { PointsToContext } from "./context.ts";
import { Heap, type HeapObject, type HeapObjects, heapObject } from "./heap.ts";

/**
 * Works out which objects each expression may give, by following assignments, arguments and results.
 * It ignores the order of statements and does not tell collections apart, so it errs towards too many.
 */
export class PointsTo implements PointsToContext {
  /** False for code that is too large to follow. */
  readonly isComplete: boolean;
  readonly heap = new Heap();

  readonly calledLater = new Set<Node | undefined>();
  readonly flow = this.heap.flow;
  private readonly things = new Map<Node | string, HeapObject>();

  constructor(readonly sites: Map<Node, NodePath>) {
    for (const site of sites.values()) connect(this, site);
    // JavaScript's own functions call what they are given with any element, and keep what it gives.
    this.heap.stored.each(({ kind, node }) => {
      if (kind !== "function" || !isFunction(node)) return;
      this.flow.cellOf(node, "any argument").takeFrom(this.heap.stored);
      this.heap.store(this.flow.cellOf(node, "result"));
    });
    this.isComplete = this.flow.settle();
  }

  /** What a member is read from, in `x.name` or in the pattern `{ name }`. */
  receiverOf({ node, parent }: NodePath): HeapObjects {
    return node.type === "MemberExpression" ? this.valueOf(node.object) : this.target(parent!.node);
  }

  /** Object literals with the same keys share one, so that a long table of data costs no more than one row. */
  thingFor(node: Node): HeapObject {
    if (this.things.has(node)) return this.things.get(node)!;
    const isObject = node.type === "ObjectExpression";
    const key = isObject ? node.properties.map(keyName).join() : node;
    if (!this.things.has(key))
      this.things.set(key, isObject ? heapObject("object") : heapObject("function", node));
    this.things.set(node, this.things.get(key)!);
    return this.things.get(node)!;
  }

  variable(name: string, at: Node): HeapObjects {
    const binding = lookUp(name, this.sites.get(at));
    return this.flow.cellOf(binding ?? name, "variable", (cell) => {
      const origin = binding?.origin;
      if (!origin) return;
      if (isFunction(origin) || isClass(origin)) cell.takeFrom(this.valueOf(origin));
      else if (origin.type === "TSModuleDeclaration" || origin.type === "TSImportEqualsDeclaration")
        cell.add(this.heap.module);
      else if (origin.type === "TSEnumDeclaration") cell.add(this.thingFor(origin));
      else if (origin.type === "ImportDeclaration")
        cell.takeFrom(binding.keys.reduce((owner, key) => this.heap.read(owner, key), this.valueOf(origin)));
    });
  }

  /** What `this` is at a site, or with `isSuper` what `super` is. */
  private self(site: NodePath | undefined, isSuper = false): HeapObjects {
    const { heap, flow } = this;
    if (!site) return flow.cell();
    const { node, parent } = site;
    const owner = parent?.parent?.node;
    if (parent?.node.type === "ClassBody" && isClass(owner)) {
      const type = isSuper && owner.superClass ? this.valueOf(owner.superClass) : this.valueOf(owner);
      return node.type === "StaticBlock" || ("static" in node && node.static) ? type : heap.instancesOf(type);
    }
    if (!isFunction(node) || node.type === "ArrowFunctionExpression" || owner?.type === "ClassBody")
      return this.self(parent, isSuper);
    if (owner?.type === "ObjectExpression" && parent!.node.type === "Property") return this.valueOf(owner);
    const target = parent?.node.type === "AssignmentExpression" ? parent.node.left : undefined;
    const instances = heap.instancesOf(this.valueOf(node));
    return target?.type === "MemberExpression" ? instances.takeFrom(this.valueOf(target.object)) : instances;
  }

  private member(site: NodePath, owners: HeapObjects): HeapObjects {
    const { node, parent } = site;
    const name = keyName(node);
    const isItem = name !== undefined && /^\d+$/.test(name);
    const values = this.heap.read(owners, isItem ? undefined : name);
    const isCallee = parent?.node.type === "CallExpression" && parent.node.callee === node;
    return BUILT_IN_METHODS.has(name ?? "") && !isCallee
      ? this.flow.cell(heapObject("method", node)).takeFrom(values)
      : values;
  }

  valueOf(node: Node): HeapObjects {
    return this.flow.cellOf(node, "value", (cell) => cell.takeFrom(...this.sourcesOf(node)));
  }

  private sourcesOf(node: Node): HeapObjects[] {
    const { heap, flow } = this;
    const site = this.sites.get(node);
    const builtIn = (): HeapObjects[] => [flow.cell(heap.builtIn)];
    const specifier = specifierOf(node);
    if (specifier?.startsWith(".")) return [flow.cell(heap.module), heap.field(heap.module, "default")];
    if (specifier !== undefined) return builtIn();
    if (isFunction(node)) return [flow.cell(this.thingFor(node))];
    // A subclass counts as its parent too, which gives it the parent's members.
    if (isClass(node))
      return [flow.cell(this.thingFor(node)), ...(node.superClass ? [this.valueOf(node.superClass)] : [])];
    switch (node.type) {
      case "Identifier":
        if (lookUp(node.name, site) || node.name === "undefined") return [this.variable(node.name, node)];
        return node.name === "exports"
          ? [flow.cell(heap.module)]
          : [this.variable(node.name, node), ...builtIn()];
      case "ThisExpression":
      case "Super":
        return [this.self(site, node.type === "Super")];
      case "MemberExpression":
        if (isExportObject(node)) return [flow.cell(heap.module)];
        return [
          this.member(site!, this.valueOf(node.object)),
          ...(outsideName(node, this.sites) ? builtIn() : []),
        ];
      case "ObjectExpression": {
        const spread = node.properties.flatMap((own) =>
          own.type === "SpreadElement" ? [this.valueOf(own.argument)] : [],
        );
        return [flow.cell(this.thingFor(node)), ...spread];
      }
      case "CallExpression":
      case "NewExpression":
        return [resultOf(this, node)];
      case "Literal":
        return typeof node.value === "string" || "regex" in node ? builtIn() : [];
      case "ArrayExpression":
      case "TemplateLiteral":
      case "BinaryExpression":
        return builtIn();
      case "LogicalExpression":
        return [this.valueOf(node.left), this.valueOf(node.right)];
      case "ConditionalExpression":
        return [this.valueOf(node.consequent), this.valueOf(node.alternate)];
      case "AssignmentExpression":
        return [this.valueOf(node.right), ...(node.operator === "=" ? [] : [this.valueOf(node.left)])];
      case "SequenceExpression":
        return [this.valueOf(node.expressions.at(-1)!)];
      case "AwaitExpression":
        return [this.valueOf(node.argument), heap.stored];
      case "UnaryExpression":
      case "UpdateExpression":
        return [];
      default: {
        const inner =
          "expression" in node && unwrapped(node) !== node ? (node.expression as Node) : undefined;
        return inner ? [this.valueOf(inner), annotated(this, node) ?? flow.cell()] : [heap.stored];
      }
    }
  }

  enclosingClass(node: Node): ClassNode | undefined {
    const parent = this.sites.get(node)?.parent?.node;
    return !parent || isClass(parent) ? parent : this.enclosingClass(parent);
  }

  target(pattern: Node): HeapObjects {
    const { heap } = this;
    const node = unwrapped(pattern);
    return this.flow.cellOf(node, "target", (cell) => {
      if (node.type === "Identifier") {
        const variable = this.variable(node.name, node);
        const promised = annotated(this, node);
        variable.takeFrom(promised ?? cell);
        // A subclass may have more members than the type that is named.
        if (promised) cell.each((own) => own.kind === "instance" && variable.add(own));
      } else if (node.type === "MemberExpression") {
        const name = keyName(node);
        if (isExportObject(node)) heap.define(heap.module, "default", cell);
        else heap.write(this.valueOf(node.object), /^\d+$/.test(name ?? "") ? undefined : name, cell);
      } else if (node.type === "AssignmentPattern")
        this.target(node.left).takeFrom(cell, this.valueOf(node.right));
      else if (node.type === "TSParameterProperty") {
        const [name = ""] = boundNames(node);
        this.target(node.parameter).takeFrom(cell);
        heap.write(this.self(this.sites.get(node)), name, this.variable(name, node));
      } else if (node.type === "RestElement") this.target(node.argument).add(heap.builtIn);
      else if (node.type === "ArrayPattern") {
        for (const element of node.elements) if (element) this.target(element).takeFrom(heap.stored);
      } else if (node.type === "ObjectPattern") {
        for (const own of node.properties) {
          if (own.type === "RestElement") this.target(own.argument).takeFrom(cell);
          else this.target(own.value).takeFrom(this.member(this.sites.get(own)!, cell));
        }
      }
    });
  }
}

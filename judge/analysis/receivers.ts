import { BUILT_IN_MEMBERS, BUILT_IN_METHODS } from "./built-in-members.ts";
import { isExportObject } from "./outline.ts";
import { type HeapObject, isOwn } from "./points-to/heap.ts";
import { PointsTo } from "./points-to/points-to.ts";
import { type NodePath, enclosing, lookUp } from "./scopes.ts";
import { type Node, boundNames, declaredNames, isFunction, keyName, unwrapped } from "./syntax.ts";

/**
 * Whose member is meant by `x.sort`. With `given`, x comes from the testplan: the member is JavaScript's,
 * unless the plan hands the submission one of its own objects.
 */
export type Ownership = "own" | "built-in" | "given" | "unclear";

const BRANCHES = /^(If|Switch|For|While|DoWhile|Conditional|Logical|Chain|Try)/;

/** The name that this node gives to a member of one of the submission's objects. */
function declaredMembers({ node, parent }: NodePath): (string | undefined)[] {
  if (node.type === "AssignmentExpression") return [keyName(unwrapped(node.left))];
  if (node.type === "TSParameterProperty") return boundNames(node);
  if (node.type === "TSEnumMember") return boundNames(node.id);
  if (node.type === "ExportSpecifier") return boundNames(node.exported);
  if (node.type === "ExportNamedDeclaration") return declaredNames(node);
  return "key" in node && parent?.node.type !== "ObjectPattern" ? [keyName(node)] : [];
}

function isCalled({ node, parent }: NodePath): boolean {
  if (!parent) return false;
  if (parent.node.type === "CallExpression") return parent.node.callee === node;
  return unwrapped(parent.node) === unwrapped(node) && isCalled(parent);
}

/** Tells the student's own `stack.reverse()` from JavaScript's `items.reverse()`. */
export class Receivers {
  private readonly declared = new Set<string | undefined>();
  /** By variable or property: the members that the code asks of it. */
  private readonly asked = new Map<unknown, Set<string>>();
  private readonly branching = new Set<Node | undefined>();
  private analysed: PointsTo | undefined;

  constructor(private readonly sites: Map<Node, NodePath>) {
    for (const site of sites.values()) {
      const { node } = site;
      for (const name of declaredMembers(site)) this.declared.add(name);
      if (BRANCHES.test(node.type)) this.branching.add(enclosing(site, isFunction));
      const name = keyName(node);
      if (node.type !== "MemberExpression" || name === undefined) continue;
      const slot = this.slotOf(node.object);
      this.asked.set(slot, (this.asked.get(slot) ?? new Set<string>()).add(name));
    }
  }

  /** For `x.name`, or for `name` in the pattern `{ name }`. */
  ownership(site: NodePath): Ownership {
    const { node, parent } = site;
    const name = keyName(node) ?? "";
    if (node.type === "MemberExpression" && isExportObject(unwrapped(node.object))) return "own";
    if (!BUILT_IN_MEMBERS.has(name)) return this.declared.has(name) ? "own" : "built-in";
    const isWritten = parent?.node.type === "AssignmentExpression" && parent.node.left === node;
    if (isWritten && name !== "length") return "own";
    const isMethod = BUILT_IN_METHODS.has(name);
    if (!this.declared.has(name) && (!isMethod || isCalled(site))) return "built-in";

    const origins = (this.analysed ??= new PointsTo(this.sites));
    if (!origins.isComplete) return this.declared.has(name) ? "unclear" : "built-in";
    const receivers = [...origins.receiverOf(site).values];
    const isCall = isCalled(site) || origins.calledLater.has(node);
    const { heap } = origins;
    const has = (owner: HeapObject): boolean =>
      owner.members.has(name) &&
      (!isCall || [...heap.field(owner, name).values].some(({ kind }) => kind !== "built-in"));
    const may = (kind: HeapObject["kind"]): boolean => receivers.some((own) => own.kind === kind);
    // What is never called, and not read from an array or the like, is data such as `options.reverse`.
    if (isMethod && !isCall && !may("built-in")) return "own";
    if (receivers.some(has)) {
      const isVariable = node.type !== "MemberExpression" || unwrapped(node.object).type === "Identifier";
      return may("built-in") || may("element") || (may("given") && !isVariable) ? "unclear" : "own";
    }
    if (may("built-in") || !this.declared.has(name)) return "built-in";
    if (receivers.every(isOwn)) return "unclear";
    const candidates = [...heap.owners].filter(
      (owner) => /^(instance|object)$/.test(owner.kind) && has(owner),
    );
    return this.mayBeAnyOf(candidates, site, origins) ? "given" : "built-in";
  }

  /** The functions that `x.name` can be, where x is sure to be one of the student's objects. */
  ownMethods(site: NodePath): Node[] | undefined {
    const origins = (this.analysed ??= new PointsTo(this.sites));
    if (!origins.isComplete) return undefined;
    const receivers = [...origins.receiverOf(site).values];
    const members = receivers.flatMap((owner) => [
      ...origins.heap.field(owner, keyName(site.node) ?? "").values,
    ]);
    const isKnown =
      receivers.every(isOwn) && members.length > 0 && members.every(({ kind }) => kind === "function");
    return isKnown ? [...new Set(members.map(({ node }) => node!))] : undefined;
  }

  private slotOf(receiver: Node): unknown {
    const node = unwrapped(receiver);
    if (node.type === "Identifier") return lookUp(node.name, this.sites.get(node)) ?? node;
    return node.type === "MemberExpression" && node.object.type === "ThisExpression"
      ? (keyName(node) ?? node)
      : node;
  }

  /** Whether the code would work if the receiver were one of these objects of the student's. */
  private mayBeAnyOf(candidates: HeapObject[], site: NodePath, { heap }: PointsTo): boolean {
    const { node } = site;
    if (node.type !== "MemberExpression") return candidates.length > 0;
    const caller = enclosing(site, isFunction);
    // A method that calls itself without any condition would never end.
    const isEndless = (owner: HeapObject): boolean =>
      !this.branching.has(caller) &&
      [...heap.field(owner, keyName(node)!).values].some((own) => own.node === caller);
    const lacks = (name: string): boolean =>
      !(name in Object.prototype) && ![...heap.owners].some((owner) => owner.members.has(name));
    const asked = [...(this.asked.get(this.slotOf(node.object)) ?? [])];
    return !candidates.every(isEndless) && !asked.some((name) => BUILT_IN_MEMBERS.has(name) && lacks(name));
  }
}

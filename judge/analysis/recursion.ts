import { addTo } from "../collections.ts";
import { BUILT_IN_MEMBERS } from "./built-in-members.ts";
import { specifierOf } from "./imports.ts";
import { givenName } from "./outline.ts";
import type { Receivers } from "./receivers.ts";
import { type NodePath, enclosing, lookUp, outsideName } from "./scopes.ts";
import { type Node, isFunction, keyName, unwrapped } from "./syntax.ts";

type Sites = Map<Node, NodePath>;
type Graph = Map<Node, Set<Node>>;

const isOwner = (node: Node): boolean => node.type === "ClassBody" || node.type === "ObjectExpression";

/** Who calls whom. Without types, `x.size()` may mean any method of that name: those calls are only possible. */
class CallGraph {
  readonly certain: Graph = new Map();
  readonly possible: Graph = new Map();
  private readonly byName = new Map<string, NodePath[]>();
  private readonly collections = new Set<string | undefined>();

  constructor(
    private readonly sites: Sites,
    private readonly receivers: Receivers,
  ) {
    for (const site of sites.values()) {
      const { node, parent } = site;
      const isCollection =
        node.type === "ArrayExpression" ||
        (node.type === "NewExpression" && outsideName(node.callee, sites) !== undefined);
      if (isCollection) this.collections.add(givenName(node, parent?.node));
      const name = isFunction(node) ? givenName(node, parent?.node) : undefined;
      if (name !== undefined) addTo(this.byName, name, site);
    }
    for (const site of sites.values()) this.addCalls(site);
  }

  private addCalls(site: NodePath): void {
    const { node } = site;
    if (node.type !== "CallExpression" && node.type !== "NewExpression") return;
    const caller = enclosing(site, isFunction);
    if (!caller) return;
    // A function that is passed on, as in `items.map(depth)`, is there to be called.
    const passed = node.arguments.filter((argument) => {
      const inner = unwrapped(argument);
      return (
        inner.type !== "CallExpression" &&
        (inner.type !== "MemberExpression" || inner.object.type === "ThisExpression")
      );
    });
    for (const callee of [node.callee, ...passed]) {
      const { targets, isCertain } = this.resolve(callee, 0);
      for (const graph of isCertain ? [this.certain, this.possible] : [this.possible]) {
        graph.set(caller, new Set([...(graph.get(caller) ?? []), ...targets]));
      }
    }
  }

  private resolve(start: Node, depth: number): { targets: Node[]; isCertain: boolean } {
    const node = unwrapped(start);
    const sure = (targets: Node[]): { targets: Node[]; isCertain: boolean } => ({ targets, isCertain: true });
    if (isFunction(node)) return sure([node]);
    if (depth > 10) return sure([]);
    if (node.type === "MemberExpression") {
      return /^(call|apply|bind)$/.test(keyName(node) ?? "")
        ? this.resolve(node.object, depth + 1)
        : this.methods(node);
    }
    // `const fib = memoize((n) => ...)` still runs the function inside.
    if (node.type === "CallExpression" && node.callee.type === "Identifier")
      return sure(node.arguments.filter(isFunction));
    if (node.type !== "Identifier") return sure([]);
    const binding = lookUp(node.name, this.sites.get(node));
    const origin = binding?.origin;
    if (origin && !specifierOf(origin)?.startsWith(".")) return this.resolve(origin, depth + 1);
    // Imported from a neighbour, or assigned after its declaration.
    const assigned = (this.byName.get(binding?.keys[0] ?? node.name) ?? []).filter(({ parent }) => {
      if (origin) return true;
      const target = parent?.node.type === "AssignmentExpression" ? parent.node.left : undefined;
      return target?.type === "Identifier" && lookUp(node.name, parent) === binding;
    });
    return sure(assigned.map((site) => site.node));
  }

  private methods(member: Extract<Node, { type: "MemberExpression" }>): {
    targets: Node[];
    isCertain: boolean;
  } {
    const name = keyName(member) ?? "";
    const receiver = unwrapped(member.object);
    const isMethod = ({ parent }: NodePath): boolean =>
      parent !== undefined && ("key" in parent.node || parent.node.type === "AssignmentExpression");
    const methods = (this.byName.get(name) ?? []).filter(isMethod);
    if (receiver.type === "ThisExpression") {
      const owner = enclosing(this.sites.get(member), isOwner);
      const own = methods.filter((method) => enclosing(method, isOwner) === owner);
      return { targets: (own.length > 0 ? own : methods).map((site) => site.node), isCertain: true };
    }
    const receiverName = receiver.type === "Identifier" ? receiver.name : keyName(receiver);
    const site = this.sites.get(member)!;
    const known = methods.length > 0 ? this.receivers.ownMethods(site) : undefined;
    if (known) return { targets: known, isCertain: known.length === 1 };
    const isForeign =
      (BUILT_IN_MEMBERS.has(name) && this.receivers.ownership(site) === "built-in") ||
      receiver.type === "Super" ||
      (outsideName(receiver, this.sites) ?? "exports").split(".").at(-1) !== "exports" ||
      (receiverName !== undefined && this.collections.has(receiverName));
    const targets = isForeign ? [] : methods.map(({ node }) => node);
    return { targets, isCertain: methods.length === 1 && !BUILT_IN_MEMBERS.has(name) };
  }
}

function reachesItself(start: Node, graph: Graph): boolean {
  const reached = new Set(graph.get(start));
  for (const node of reached) for (const next of graph.get(node) ?? []) reached.add(next);
  return reached.has(start);
}

/** The functions that reach themselves, directly or through others. */
export function findRecursion(sites: Sites, receivers: Receivers): { site: NodePath; isCertain: boolean }[] {
  const { certain, possible } = new CallGraph(sites, receivers);
  return [...possible.keys()]
    .filter((node) => reachesItself(node, possible))
    .map((node) => ({ site: sites.get(node)!, isCertain: reachesItself(node, certain) }));
}

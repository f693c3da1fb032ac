// Reads a call of the framework, such as `expect(a).not.toBe(b)` or `it.each(rows)(title, body)`.
import { type Node, keyName, unwrapped, visit } from "../../analysis/syntax.ts";
import { frameworkGlobal, frameworkMember } from "./framework.ts";
import type { Scope } from "./scope.ts";
import { Api, Closure } from "./values.ts";

export interface Link {
  name: string;
  /** Undefined where the name is only read. */
  given?: Node[];
}

export interface Chain {
  node: Node;
  /** What is called first, and with what. A tagged template is its one argument. */
  api: Api;
  given: Node[];
  /** A call of a call's result has an empty name. */
  links: Link[];
}

function meaningOfName(name: string, scope: Scope): unknown {
  const binding = scope.find(name);
  return binding ? binding.value : frameworkGlobal(name);
}

function partsOf(
  wrapped: Node,
  scope: Scope,
): (Omit<Chain, "node" | "given"> & { given?: Node[] }) | undefined {
  const node = unwrapped(wrapped);
  if (node.type === "Identifier") {
    const api = meaningOfName(node.name, scope);
    return api instanceof Api ? { api, links: [] } : undefined;
  }
  if (node.type === "MemberExpression") {
    const [chain, name = "?"] = [partsOf(node.object, scope), keyName(node)];
    if (!chain?.given) return chain && { ...chain, api: frameworkMember(chain.api, name) };
    return { ...chain, links: [...chain.links, { name }] };
  }
  if (node.type !== "CallExpression" && node.type !== "TaggedTemplateExpression") return undefined;
  const [callee, given] =
    node.type === "CallExpression" ? [node.callee, node.arguments] : [node.tag, [node.quasi]];
  const chain = partsOf(callee, scope);
  if (!chain?.given) return chain && { ...chain, given };
  const last = chain.links.at(-1);
  const links =
    last && !last.given ? chain.links.with(-1, { ...last, given }) : [...chain.links, { name: "", given }];
  return { ...chain, links };
}

export function chainOf(node: Node, scope: Scope): Chain | undefined {
  const { given, ...chain } = partsOf(node, scope) ?? {};
  return given && ({ node, given, ...chain } as Chain);
}

/** Whether this code asserts something or makes tests, itself or through a helper. */
export function usesFramework(root: Node, scope: Scope, seen = new Set<Closure>()): boolean {
  let isFound = false;
  visit(root, (node, parent) => {
    if (node.type !== "Identifier" || (parent?.type === "MemberExpression" && parent.property === node))
      return !isFound;
    const meaning = meaningOfName(node.name, scope);
    if (meaning instanceof Api) {
      const member = parent?.type === "MemberExpression" ? keyName(parent) : "";
      const isPattern = /^(any|anything|not|closeTo|\w+Containing|stringMatching)$/.test(member ?? "");
      isFound ||= !/^mocks?\b/.test(meaning.name) && !isPattern;
    } else if (meaning instanceof Closure && !seen.has(meaning))
      isFound ||= usesFramework(meaning.node, meaning.scope, seen.add(meaning));
    return false;
  });
  return isFound;
}

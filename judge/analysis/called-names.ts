import { type NodePath, lookUp } from "./scopes.ts";
import { type Node, unwrapped } from "./syntax.ts";

/** A call by a name that the code does not declare. */
export interface CalledName {
  name: string;
  isNew: boolean;
  /** The names of the calls that have it among their arguments. */
  within: string[];
}

function calleeAt(site: NodePath): string | undefined {
  const { node } = site;
  const isCall = node.type === "CallExpression" || node.type === "NewExpression";
  const callee = isCall ? unwrapped(node.callee) : undefined;
  return callee?.type === "Identifier" && !lookUp(callee.name, site) ? callee.name : undefined;
}

function callsAround({ parent }: NodePath): string[] {
  if (!parent) return [];
  const name = calleeAt(parent);
  return name === undefined ? callsAround(parent) : [...callsAround(parent), name];
}

export function calledNames(sites: Map<Node, NodePath>): CalledName[] {
  return [...sites.values()].flatMap((site) => {
    const name = calleeAt(site);
    if (name === undefined) return [];
    return { name, isNew: site.node.type === "NewExpression", within: callsAround(site) };
  });
}

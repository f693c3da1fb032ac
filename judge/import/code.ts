// What the readers ask of a piece of TypeScript. Nothing is run.
import vm from "node:vm";
import { MAX_NESTING, isTooDeep } from "../analysis/nesting.ts";
import { type NodePath, collectPaths, isReference, lookUp } from "../analysis/scopes.ts";
import { type Node, type Parsed, declaredNames, parse, unwrapped, visit } from "../analysis/syntax.ts";
import { CodeError } from "../compile/fragments.ts";
import { readLiteral } from "../compile/literal.ts";
import type { Value } from "../value/value.ts";

export const TOO_DEEP = `the code is nested more than ${MAX_NESTING} deep`;

/** The names that JavaScript has anywhere, also outside Node. */
export const LANGUAGE_NAMES = new Set<string>(vm.runInNewContext("Object.getOwnPropertyNames(globalThis)"));

export const isBuiltIn = (name: string): boolean =>
  Object.hasOwn(globalThis, name) || /^(require|module|exports|arguments|prompt|submission)$/.test(name);

/** As a testplan reads a case. Undefined when it is nested too deeply. */
export function parseCase(code: string): Parsed | undefined {
  return isTooDeep(code) ? undefined : parse("case.mts", code);
}

/** Undefined for code that would have to run. */
export function valueOfLiteral(source: string | Node): Value | undefined {
  try {
    return typeof source === "string" && isTooDeep(source) ? undefined : readLiteral(source);
  } catch (error) {
    if (error instanceof CodeError) return undefined;
    throw error;
  }
}

/** The values and types that a statement declares. */
export function namesDeclaredBy(node: Node): string[] {
  const isType = node.type === "TSInterfaceDeclaration" || node.type === "TSTypeAliasDeclaration";
  return isType ? [node.id.name] : declaredNames(node);
}

export interface Uses {
  /** The variables that the code takes from around it. */
  names: Set<string>;
  /** Those of them that it calls, or makes an instance of. */
  called: Set<string>;
  types: Set<string>;
}

export function usesOf(root: Node): Uses {
  const uses: Uses = { names: new Set(), called: new Set(), types: new Set() };
  const sites = new Map<Node, NodePath>();
  collectPaths(root, "", sites);
  const declared = new Set(declaredNames(root));
  for (const site of sites.values()) {
    const { node, parent } = site;
    if (node.type !== "Identifier" || !isReference(site) || declared.has(node.name)) continue;
    if (lookUp(node.name, site)) continue;
    uses.names.add(node.name);
    if (parent && "callee" in parent.node && unwrapped(parent.node.callee) === node)
      uses.called.add(node.name);
  }
  visit(root, (node) => {
    if (node.type === "TSTypeReference" && node.typeName.type === "Identifier")
      uses.types.add(node.typeName.name);
  });
  return uses;
}

/** The arguments of a call such as `console.log(…)`, if the node is that call. */
export function argumentsOf(
  node: Node | null | undefined,
  owner: string,
  method: string,
): Node[] | undefined {
  const callee = node?.type === "CallExpression" ? node.callee : undefined;
  const isIt =
    callee?.type === "MemberExpression" &&
    callee.object.type === "Identifier" &&
    callee.object.name === owner &&
    callee.property.type === "Identifier" &&
    callee.property.name === method;
  return isIt && node?.type === "CallExpression" ? node.arguments : undefined;
}

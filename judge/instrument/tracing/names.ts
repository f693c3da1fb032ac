// The names that a step shows: those of the variables in scope, and that of the function.
import { specifierOf } from "../../analysis/imports.ts";
import { type Binding, type NodePath, lookUp } from "../../analysis/scopes.ts";
import { type Node, boundNames, isClass, isFunction, keyName, visit } from "../../analysis/syntax.ts";
import { TRACE_LIMITS } from "../../value/trace-limits.ts";

export interface NamesInScope {
  /** Those of the function itself. */
  own: string[];
  /** Those of the functions and blocks around it, without the file's top level. */
  outer: string[];
}

const usesThis = new WeakMap<Node, boolean>();

/** Only where the student would look for it. */
function hasThis({ node, parent }: NodePath): boolean {
  if (/^(StaticBlock|PropertyDefinition)$/.test(node.type)) return true;
  if (!isFunction(node) || node.type === "ArrowFunctionExpression") return false;
  if (!usesThis.has(node)) {
    let found = parent?.node.type === "MethodDefinition";
    visit(node, ({ type }) => !(found ||= type === "ThisExpression"));
    usesThis.set(node, found);
  }
  return usesThis.get(node)!;
}

/** A package, or a module of Node's, is no variable of the student's. */
function isLibrary({ origin }: Binding): boolean {
  return origin !== undefined && specifierOf(origin)?.startsWith(".") === false;
}

/** Each list has the outermost scope first, as the code does. */
export function namesAt(start: NodePath): NamesInScope {
  const names: NamesInScope = { own: [], outer: [] };
  const seen = new Set<string>();
  let list = names.own;
  for (let path = start; path.parent; path = path.parent) {
    // A function expression can call itself by its name.
    const declared = [...(path.bindings ?? [])].filter(
      ([, binding]) => binding.origin !== path.node && !isLibrary(binding),
    );
    const parameters = isFunction(path.node) ? path.node.params.flatMap(boundNames) : [];
    const here = new Set([
      ...(hasThis(path) ? ["this"] : []),
      ...parameters,
      ...declared.map(([name]) => name),
    ]);
    const fresh = [...here].filter((name) => !seen.has(name)).slice(0, TRACE_LIMITS.names - seen.size);
    for (const name of fresh) seen.add(name);
    list.unshift(...fresh);
    if (isFunction(path.node)) list = names.outer;
  }
  return names;
}

/** With those that sloppy code makes by assigning to them. */
export function topLevelNames(paths: NodePath[]): string[] {
  const assigned = new Set(
    paths.flatMap((path) =>
      path.node.type === "AssignmentExpression"
        ? boundNames(path.node.left).map((name) => lookUp(name, path))
        : [],
    ),
  );
  const isCode = ({ origin }: Binding): number => Number(isFunction(origin) || isClass(origin));
  return [...paths[0]!.bindings!]
    .filter(([, binding]) => !isLibrary(binding) && (!binding.isImplicit || assigned.has(binding)))
    .sort(([, a], [, b]) => isCode(a) - isCode(b))
    .slice(0, TRACE_LIMITS.names)
    .map(([name]) => name);
}

/** The name by which the code knows a function or a class. It is empty for a callback. */
export function functionName({ node, parent }: NodePath): string {
  const [own] = "id" in node ? boundNames(node.id as Node | null) : [];
  if (own !== undefined || !parent) return own ?? "";
  const holder = parent.node;
  switch (holder.type) {
    case "MethodDefinition":
      return holder.kind === "constructor" ? functionName(parent.parent!.parent!) : (keyName(holder) ?? "");
    case "Property":
    case "PropertyDefinition":
      return keyName(holder) ?? "";
    case "VariableDeclarator":
      return boundNames(holder.id)[0] ?? "";
    case "AssignmentExpression":
    case "AssignmentPattern":
      return keyName(holder.left) ?? boundNames(holder.left)[0] ?? "";
    default:
      return "";
  }
}

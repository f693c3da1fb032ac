import { specifierOf } from "./imports.ts";
import {
  type Node,
  boundNames,
  childNodes,
  declaredNames,
  isFunction,
  isTypeOnly,
  keyName,
  unwrapped,
  visit,
} from "./syntax.ts";

/** Where a name's value comes from: an expression or an import, and the properties taken from it. */
export interface Binding {
  origin?: Node;
  keys: string[];
  /** Nothing declares it, and sloppy code assigns to it. */
  isImplicit?: boolean;
}

/** A node of running code, with its surroundings. */
export interface NodePath {
  node: Node;
  parent?: NodePath;
  bindings?: Map<string, Binding>;
  file: string;
  /** It imports a file that is not the student's. */
  importsTeachersFile?: boolean;
}

function bindPattern(
  bindings: Map<string, Binding>,
  pattern: Node,
  origin: Node | undefined,
  keys: string[],
): void {
  if (pattern.type === "Identifier") bindings.set(pattern.name, { origin, keys });
  else if (pattern.type !== "ObjectPattern")
    for (const name of boundNames(pattern)) bindings.set(name, { keys: [] });
  else {
    for (const property of pattern.properties) {
      bindPattern(bindings, "value" in property && property.value ? property.value : property, origin, [
        ...keys,
        keyName(property) ?? "",
      ]);
    }
  }
}

function bindStatement(bindings: Map<string, Binding>, node: Node | null): void {
  if (node?.type === "ExportNamedDeclaration" || node?.type === "ExportDefaultDeclaration") {
    bindStatement(bindings, node.declaration);
  } else if (node?.type === "VariableDeclaration") {
    for (const { id, init } of node.declare ? [] : node.declarations)
      bindPattern(bindings, id, init ?? undefined, []);
  } else if (node?.type === "ImportDeclaration") {
    for (const specifier of node.specifiers) {
      const keys = specifier.type === "ImportSpecifier" ? boundNames(specifier.imported) : [];
      bindings.set(specifier.local.name, { origin: node, keys });
    }
  } else for (const name of declaredNames(node)) bindings.set(name, { origin: node!, keys: [] });
}

function bindingsOf(node: Node): Map<string, Binding> | undefined {
  if (
    !/^(Program|Block|Static|For|Switch|Catch|TSModuleBlock|ClassExpression)/.test(node.type) &&
    !isFunction(node)
  ) {
    return undefined;
  }
  const bindings = new Map<string, Binding>();
  if (node.type === "FunctionExpression" || node.type === "ClassExpression") {
    for (const name of boundNames(node.id)) bindings.set(name, { origin: node, keys: [] });
  }
  if (isFunction(node) || node.type === "Program") {
    visit(node, (inner) => {
      if (inner.type === "VariableDeclaration" && inner.kind === "var") bindStatement(bindings, inner);
      return inner === node || !isFunction(inner);
    });
  }
  if (node.type === "Program") {
    // Sloppy JavaScript makes a variable of any name that is assigned to.
    visit(node, (inner) => {
      const [name] = inner.type === "AssignmentExpression" ? boundNames(inner.left) : [];
      if (name !== undefined && name !== "exports" && !(name in globalThis) && !bindings.has(name))
        bindings.set(name, { keys: [], isImplicit: true });
    });
  }
  const parameters = isFunction(node) ? node.params : node.type === "CatchClause" ? [node.param] : [];
  for (const name of parameters.flatMap(boundNames)) bindings.set(name, { keys: [] });
  const statements = node.type === "SwitchStatement" ? node.cases.flatMap(childNodes) : childNodes(node);
  for (const statement of statements) bindStatement(bindings, statement);
  return bindings;
}

/** Every node that runs, by node, in source order. */
export function collectPaths(node: Node, file: string, sites: Map<Node, NodePath>, parent?: NodePath): void {
  if (isTypeOnly(node)) return;
  const site: NodePath = { node, parent, file, bindings: bindingsOf(node) };
  sites.set(node, site);
  for (const child of childNodes(node)) collectPaths(child, file, sites, site);
}

export function lookUp(name: string, site: NodePath | undefined): Binding | undefined {
  return site && (site.bindings?.get(name) ?? lookUp(name, site.parent));
}

/** Whether this identifier reads a variable, as against naming a property or a label. */
export function isReference({ node, parent }: NodePath): boolean {
  const owner = parent?.node;
  if (
    node.type !== "Identifier" ||
    !owner ||
    /^(Labeled|Break|Continue|Meta|Import\w*Spec|ExportSpec|TSEnumMember)/.test(owner.type)
  ) {
    return false;
  }
  const isKey =
    (owner.type === "MemberExpression" && owner.property === node) || ("key" in owner && owner.key === node);
  return !isKey || ("computed" in owner && owner.computed);
}

/** A teacher's file goes by its name without folder or extension. The student's own files have no such name. */
function moduleName(specifier: string, site: NodePath | undefined): string | undefined {
  if (!specifier.startsWith(".")) return specifier.replace(/^node:/, "");
  return site?.importsTeachersFile ? specifier.replace(/^.*\/|\.([cm]?[jt]s|json)$/g, "") : undefined;
}

/** The dotted name of something from outside the submission, through aliases: `Math.max`, `fs.readFileSync`. */
export function outsideName(start: Node, sites: Map<Node, NodePath>, depth = 0): string | undefined {
  const node = unwrapped(start);
  const specifier = specifierOf(node);
  if (specifier !== undefined) return moduleName(specifier, sites.get(node));
  const follow = (origin: Node | undefined, keys: string[]): string | undefined => {
    const owner = origin && depth < 20 ? outsideName(origin, sites, depth + 1) : undefined;
    return owner && [owner, ...keys].join(".").replace(/^(globalThis|global)\./, "");
  };
  if (node.type === "MemberExpression") return follow(node.object, [keyName(node) ?? ""]);
  if (node.type !== "Identifier" || node.name === "undefined") return undefined;
  const binding = lookUp(node.name, sites.get(node));
  return binding ? follow(binding.origin, binding.keys) : node.name;
}

/** The nearest node that passes the test: that of this site, or one around it. */
export function enclosing(site: NodePath | undefined, test: (node: Node) => boolean): Node | undefined {
  return site && (test(site.node) ? site.node : enclosing(site.parent, test));
}

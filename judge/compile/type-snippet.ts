// A testplan's TypeScript, as the type checker needs it.
import { type CalledName, calledNames } from "../analysis/called-names.ts";
import { specifierOf } from "../analysis/imports.ts";
import { type NodePath, collectPaths, isReference, lookUp } from "../analysis/scopes.ts";
import { type Node, firstPartOf, keyName, namesWithTypes, visit } from "../analysis/syntax.ts";
import { CodeError, parseFragment } from "./fragments.ts";

export interface TypeSnippet {
  code: string;
  /** Values and types. */
  declares: string[];
  /** The values and types that it takes from elsewhere. */
  uses: string[];
  /** Also the names after `typeof`. */
  calls: CalledName[];
  members: string[];
  imports?: string[];
}

function typeNameIn(node: Node): Node | undefined {
  if (node.type === "TSTypeReference") return node.typeName;
  if (node.type === "TSTypeQuery") return node.exprName;
  return node.type === "TSInterfaceHeritage" || node.type === "TSClassImplements"
    ? node.expression
    : undefined;
}

function passageOf(code: string, tree: Node, declares: string[]): TypeSnippet {
  const uses = new Set<string>();
  const members = new Set<string>();
  const sites = new Map<Node, NodePath>();
  collectPaths(tree, "", sites);
  for (const site of sites.values())
    if (site.node.type === "Identifier" && isReference(site) && !lookUp(site.node.name, site))
      uses.add(site.node.name);
  const imports: string[] = [];
  const queried: CalledName[] = [];
  visit(tree, (node) => {
    const specifier = specifierOf(node);
    if (specifier !== undefined) imports.push(specifier);
    const name = typeNameIn(node);
    const first = name && firstPartOf(name);
    if (first?.type === "Identifier") uses.add(first.name);
    if (node.type === "TSTypeQuery" && name?.type === "Identifier")
      queried.push({ name: name.name, isNew: false, within: [] });
    const member = node.type === "TSQualifiedName" ? node.right.name : keyName(node);
    if (member !== undefined) members.add(member);
  });
  return {
    code,
    declares,
    uses: [...uses].filter((name) => !declares.includes(name)),
    calls: [...calledNames(sites), ...queried].filter(({ name }) => !declares.includes(name)),
    members: [...members],
    imports,
  };
}

/** Statements, or an expression that would be a block as a statement. Throws a `CodeError`. */
export function readCode(source: string): TypeSnippet {
  try {
    const bare = source.trim().replace(/;$/, "");
    if (bare.startsWith("{")) return passageOf(`(${bare}\n);`, parseFragment(bare, ["(", "\n)"]), []);
  } catch (error) {
    if (!(error instanceof CodeError)) throw error;
  }
  const tree = parseFragment(source);
  return passageOf(source, tree, [...new Set(tree.body.flatMap(namesWithTypes))]);
}

export function readType(source: string): TypeSnippet {
  const code = source.trim().replace(/;$/, "");
  return passageOf(code, parseFragment(code, ["type $ = ", "\n;"]), []);
}

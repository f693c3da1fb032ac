// Makes a function's body of an ES module. Each line stays where it was.
import type { Program as Tree } from "oxc-parser";
import { type NodePath, isReference, lookUp } from "../../analysis/scopes.ts";
import { type Span, type Splice, insert, replace } from "../../analysis/splice.ts";
import { type Node, declaredNames, isFunction, keyName, visit } from "../../analysis/syntax.ts";
import { isAssignedTo, isCallee, opensStatement } from "./roles.ts";

export interface ModuleParts {
  splices: Splice[];
  /** What `$m[0]`, `$m[1]` and so on stand for. */
  imports: string[];
  /** The code that reads each imported name. */
  imported: Map<string, string>;
  prologue: string;
  isAsync: boolean;
}

const quote = JSON.stringify;
const GAP = String.raw`(?:\s|/\*[^]*?\*/|//.*)*`;
const EXPORT_DEFAULT = new RegExp(`^export${GAP}default`);
const FUNCTION_WORDS = new RegExp(String.raw`^(?:async${GAP})?function${GAP}\*?`);
const CONSTANT = "$judge.constant.value";

export const nameIn = (node: Node): string =>
  node.type === "Literal" ? String(node.value) : (node as Node & { name: string }).name;

/** The semicolon ends the statement before it, as the first word did. */
export function blank(span: Span, text: string, first = ";"): Splice {
  return replace(span, first + text.slice(span.start + 1, span.end).replace(/[^\n]/g, " "));
}

/** `{ a }` needs its key once `a` is written in another way. */
export function rename({ node, parent }: NodePath, code: string): Splice {
  const owner =
    parent?.node.type === "AssignmentPattern" && parent.node.left === node ? parent.parent : parent;
  const isShorthand =
    owner?.node.type === "Property" && owner.node.shorthand && owner.node.start === node.start;
  return replace(node, isShorthand ? `${nameIn(node)}: ${code}` : code);
}

export function isImported(path: NodePath): boolean {
  const isUse = isReference(path) && !/^(Export|Import)\w*Specifier|^ExportAll/.test(path.parent!.node.type);
  return isUse && lookUp(nameIn(path.node), path)?.origin?.type === "ImportDeclaration";
}

/** The code for a use of an imported name. It cannot be assigned to, and a call of it has no `this`. */
export function importUse(path: NodePath, code: string): string {
  if (isAssignedTo(path)) return CONSTANT;
  return isCallee(path) ? `${opensStatement(path) ? ";" : ""}(0, ${code})` : code;
}

function awaitsAtTop(tree: Tree): boolean {
  let awaits = false;
  visit(tree, (node) => {
    awaits ||= node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await);
    return !isFunction(node);
  });
  return awaits;
}

/** In `vi.mock(import("./mail"))`, the import only names the module. */
const onlyNamesModule = ({ parent }: NodePath): boolean =>
  parent?.node.type === "CallExpression" && /^(do)?(un)?mock$/i.test(keyName(parent.node.callee) ?? "");

/** `import()` and `import.meta`, which a script can have too. */
export function dynamicImports(paths: NodePath[]): Splice[] {
  return paths.flatMap((path) => {
    const { node } = path;
    if (node.type === "MetaProperty" && node.meta.name === "import") return replace(node, "$judge.meta");
    if (node.type !== "ImportExpression") return [];
    const keyword = { start: node.start, end: node.start + "import".length };
    return replace(keyword, onlyNamesModule(path) ? "" : "$judge.import");
  });
}

/** `name` is the variable that holds it. One that has no name of its own is called `default`. */
function defaultExport(
  node: Extract<Node, { type: "ExportDefaultDeclaration" }>,
  text: string,
): { name: string; splices: Splice[]; prologue?: string } {
  const { declaration, start, end } = node;
  const words = { start, end: start + EXPORT_DEFAULT.exec(text.slice(start, end))![0].length };
  const [name] = declaration.type.endsWith("Declaration") ? declaredNames(node) : [];
  if (name) return { name, splices: [blank(words, text)] };
  if (declaration.type === "FunctionDeclaration") {
    const nameAt = declaration.start + FUNCTION_WORDS.exec(text.slice(declaration.start, end))![0].length;
    const splices = [blank(words, text), insert(nameAt, " $default")];
    return { name: "$default", splices, prologue: "$judge.nameDefault($default);" };
  }
  const closing = insert(text[end - 1] === ";" ? end - 1 : end, "}.default;");
  return { name: "$default", splices: [blank(words, text, ";const $default = {default:"), closing] };
}

export function moduleParts(tree: Tree, text: string): ModuleParts {
  const [splices, imports]: [Splice[], string[]] = [[], []];
  const imported = new Map<string, string>();
  const exported = new Map<string, () => string>();
  const stars: string[] = [];
  let prologue = "";
  const load = (source: string): string => `$m[${imports.push(source) - 1}]`;
  const member = (module: string, name: string): string =>
    /^[\w$]+$/.test(name) ? `${module}.${name}` : `${module}[${quote(name)}]`;

  for (const node of tree.body) {
    if (node.type === "ImportDeclaration") {
      const module = load(node.source.value);
      for (const own of node.specifiers) {
        const name = own.type === "ImportSpecifier" ? nameIn(own.imported) : "default";
        imported.set(own.local.name, own.type === "ImportNamespaceSpecifier" ? module : member(module, name));
      }
      splices.push(blank(node, text));
    } else if (node.type === "ExportAllDeclaration") {
      const module = load(node.source.value);
      if (node.exported) exported.set(nameIn(node.exported), () => module);
      else stars.push(String(imports.length - 1));
      splices.push(blank(node, text));
    } else if (node.type === "ExportNamedDeclaration") {
      const module = node.source && load(node.source.value);
      for (const name of declaredNames(node)) exported.set(name, () => name);
      for (const own of node.specifiers) {
        const local = nameIn(own.local);
        exported.set(nameIn(own.exported), () =>
          module ? member(module, local) : (imported.get(local) ?? local),
        );
      }
      splices.push(blank({ start: node.start, end: node.declaration?.start ?? node.end }, text));
    } else if (node.type === "ExportDefaultDeclaration") {
      const own = defaultExport(node, text);
      exported.set("default", () => own.name);
      splices.push(...own.splices);
      prologue = own.prologue ?? "";
    }
  }
  const getters = [...exported].map(([name, code]) => `[${quote(name)}, () => ${code()}]`);
  return {
    splices,
    imports,
    imported,
    prologue: `${prologue}$judge.exports([${getters}], [${stars}]);`,
    isAsync: awaitsAtTop(tree),
  };
}

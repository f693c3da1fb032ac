// Makes a function's body of an ES module. Each line stays where it was.
import type { Program as Tree } from "oxc-parser";
import { type NodePath, isReference, lookUp } from "../../analysis/scopes.ts";
import { type Span, type Splice, insert, replace } from "../../analysis/splice.ts";
import { type Node, declaredNames, isFunction, visit } from "../../analysis/syntax.ts";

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

function awaitsAtTop(tree: Tree): boolean {
  let awaits = false;
  visit(tree, (node) => {
    awaits ||= node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await);
    return !isFunction(node);
  });
  return awaits;
}

/** `import()` and `import.meta`, which a script can have too. */
export function dynamicImports(paths: NodePath[]): Splice[] {
  return paths.flatMap(({ node }) => {
    if (node.type === "MetaProperty" && node.meta.name === "import") return replace(node, "$judge.meta");
    const keyword = { start: node.start, end: node.start + "import".length };
    return node.type === "ImportExpression" ? replace(keyword, "$judge.import") : [];
  });
}

export function moduleParts(tree: Tree, text: string): ModuleParts {
  const [splices, imports]: [Splice[], string[]] = [[], []];
  const imported = new Map<string, string>();
  const exported = new Map<string, () => string>();
  const stars: string[] = [];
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
      const [name] = node.declaration.type.endsWith("Declaration") ? declaredNames(node) : [];
      const words = /^export(?:\s|\/\*[^]*?\*\/|\/\/.*)+default/.exec(text.slice(node.start, node.end))![0];
      const span = { start: node.start, end: node.start + words.length };
      exported.set("default", () => name ?? "$default");
      if (name) splices.push(blank(span, text));
      else splices.push(blank(span, text, ";const $default ="), insert(node.end, ";"));
    }
  }
  const getters = [...exported].map(([name, code]) => `[${quote(name)}, () => ${code()}]`);
  return {
    splices,
    imports,
    imported,
    prologue: `$judge.exports([${getters}], [${stars}]);`,
    isAsync: awaitsAtTop(tree),
  };
}

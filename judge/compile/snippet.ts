import { type CalledName, calledNames } from "../analysis/called-names.ts";
import { isRequire, specifierOf } from "../analysis/imports.ts";
import { reachOf } from "../analysis/reach.ts";
import { type NodePath, collectPaths, isReference, lookUp } from "../analysis/scopes.ts";
import {
  type Node,
  type Parsed,
  boundNames,
  childNodes,
  declaredNames,
  isFunction,
  keyName,
  parse,
  unwrapped,
  visit,
} from "../analysis/syntax.ts";
import type { Reach } from "../value/reach.ts";
import { isJsx } from "./jsx.ts";

/** A case that the teacher wrote in TypeScript or JavaScript, as code that hands itself to the child's `$judge`. */
export interface Snippet {
  code: string;
  /** `code` must go through tsc first. */
  hasTypeScript: boolean;
  hasJsx?: boolean;
  declares: string[];
  /** The variables and globals that it sets without a declaration. */
  assigns: string[];
  /** The names that it uses without declaring them, and what it reads from those, as in `submission.f`. */
  needs: string[];
  calls: CalledName[];
  /** `isDeclared` is for an `import` declaration, as against a call that may never be made. */
  imports: { specifier: string; isRequired: boolean; isDeclared: boolean }[];
  reach: Reach;
}

function isTypeScript(node: Node): boolean {
  const isMarked = [
    "optional",
    "definite",
    "abstract",
    "declare",
    "readonly",
    "override",
    "accessibility",
  ].some((mark) => !/^(Member|Call)Expression$/.test(node.type) && Reflect.get(node, mark));
  return (
    isMarked ||
    /^(TS|Decorator|AccessorProperty)/.test(node.type) ||
    (node.type === "VariableDeclaration" && node.kind.endsWith("using"))
  );
}

const isName = (node: Node): boolean =>
  node.type === "Identifier" ||
  (node.type === "MemberExpression" && !node.computed && isName(unwrapped(node.object)));

/** Routes calls and `typeof` through `$judge`, which watches arguments and tells an absent name from a throw. */
function instrument(root: Node, text: string): string {
  function asCallee(callee: Node): string {
    const inner = unwrapped(callee);
    if (inner.type === "Identifier" && inner.name !== "eval")
      return `$judge.callee("${inner.name}", ${inner.name})`;
    if (
      inner.type !== "MemberExpression" ||
      inner.object.type === "Super" ||
      inner.property.type === "PrivateIdentifier"
    )
      return rewrite(callee);
    const key = inner.computed ? `(${rewrite(inner.property)})` : `"${inner.property.name}"`;
    return `$judge.method((${rewrite(inner.object)}), ${key})`;
  }

  function rewriteChild(child: Node, parent: Node, isInChain: boolean): string {
    if (parent.type === "NewExpression" && parent.callee === child)
      return `($judge.type((${rewrite(child)})))`;
    // Taking a call out of `a?.b.c()` would end its short circuit.
    if (
      parent.type === "CallExpression" &&
      parent.callee === child &&
      !isInChain &&
      child.type !== "ChainExpression"
    )
      return asCallee(child);
    const continuesChain = parent.type === "ChainExpression" || (isInChain && child.start === parent.start);
    return rewrite(child, continuesChain);
  }

  function rewrite(node: Node, isInChain = false): string {
    if (node.type === "UnaryExpression" && node.operator === "typeof" && isName(unwrapped(node.argument)))
      return `$judge.leniently(() => ${text.slice(node.start, node.end)})`;
    if (node.type === "ImportExpression") return `$judge.import(${rewrite(node.source)})`;
    if (node.type === "Decorator") return text.slice(node.start, node.end);
    let result = "";
    let done = node.start;
    // The key and the value of `{ a }` are one stretch of text, and of `{ a = f() }` the value is the longer.
    for (const child of childNodes(node).sort((a, b) => a.start - b.start || b.end - a.end)) {
      if (child.start < done) continue;
      result += text.slice(done, child.start) + rewriteChild(child, node, isInChain);
      done = child.end;
    }
    return result + text.slice(done, node.end);
  }

  return rewrite(root);
}

/** As a statement, `{ a: 1 }` would be a block and `"text"` a directive. As an expression, a class would be lost. */
function read(source: string): Parsed & { text: string } {
  const plain = readAs("case.mts", source);
  const withJsx = plain.errors.length > 0 && /<\/|\/>/.test(source) ? readAs("case.tsx", source) : undefined;
  return withJsx?.errors.length === 0 ? withJsx : plain;
}

function readAs(name: string, source: string): Parsed & { text: string } {
  const asStatements = { ...parse(name, source), text: source };
  if (
    asStatements.errors.length === 0 &&
    asStatements.tree.body.some((node) => declaredNames(node).length > 0)
  )
    return asStatements;
  const text = `(${source.trim().replace(/;$/, "")}\n)`;
  const asExpression = { ...parse(name, text), text };
  return asExpression.errors.length === 0 ? asExpression : asStatements;
}

function declaredIn(tree: Parsed["tree"]): string[] {
  const names = new Set(tree.body.flatMap(declaredNames));
  visit(tree, (node) => {
    if (node.type === "VariableDeclaration" && node.kind === "var")
      for (const name of declaredNames(node)) names.add(name);
    return !isFunction(node) && node.type !== "ClassBody" && node.type !== "TSModuleBlock";
  });
  return [...names];
}

/** The names in statements such as `x = f()`, which make a variable as they do in a doctest. */
function assignedIn({ body }: Parsed["tree"]): string[] {
  return body.flatMap((statement) => {
    const node = statement.type === "ExpressionStatement" ? statement.expression : undefined;
    return node?.type === "AssignmentExpression" && node.operator === "=" ? boundNames(node.left) : [];
  });
}

/** The names in `globalThis.fetch = …`. */
function globalsSetIn(sites: Map<Node, NodePath>): string[] {
  return [...sites.keys()].flatMap((node) => {
    const target = node.type === "AssignmentExpression" ? unwrapped(node.left) : undefined;
    const owner = target?.type === "MemberExpression" ? unwrapped(target.object) : undefined;
    return owner?.type === "Identifier" && /^global(This)?$/.test(owner.name) ? (keyName(target!) ?? []) : [];
  });
}

function neededIn(sites: Map<Node, NodePath>): string[] {
  return [...sites.values()].flatMap((site) => {
    const { node, parent } = site;
    if (
      node.type === "JSXIdentifier" &&
      parent!.node.type === "JSXOpeningElement" &&
      /^[A-Z]/.test(node.name)
    )
      return lookUp(node.name, site) ? [] : [node.name];
    if (node.type !== "Identifier" || !isReference(site) || lookUp(node.name, site)) return [];
    return parent?.node.type === "MemberExpression"
      ? [node.name, `${node.name}.${keyName(parent.node)}`]
      : [node.name];
  });
}

function isImport(node: Node): boolean {
  return (
    node.type === "ImportDeclaration" ||
    (node.type === "TSImportEqualsDeclaration" && isRequire(node.moduleReference))
  );
}

function importsIn(tree: Parsed["tree"]): Snippet["imports"] {
  const imports: Snippet["imports"] = [];
  visit(tree, (node) => {
    const specifier = specifierOf(node);
    const isDeclared = node.type === "ImportDeclaration" || node.type === "TSExternalModuleReference";
    if (specifier !== undefined) imports.push({ specifier, isRequired: isRequire(node), isDeclared });
  });
  return imports;
}

/** The code that loads what a declaration imports, and what each of its names then reads. They stay live. */
function importing(node: Node, holder: string): { load: string; reads: [name: string, code: string][] }[] {
  if (Reflect.get(node, "importKind") === "type") return [];
  if (node.type === "TSImportEqualsDeclaration") {
    const load = `const ${holder} = require(${JSON.stringify(specifierOf(node.moduleReference))})`;
    return [{ load, reads: [[node.id.name, holder]] }];
  }
  if (node.type !== "ImportDeclaration") return [];
  const reads = node.specifiers.flatMap((own): [string, string][] => {
    if (own.type === "ImportNamespaceSpecifier") return [[own.local.name, holder]];
    if (own.type === "ImportDefaultSpecifier") return [[own.local.name, `${holder}.default`]];
    const name = own.imported.type === "Literal" ? own.imported.value : own.imported.name;
    return own.importKind === "type" ? [] : [[own.local.name, `${holder}[${JSON.stringify(name)}]`]];
  });
  return [{ load: `const ${holder} = await $judge.import(${JSON.stringify(node.source.value)})`, reads }];
}

/** With `givesValue`, its last expression is its result. A text is the reason why it does not compile. */
export function readSnippet(
  source: string,
  { givesValue, mustThrow }: { givesValue: boolean; mustThrow: boolean },
): Snippet | string {
  const { tree, errors, text } = read(source);
  if (errors.length > 0) return errors[0]!.message;
  if (tree.body.some((statement) => /^(TS)?Export/.test(statement.type))) return "a case cannot export";

  let [hasTypeScript, hasJsx] = [false, false];
  const body = tree.body.filter((statement) => !isImport(statement));
  const imported = tree.body.filter(isImport).flatMap((node, index) => importing(node, `$import${index}`));
  const reads = imported.flatMap((own) => own.reads);
  const declares = declaredIn({ ...tree, body });
  visit(tree, (node) => {
    hasJsx ||= isJsx(node);
    hasTypeScript ||= hasJsx || isTypeScript(node);
  });
  const statements = body.map((statement, index) => {
    const isResult =
      statement.type === "ExpressionStatement" && index === body.length - 1 && (givesValue || index === 0);
    return isResult
      ? `return $judge.result((${instrument(statement.expression, text)}))`
      : instrument(statement, text);
  });
  const accessors = declares.map(
    (name) => `get ${name}() { return ${name}; }, set ${name}($value) { ${name} = $value; }`,
  );
  accessors.push(...reads.map(([name, code]) => `get ${name}() { return ${code}; }`));
  const loads = imported.map(({ load }) => `${load};`).join("");
  const sites = new Map<Node, NodePath>();
  collectPaths(tree, "", sites);
  return {
    code: `$judge.define(async () => {${loads}\n$judge.keep({${accessors}}, ${JSON.stringify(mustThrow ? [] : assignedIn(tree))});\n${statements.join(";\n")}\n});`,
    hasTypeScript,
    hasJsx,
    declares: [...declares, ...reads.map(([name]) => name)],
    assigns: [...assignedIn(tree), ...globalsSetIn(sites)],
    needs: neededIn(sites),
    calls: calledNames(sites),
    imports: [
      ...importsIn(tree),
      ...(hasJsx ? [{ specifier: "react", isRequired: true, isDeclared: true }] : []),
    ],
    reach: reachOf([{ tree, strict: true }]),
  };
}

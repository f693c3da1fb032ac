import {
  type BindingPattern,
  type Comment,
  type Node,
  type OxcError,
  type Program,
  parseSync,
} from "oxc-parser";
import { languageOf } from "./source-file.ts";

export type { Node };
type SourceType = "module" | "commonjs";

export interface Parsed {
  tree: Program;
  sourceType: SourceType;
  errors: OxcError[];
  comments: () => Comment[];
}

/** Parses as Node would: by the extension, or else as a module if it has a module's syntax. */
export function parse(name: string, text: string, isDeclaration = false): Parsed {
  const plain = languageOf(name) === "typescript" ? "ts" : "js";
  const parsed = parseAs(isDeclaration ? "dts" : /x$/i.test(name) ? `${plain}x` : plain, name, text);
  // React's tools take JSX in a `.js` too. A mistake in plain code is better explained without it.
  const mayBeJsx = parsed.errors.length > 0 && /\.m?js$/i.test(name) && /<\/[\w.]*>|\/>/.test(text);
  const asJsx = mayBeJsx ? parseAs("jsx", name, text) : undefined;
  return asJsx && (asJsx.errors.length === 0 || /JSX/.test(parsed.errors[0]!.message)) ? asJsx : parsed;
}

function parseAs(lang: "js" | "jsx" | "ts" | "tsx" | "dts", name: string, text: string): Parsed {
  const attempt = (type: SourceType | "unambiguous"): Parsed => {
    const result = parseSync(name, text, {
      lang,
      sourceType: type,
      showSemanticErrors: true,
      preserveParens: false,
    });
    const errors = result.errors.filter((error) => error.severity === "Error");
    return {
      tree: result.program,
      errors,
      comments: () => result.comments,
      sourceType: result.program.sourceType === "module" ? "module" : "commonjs",
    };
  };
  if (/\.m[jt]s$/i.test(name)) return attempt("module");
  const first = attempt(/\.cjs$/i.test(name) ? "commonjs" : "unambiguous");
  if (first.errors.length === 0 || /\.cjs$/i.test(name)) return first;
  // A top-level `return` needs the one reading, and some top-level `await`s the other.
  const others = first.sourceType === "module" ? [] : (["commonjs", "module"] as const);
  return others.map(attempt).find((other) => other.errors.length === 0) ?? first;
}

export function childNodes(node: Node): Node[] {
  const children: Node[] = [];
  for (const value of Object.values(node)) {
    if (Array.isArray(value)) {
      for (const item of value) if (item?.type) children.push(item);
    } else if (value?.type) children.push(value);
  }
  return children;
}

/** Visits in source order. The visitor returns false to skip what a node holds. */
export function visit(
  node: Node,
  visitor: (node: Node, parent?: Node) => boolean | void,
  parent?: Node,
): void {
  if (visitor(node, parent) === false) return;
  for (const child of childNodes(node)) visit(child, visitor, node);
}

export type FunctionNode = Extract<Node, { params: unknown; generator: boolean }>;

export function isFunction(node: Node | null | undefined): node is FunctionNode {
  return (
    node?.type === "FunctionDeclaration" ||
    node?.type === "FunctionExpression" ||
    node?.type === "ArrowFunctionExpression"
  );
}

/** Syntax that is gone when the code runs. */
export function isTypeOnly(node: Node): boolean {
  if ("declare" in node && node.declare) return true;
  const runs =
    /^TS(As|Satisfies|NonNull|Instantiation)Expression|^TS(TypeAssertion|Enum|Module|ParameterProperty|Export)/;
  return node.type.startsWith("TS") && !runs.test(node.type);
}

/** The expression inside `as`, `!` and the like. */
export function unwrapped(node: Node): Node {
  const wraps = node.type === "ChainExpression" || node.type.startsWith("TS");
  return wraps && "expression" in node && typeof node.expression === "object"
    ? unwrapped(node.expression)
    : node;
}

/** The name in `.name`, `["name"]` or `{ name: ... }`. */
export function keyName(node: Node): string | undefined {
  const key = node.type === "MemberExpression" ? node.property : "key" in node ? node.key : undefined;
  if (key?.type === "Literal") return String(key.value);
  if (key?.type === "TemplateLiteral" && key.expressions.length === 0) return key.quasis[0]?.value.raw;
  if (key?.type === "PrivateIdentifier") return `#${key.name}`;
  return key?.type === "Identifier" && !("computed" in node && node.computed) ? key.name : undefined;
}

export function boundNames(pattern: BindingPattern | Node | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "AssignmentPattern":
      return boundNames(pattern.left);
    case "RestElement":
      return boundNames(pattern.argument);
    case "TSParameterProperty":
      return boundNames(pattern.parameter);
    case "Property":
      return boundNames(pattern.value);
    case "ArrayPattern":
      return pattern.elements.flatMap(boundNames);
    case "ObjectPattern":
      return pattern.properties.flatMap(boundNames);
    default:
      return [];
  }
}

/** The values that one statement declares. */
export function declaredNames(node: Node | null): string[] {
  if (!node || isTypeOnly(node)) return node?.type === "TSImportEqualsDeclaration" ? [node.id.name] : [];
  switch (node.type) {
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return declaredNames(node.declaration);
    case "ImportDeclaration":
      return node.specifiers.map((specifier) => specifier.local.name);
    case "VariableDeclaration":
      return node.declarations.flatMap((declarator) => boundNames(declarator.id));
    case "FunctionDeclaration":
    case "ClassDeclaration":
    case "TSEnumDeclaration":
    case "TSModuleDeclaration":
      return boundNames(node.id);
    default:
      return [];
  }
}

/** All that one statement declares, also what only the type checker sees. */
export function namesWithTypes(node: Node | null): string[] {
  switch (node?.type) {
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return namesWithTypes(node.declaration);
    case "VariableDeclaration":
      return node.declarations.flatMap((declarator) => boundNames(declarator.id));
    case "TSInterfaceDeclaration":
    case "TSTypeAliasDeclaration":
    case "TSDeclareFunction":
    case "ClassDeclaration":
    case "TSEnumDeclaration":
      return boundNames(node.id);
    case "TSModuleDeclaration":
      return node.global ? [] : boundNames(node.id);
    default:
      return declaredNames(node);
  }
}

export type ClassNode = Node & { type: "ClassDeclaration" | "ClassExpression" };

export function isClass(node: Node | null | undefined): node is ClassNode {
  return node?.type === "ClassDeclaration" || node?.type === "ClassExpression";
}

/** `a` of `a.b.c`, in a type or in an expression. */
export function firstPartOf(name: Node): Node {
  if (name.type === "TSQualifiedName") return firstPartOf(name.left);
  return name.type === "MemberExpression" ? firstPartOf(name.object) : name;
}

import type { Node } from "./syntax.ts";

/** The rules that are about a kind of code, and not about a name. */
export const CONSTRUCTS = [
  "loops",
  "recursion",
  "any",
  "as",
  "non-null",
  "var",
  "enum",
  "class",
  "interface",
  "if",
  "switch",
  "try",
  "throw",
  "async",
  "await",
] as const;

type Construct = (typeof CONSTRUCTS)[number];

export function isConstruct(name: string): name is Construct {
  return (CONSTRUCTS as readonly string[]).includes(name);
}

/** What a rule looks for in the code: `Array.prototype.sort` is another way to write `sort`. */
export function subjectOf(rule: string): string {
  return rule.replace(/^\w+\.prototype\./, "");
}

const isConst = (type: Node): boolean =>
  type.type === "TSTypeReference" && type.typeName.type === "Identifier" && type.typeName.name === "const";

/** The construct that a node is, and the offset to point at. `runs` is false in a type and behind `declare`. */
export function constructAt(node: Node, runs: boolean): [Construct, number] | undefined {
  switch (node.type) {
    case "ForStatement":
    case "ForInStatement":
    case "ForOfStatement":
    case "WhileStatement":
    case "DoWhileStatement":
      return ["loops", node.start];
    case "IfStatement":
      return ["if", node.start];
    case "SwitchStatement":
      return ["switch", node.start];
    case "TryStatement":
      return ["try", node.start];
    case "ThrowStatement":
      return ["throw", node.start];
    case "AwaitExpression":
      return ["await", node.start];
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression":
      return node.async ? ["async", node.start] : undefined;
    case "TSAnyKeyword":
      return ["any", node.start];
    case "TSInterfaceDeclaration":
      return ["interface", node.start];
    case "TSAsExpression":
    case "TSTypeAssertion":
      return isConst(node.typeAnnotation) ? undefined : ["as", node.typeAnnotation.start];
    case "TSNonNullExpression":
      return ["non-null", node.end - 1];
    case "VariableDeclarator":
    case "PropertyDefinition":
    case "AccessorProperty":
      return node.definite ? ["non-null", node.start] : undefined;
    case "VariableDeclaration":
      return runs && node.kind === "var" ? ["var", node.start] : undefined;
    case "TSEnumDeclaration":
      return runs ? ["enum", node.start] : undefined;
    case "ClassDeclaration":
    case "ClassExpression":
      return runs ? ["class", node.start] : undefined;
    default:
      return undefined;
  }
}

// What a node of the syntax tree stands for, once all that a copier changes with ease is taken out.
import type { SyntaxNode } from "@lezer/common";
import { BUILT_IN_METHODS } from "../analysis/built-in-members.ts";

const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

const WITHOUT_EFFECT = setOf(`
  LineComment BlockComment Hashbang Escape ImportDeclaration ExportGroup
  TypeAnnotation TypePredicate TypeParamList TypeArgList TypeAliasDeclaration InterfaceDeclaration
  AmbientDeclaration Optional Privacy readonly abstract override declare implements as satisfies`);

/** Punctuation that a formatter adds or drops, and words that choose between two ways to say one thing. */
const STYLE = setOf(`
  ; , { } InterpolationStart InterpolationEnd export default const let var function ⚠`);

const NAMES = setOf(`
  VariableName VariableDefinition PropertyName PropertyDefinition PrivatePropertyName
  PrivatePropertyDefinition TypeDefinition Label`);

const GLOBALS = setOf(`
  Array BigInt Boolean Date Error Infinity JSON Map Math NaN Number Object Promise RegExp Set String Symbol
  console isNaN parseFloat parseInt process undefined`);

const mapOf = (entries: Record<string, string>): ReadonlyMap<string, string> =>
  new Map(Object.entries(entries));

const LITERALS = mapOf({ String: "text", TemplateString: "text", Number: "number", RegExp: "pattern" });
const SYNONYMS = mapOf({ "===": "==", "!==": "!=", "?.": "." });
const OPENINGS = mapOf({ ParamList: "function", ObjectExpression: "{", TemplateString: "text" });

const isFunction = (node: SyntaxNode | null): boolean =>
  node?.name === "ArrowFunction" || node?.name === "FunctionExpression";

const DECLARATIONS = setOf("FunctionDeclaration MethodDeclaration ClassDeclaration");
const BINDINGS = setOf("VariableDeclaration PropertyDeclaration Property");
const CALLS = setOf("CallExpression InstantiationExpression");
const LIKE_STATEMENTS = setOf("PropertyDeclaration MethodDeclaration CaseLabel DefaultLabel");

/** A function with a name, or a class: what can be moved as a whole. */
export function isMovable(node: SyntaxNode): boolean {
  if (!BINDINGS.has(node.name)) return DECLARATIONS.has(node.name);
  return isFunction(node.getChild("Expression")) || node.getChild("ParamList") !== null;
}

export function isStatement({ type }: SyntaxNode): boolean {
  return type.is("Statement") || LIKE_STATEMENTS.has(type.name);
}

const COMMON_JS = /^(module\.exports\s*=\s*\{[\w\s,:]*\}|[^=]*=\s*require\([^()]*\)|.use strict.);?$/;
const MAX_COMMON_JS = 500;

/** Comments, types, and what only joins one file to another. */
export function isWithoutEffect(node: SyntaxNode, text: string): boolean {
  if (WITHOUT_EFFECT.has(node.name) || node.type.is("Type")) return true;
  switch (node.name) {
    case "PropertyDeclaration":
      return !node.getChild("Equals");
    case "FunctionDeclaration":
    case "MethodDeclaration":
      return !node.getChild("Block");
    case "ArgList":
      return node.parent?.name === "NewExpression" && !node.getChild("Expression");
    case "ExportDeclaration":
      return node.getChild("from") !== null || node.getChild("VariableName") !== null;
    case "VariableDeclaration":
    case "ExpressionStatement":
      return node.to - node.from <= MAX_COMMON_JS && COMMON_JS.test(text.slice(node.from, node.to));
    default:
      return false;
  }
}

/** JavaScript's own names cannot be changed, so they tell one solution from another. */
function isBuiltIn(node: SyntaxNode, text: string): boolean {
  const word = text.slice(node.from, node.to);
  if (node.name === "VariableName") return GLOBALS.has(word);
  if (node.name !== "PropertyName") return false;
  const owner = node.parent!.firstChild!;
  if (owner.name === "VariableName" && isBuiltIn(owner, text)) return true;
  const isCalled = CALLS.has(node.parent!.parent?.name ?? "");
  return isCalled && BUILT_IN_METHODS.has(word) && owner.name !== "this";
}

/** The kind of the token that stands for a node's start, since its own first token may be left out or vary. */
export function kindOfOpening({ name }: SyntaxNode): string | undefined {
  return OPENINGS.get(name);
}

function isStyle(node: SyntaxNode): boolean {
  const { name } = node;
  if (STYLE.has(name)) return true;
  if (name === "Equals") return isFunction(node.nextSibling);
  switch (node.parent?.name) {
    case "PrefixCast":
      return name === "<" || name === ">";
    case "ParamList":
    case "ParenthesizedExpression":
      return name === "(" || name === ")";
    // A key may be quoted, and a new name turns `{ total }` into `{ total: sum }`.
    case "Property":
    case "PatternProperty":
      return name === ":" || node.nextSibling?.name === ":";
    default:
      return false;
  }
}

/** Undefined for a leaf that does not count. */
export function kindOfLeaf(node: SyntaxNode, text: string): string | undefined {
  if (isStyle(node)) return undefined;
  const word = text.slice(node.from, node.to);
  if (NAMES.has(node.name)) return isBuiltIn(node, text) ? word : "name";
  if (node.name === "Arrow") return node.nextSibling?.name === "Block" ? undefined : "return";
  if (word === "!" && node.parent?.name !== "UnaryExpression") return undefined;
  return LITERALS.get(node.name) ?? SYNONYMS.get(word) ?? word;
}

/** A string is one token, whatever escapes it holds. */
export function isLeaf(node: SyntaxNode): boolean {
  if (node.name === "TemplateString") return !node.getChild("Interpolation");
  return node.name === "String" || node.firstChild === null;
}

import type { ArithmeticOperator } from "./arithmetic.ts";
import type { Value } from "./value.ts";

export type BinaryOperator = ArithmeticOperator | "|" | "&" | "^" | "and" | "or";
export type ComparisonOperator = "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "not in" | "is" | "is not";

/** A case's Python, parsed. The sandbox receives the same tree with its literals in wire form. */
export type Expression<Literal = Value> =
  | { kind: "literal"; literal: Literal }
  | NameExpression
  | { kind: "list" | "set"; items: Expression<Literal>[] }
  | { kind: "dict"; form: "map" | "object"; entries: [Expression<Literal>, Expression<Literal>][] }
  | { kind: "attribute"; owner: Expression<Literal>; name: string }
  | { kind: "index"; owner: Expression<Literal>; index: Expression<Literal> }
  | { kind: "slice"; owner: Expression<Literal>; bounds: Expression<Literal>[] }
  | Call<Literal>
  | { kind: "unary"; operator: "-" | "+" | "not"; operand: Expression<Literal> }
  | { kind: "binary"; operator: BinaryOperator; left: Expression<Literal>; right: Expression<Literal> }
  | { kind: "compare"; operators: ComparisonOperator[]; operands: Expression<Literal>[] };

/** With neither mark, it is a variable, or else the submission's, or else a built-in. */
export interface NameExpression {
  kind: "name";
  name: string;
  ofSubmission?: true;
  /** A helper of the student's with this name is not meant. */
  isBuiltIn?: true;
}

export interface Call<Literal = Value> {
  kind: "call";
  callee: Expression<Literal>;
  positional: Expression<Literal>[];
  named: [name: string, value: Expression<Literal>][];
  /** What a cast such as `object({...})` gives, unless the submission has a function of that name. */
  cast?: Expression<Literal>;
}

export interface Statement<Literal = Value> {
  /** A name, an attribute, an index, or a list of those. */
  target?: Expression<Literal>;
  value: Expression<Literal>;
}

const BUILT_INS = [
  "len",
  "print",
  "str",
  "sorted",
  "round",
  "isinstance",
  "next",
  "list",
  "set",
  "frozenset",
  "float",
] as const;

/** The types that a case can name as values, as in `isinstance(x, int)`. */
export const PYTHON_TYPES = [
  "int",
  "float",
  "str",
  "bool",
  "list",
  "tuple",
  "set",
  "frozenset",
  "dict",
  "object",
] as const;

/** JavaScript's names that a Python case can use before a dot, as in `console.log(f())`. */
export const PYTHON_GLOBALS: readonly string[] = [
  "console",
  "Math",
  "JSON",
  "Object",
  "Array",
  "Number",
  "String",
];

/** Which of the built-in names in a piece of TypeScript are the student's, and which are not. */
export interface SettledNames {
  student: string[];
  builtIn: string[];
}

export type BuiltIn = (typeof BUILT_INS)[number];

export function isBuiltIn(name: string): name is BuiltIn {
  return (BUILT_INS as readonly string[]).includes(name);
}

export function childrenOf(expression: Expression): Expression[] {
  switch (expression.kind) {
    case "literal":
    case "name":
      return [];
    case "list":
    case "set":
      return expression.items;
    case "dict":
      return expression.entries.flat();
    case "attribute":
      return [expression.owner];
    case "index":
      return [expression.owner, expression.index];
    case "slice":
      return [expression.owner, ...expression.bounds];
    case "call":
      return [expression.callee, ...expression.positional, ...expression.named.map(([, value]) => value)];
    case "unary":
      return [expression.operand];
    case "binary":
      return [expression.left, expression.right];
    case "compare":
      return expression.operands;
  }
}

/** The same expression, with each of its direct parts changed. */
export function mapChildren(part: Expression, change: (child: Expression) => Expression): Expression {
  switch (part.kind) {
    case "literal":
    case "name":
      return part;
    case "list":
    case "set":
      return { ...part, items: part.items.map(change) };
    case "dict":
      return { ...part, entries: part.entries.map(([key, value]) => [change(key), change(value)]) };
    case "attribute":
      return { ...part, owner: change(part.owner) };
    case "index":
      return { ...part, owner: change(part.owner), index: change(part.index) };
    case "slice":
      return { ...part, owner: change(part.owner), bounds: part.bounds.map(change) };
    case "call":
      return {
        ...part,
        callee: change(part.callee),
        positional: part.positional.map(change),
        named: part.named.map(([name, value]) => [name, change(value)]),
      };
    case "unary":
      return { ...part, operand: change(part.operand) };
    case "binary":
      return { ...part, left: change(part.left), right: change(part.right) };
    case "compare":
      return { ...part, operands: part.operands.map(change) };
  }
}

/** The expression and all that it holds, outermost first. */
export function partsOf(expression: Expression): Expression[] {
  const parts: Expression[] = [];
  const add = (part: Expression): void => {
    parts.push(part);
    childrenOf(part).forEach(add);
  };
  add(expression);
  return parts;
}

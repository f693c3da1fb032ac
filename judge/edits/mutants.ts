import { specifierOf } from "../analysis/imports.ts";
import { type Span, operatorSpan, replace, spliced } from "../analysis/splice.ts";
import { type Node, isTypeOnly, parse, visit } from "../analysis/syntax.ts";
import type { Position } from "../files/input-error.ts";
import { positionsIn } from "../files/positions.ts";
import { excerpt } from "../value/show.ts";

export interface Mutant extends Position {
  /** Such as `a < b → a <= b`. */
  change: string;
  text: string;
}

interface Edit {
  /** What is replaced. */
  part: Span;
  replacement: string;
}

const table = (rows: Record<string, string>): Map<string, string[]> =>
  new Map(Object.entries(rows).map(([key, row]) => [key, row.split(" ")]));

const OPERATORS = table({
  "<": "<= >=",
  "<=": "< >",
  ">": ">= <=",
  ">=": "> <",
  "===": "!==",
  "!==": "===",
  "==": "!=",
  "!=": "==",
  "+": "-",
  "-": "+",
  "*": "/",
  "/": "*",
  "%": "*",
  "**": "*",
  "&&": "||",
  "||": "&&",
  "+=": "-=",
  "-=": "+=",
  "*=": "/=",
  "/=": "*=",
});
const METHODS = table({
  floor: "ceil",
  ceil: "floor",
  round: "floor",
  min: "max",
  max: "min",
  some: "every",
  every: "some",
});

function operatorEdits(node: Node & { left: Node; right: Node; operator: string }, text: string): Edit[] {
  return (OPERATORS.get(node.operator) ?? []).map((replacement) => ({
    part: operatorSpan(node, text),
    replacement,
  }));
}

function constantEdits(node: Extract<Node, { type: "Literal" }>): string[] {
  const { value } = node;
  const signed = (number: number | bigint, suffix = ""): string =>
    number < 0 ? `(${number}${suffix})` : `${number}${suffix}`;
  if (typeof value === "number") return [signed(value + 1), signed(value - 1)];
  if (typeof value === "bigint") return [signed(value + 1n, "n"), signed(value - 1n, "n")];
  if (typeof value === "string") return [value === "" ? '"x"' : '""'];
  return typeof value === "boolean" ? [String(!value)] : [];
}

function editsAt(node: Node, parent: Node | undefined, text: string): Edit[] {
  const edits = (part: Node, ...replacements: string[]): Edit[] =>
    replacements.map((replacement) => ({ part, replacement }));
  const source = (part: Node): string => text.slice(part.start, part.end);
  switch (node.type) {
    case "BinaryExpression":
    case "LogicalExpression":
    case "AssignmentExpression":
      return operatorEdits(node, text);
    case "Literal":
      return parent && "key" in parent && parent.key === node ? [] : edits(node, ...constantEdits(node));
    case "UnaryExpression":
      return node.operator === "!" || node.operator === "-" ? edits(node, source(node).slice(1)) : [];
    case "UpdateExpression":
      return edits(
        node,
        source(node).replace(node.prefix ? /^../ : /..$/, node.operator === "++" ? "--" : "++"),
      );
    case "IfStatement":
    case "ConditionalExpression":
      return edits(node.test, "true", "false");
    case "WhileStatement":
    case "DoWhileStatement":
    case "ForStatement":
      return node.test ? edits(node.test, "false") : [];
    case "ExpressionStatement":
    case "BreakStatement":
    case "ContinueStatement":
    case "ThrowStatement":
      return edits(node, ";");
    case "MemberExpression":
      return !node.computed && node.property.type === "Identifier"
        ? edits(node.property, ...(METHODS.get(node.property.name) ?? []))
        : [];
    default:
      return [];
  }
}

/** Every version of the source with one small change. */
export function mutantsOf(name: string, text: string): Mutant[] {
  const positionOf = positionsIn(text);
  const brief = (code: string): string => excerpt(code.replace(/\s+/g, " "), 70);
  const mutants = new Map<string, Mutant>();
  visit(parse(name, text).tree, (node, parent) => {
    if (isTypeOnly(node) || specifierOf(node) !== undefined || ("directive" in node && node.directive))
      return false;
    for (const { part, replacement } of editsAt(node, parent, text)) {
      // An operator or a constant says little without what it stands in.
      const around =
        node.type === "Literal" && parent ? parent : /Statement|Conditional/.test(node.type) ? part : node;
      const changed = text.slice(around.start, part.start) + replacement + text.slice(part.end, around.end);
      const isLong = changed.length > 70;
      const [before, after] = isLong
        ? [text.slice(part.start, part.end), replacement]
        : [text.slice(around.start, around.end), changed];
      const mutated = spliced(text, [replace(part, replacement)]);
      const change = `${brief(before)} → ${replacement === ";" ? "(dropped)" : brief(after)}`;
      if (mutated !== text && !mutants.has(mutated))
        mutants.set(mutated, { ...positionOf(part.start), change, text: mutated });
    }
    return true;
  });
  return [...mutants.values()].sort((a, b) => a.line - b.line || a.column - b.column);
}

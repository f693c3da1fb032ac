import { type ArithmeticOperator, calculate } from "../value/arithmetic.ts";
import { type Expression, partsOf } from "../value/expression.ts";
import { type Value, dict, float, integer, isNumber, list, set, string } from "../value/value.ts";
import { VALUE_LIMITS } from "../value/wire.ts";
import { cast } from "./casts.ts";
import { parseStatement } from "./parse.ts";
import { PythonError } from "./tokens.ts";

/** How Python prints the floats that have no literal. */
const SPECIAL_FLOATS = new Map([
  ["inf", Infinity],
  ["nan", NaN],
]);

function notConstant(): never {
  throw new PythonError("an expected value must be a literal, without variables or calls");
}

function operate(operator: string, left: Value, right: Value): Value {
  if (isNumber(left) && isNumber(right) && /^[-+*/%]+$/.test(operator)) {
    try {
      const result = calculate(operator as ArithmeticOperator, left.value, right.value);
      const isWhole = typeof result === "bigint" || Number.isInteger(result);
      const isFloat = operator === "/" || left.kind === "float" || right.kind === "float" || !isWhole;
      return isFloat ? float(Number(result)) : integer(result);
    } catch (error) {
      throw new PythonError((error as Error).message);
    }
  }
  if (operator === "+" && left.kind === "string" && right.kind === "string")
    return string(left.value + right.value);
  if (operator === "*" && left.kind === "string" && right.kind === "integer") {
    const count = Math.max(0, Number(right.value));
    if (Math.max(left.value.length, 1) * count <= VALUE_LIMITS.characters)
      return string(left.value.repeat(count));
  }
  return notConstant();
}

function constantOf(expression: Expression): Value {
  switch (expression.kind) {
    case "literal":
      return expression.literal;
    case "name":
      return SPECIAL_FLOATS.has(expression.name)
        ? float(SPECIAL_FLOATS.get(expression.name)!)
        : notConstant();
    case "list":
      return list(expression.items.map(constantOf));
    case "set":
      return set(expression.items.map(constantOf));
    case "dict":
      return dict(expression.entries.map(([key, value]) => [constantOf(key), constantOf(value)]));
    case "unary":
      return operate(expression.operator, integer(0), constantOf(expression.operand));
    case "binary":
      return operate(expression.operator, constantOf(expression.left), constantOf(expression.right));
    case "call": {
      const { callee, positional, named } = expression;
      if (callee.kind !== "name" || positional.length > 1 || named.length > 0) return notConstant();
      return cast(callee.name, positional[0] && constantOf(positional[0])) ?? notConstant();
    }
    default:
      return notConstant();
  }
}

/** The value of a literal, a cast of one, or arithmetic on them. Throws a `PythonError` otherwise. */
export function parseValue(source: string): Value {
  const { target, value } = parseStatement(source);
  return target ? notConstant() : constantOf(value);
}

/** What Python could have printed for a value, read back. Undefined for any other text, such as `1 + 2`. */
export function parseLiteral(source: string): Value | undefined {
  const isPrintable = (part: Expression): boolean =>
    part.kind === "name" ? /^(set|frozenset|inf|nan)$/.test(part.name) : part.kind !== "binary";
  try {
    const { target, value } = parseStatement(source);
    return !target && partsOf(value).every(isPrintable) ? constantOf(value) : undefined;
  } catch (error) {
    if (error instanceof PythonError) return undefined;
    throw error;
  }
}

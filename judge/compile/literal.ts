// From a literal in TypeScript to its value. Nothing is run.
import { type Node, keyName, unwrapped } from "../analysis/syntax.ts";
import { type DictEntry, type Value, float, integer, list, string } from "../value/value.ts";
import { CodeError, parseExpression } from "./fragments.ts";

const MAX_DEPTH = 200;
const MAX_BIGINT_BITS = 100_000;
const UNDEFINED: Value = { kind: "none", form: "undefined" };
const WORDS: Record<string, Value> = { undefined: UNDEFINED, NaN: float(NaN), Infinity: float(Infinity) };
const ISO_DATE = /^(\d{4}|[+-]\d{6})-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(?<zone>Z|[+-]\d\d:\d\d)?)?$/;
const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "**": (a, b) => a ** b,
};

function refuse({ start }: Node, cause = "this would have to run. Write the value itself"): never {
  throw new CodeError(start, cause);
}

/** A number that is written with a point or an exponent is a float, as it is in YAML. */
function number(value: number, isFloat = false): Value {
  return isFloat || !Number.isInteger(value) ? float(value) : { ...integer(value), form: "number" };
}

const bigint = (value: bigint): Value => ({ ...integer(value), form: "bigint" });

function primitiveOf(value: Value): number | bigint | string | undefined {
  if (value.kind === "integer") return value.form === "bigint" ? BigInt(value.value) : value.value;
  return value.kind === "float" || value.kind === "string" ? value.value : undefined;
}

function calculate(node: Node, operator: string, left: Value, right: Value): Value {
  const a = primitiveOf(left);
  const b = primitiveOf(right);
  const operation = ARITHMETIC[operator];
  if (!operation || a === undefined || typeof a !== typeof b) return refuse(node);
  if (typeof a === "string") return operator === "+" ? string(a + String(b)) : refuse(node);
  if (typeof a === "number")
    return number(operation(a, b as number), left.kind === "float" || right.kind === "float");
  if (
    operator === "/" ||
    (operator === "**" && (Number(b) < 0 || Number(b) * a.toString(2).length > MAX_BIGINT_BITS))
  )
    return refuse(node);
  return bigint(operation(a as never, b as never) as never);
}

/** Of equal keys the first keeps its place and takes the last value. Two objects are never the same key. */
function distinct(entries: DictEntry[]): DictEntry[] {
  const keyOf = (key: Value): unknown => {
    if (key.kind === "none") return key.form === "null" ? null : undefined;
    return key.kind === "boolean" ? key.value : (primitiveOf(key) ?? key);
  };
  return [...new Map(entries.map((entry) => [keyOf(entry[0]), entry])).values()];
}

/** A date without a time zone is in UTC, as it is in the sandbox. */
function timeOf(node: Node, given: Value[]): number {
  const parts = given.map(primitiveOf);
  const [first] = parts;
  if (parts.length > 0 && parts.every((part) => typeof part === "number"))
    return parts.length === 1
      ? new Date(first as number).getTime()
      : Date.UTC(...(parts as [number, number]));
  const match = parts.length === 1 && typeof first === "string" ? ISO_DATE.exec(first) : null;
  const time = match
    ? Date.parse(match[0].replace(" ", "T") + (match[2] && !match.groups!.zone ? "Z" : ""))
    : NaN;
  return Number.isNaN(time)
    ? refuse(node, 'write a date as new Date("2027-02-14T22:00:00Z"), or new Date(NaN)')
    : time;
}

function construct(node: Node & { type: "NewExpression" }, depth: number): Value {
  const name = node.callee.type === "Identifier" ? node.callee.name : "";
  if (!["Date", "Set", "Map"].includes(name))
    return refuse(
      node,
      "only new Map, new Set and new Date can be read. For a class of your own, use !instance",
    );
  const given = node.arguments.map((argument) => valueAt(argument, depth));
  if (name === "Date") return { kind: "date", time: timeOf(node, given) };
  const [source = list([])] = given;
  if (source.kind !== "list" || given.length > 1) return refuse(node, `new ${name} takes one array here`);
  if (name === "Set")
    return { kind: "set", items: distinct(source.items.map((item) => [item, item])).map(([item]) => item) };
  const pairOf = (item: Value): DictEntry =>
    item.kind === "list" && item.items.length === 2
      ? (item.items as DictEntry)
      : refuse(node, "new Map takes pairs, as in [[key, value]]");
  return { kind: "dict", form: "map", entries: distinct(source.items.map(pairOf)) };
}

function entryOf(property: Node, depth: number): DictEntry {
  const isPlain = property.type === "Property" && property.kind === "init" && !property.method;
  const name = isPlain ? keyName(property) : undefined;
  if (!isPlain || name === undefined || (name === "__proto__" && !property.computed)) return refuse(property);
  return [string(name), valueAt(property.value, depth)];
}

function valueAt(wrapped: Node, outer: number): Value {
  const node = unwrapped(wrapped);
  const depth = outer + 1;
  if (depth > MAX_DEPTH) return refuse(node, `the value is nested more than ${MAX_DEPTH} deep`);
  switch (node.type) {
    case "Literal": {
      const { value, raw } = node;
      if ("regex" in node) return refuse(node, "a regular expression equals nothing. Use a check");
      if (typeof value === "number") return number(value, /^[\d_]*[.e]/i.test(raw!));
      if (typeof value === "bigint") return bigint(value);
      if (typeof value === "boolean") return { kind: "boolean", value };
      return typeof value === "string" ? string(value) : { kind: "none", form: "null" };
    }
    case "TemplateLiteral":
      return node.expressions.length === 0 ? string(node.quasis[0]!.value.cooked!) : refuse(node);
    case "Identifier":
      return Object.hasOwn(WORDS, node.name)
        ? WORDS[node.name]!
        : refuse(node, `${node.name} is a name, and no value. If it is text, put quotes around it`);
    case "UnaryExpression": {
      const operand = valueAt(node.argument, depth);
      if (!/^[+-]$/.test(node.operator)) return refuse(node);
      const sign = Number(`${node.operator}1`);
      return calculate(
        node,
        "*",
        typeof primitiveOf(operand) === "bigint" ? bigint(BigInt(sign)) : number(sign),
        operand,
      );
    }
    case "BinaryExpression":
      return calculate(node, node.operator, valueAt(node.left, depth), valueAt(node.right, depth));
    case "ArrayExpression":
      return list(node.elements.map((item) => (item ? valueAt(item, depth) : UNDEFINED)));
    case "ObjectExpression":
      return {
        kind: "dict",
        form: "object",
        entries: distinct(node.properties.map((own) => entryOf(own, depth))),
      };
    case "NewExpression":
      return construct(node, depth);
    default:
      return refuse(node);
  }
}

/** Throws `CodeError`, with an offset in the text or in the node's own source. */
export function readLiteral(source: string | Node): Value {
  if (typeof source !== "string") return valueAt(source, 0);
  const { node, shift } = parseExpression(source);
  try {
    return valueAt(node, 0);
  } catch (error) {
    throw error instanceof CodeError ? new CodeError(error.offset - shift, error.message) : error;
  }
}

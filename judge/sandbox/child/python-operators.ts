import { type ArithmeticOperator, calculate } from "../../value/arithmetic.ts";
import type { BinaryOperator, ComparisonOperator } from "../../value/expression.ts";
import { hostArray, hostSet, isObject, isPlainObject } from "./host.ts";
import {
  areEqual,
  distinct,
  hashKey,
  isMap,
  isNone,
  isNumeric,
  isSet,
  iterate,
  numeric,
  order,
  toText,
  typeName,
} from "./python-values.ts";

function setOperation(operator: string, a: unknown[], b: unknown[]): unknown[] | undefined {
  const without = (items: unknown[], others: unknown[]): unknown[] => {
    const keys = new Set(others.map(hashKey));
    return items.filter((item) => !keys.has(hashKey(item)));
  };
  if (operator === "|") return distinct([...a, ...b]);
  if (operator === "-") return without(a, b);
  if (operator === "&") return without(a, without(a, b));
  return operator === "^" ? [...without(a, b), ...without(b, a)] : undefined;
}

function bitOperation(operator: string, a: number | bigint | boolean, b: number | bigint | boolean): unknown {
  const [x, y] = [BigInt(a), BigInt(b)];
  const result = operator === "|" ? x | y : operator === "&" ? x & y : x ^ y;
  return typeof a === "boolean" && typeof b === "boolean" ? result === 1n : calculate("+", result, 0);
}

export function operate(operator: Exclude<BinaryOperator, "and" | "or">, a: unknown, b: unknown): unknown {
  if (isNumeric(a) && isNumeric(b)) {
    return "|&^".includes(operator)
      ? bitOperation(operator, a, b)
      : calculate(operator as ArithmeticOperator, numeric(a), numeric(b));
  }
  if (operator === "+" && typeof a === "string" && typeof b === "string") return a + b;
  if (operator === "+" && Array.isArray(a) && Array.isArray(b))
    return hostArray([...iterate(a), ...iterate(b)]);
  const [repeated, times] = isNumeric(a) ? [b, a] : [a, b];
  if (operator === "*" && isNumeric(times) && Number.isInteger(Number(times))) {
    const count = Math.max(0, Number(times));
    if (typeof repeated === "string") return repeated.repeat(count);
    if (Array.isArray(repeated))
      return hostArray(Array.from({ length: count }, () => iterate(repeated)).flat());
  }
  const members = isSet(a) && isSet(b) ? setOperation(operator, iterate(a), iterate(b)) : undefined;
  if (members) return hostSet(members);
  throw new TypeError(`${operator} does not work on ${typeName(a)} and ${typeName(b)}`);
}

function contains(container: unknown, item: unknown): boolean {
  if (typeof container === "string" && typeof item === "string") return container.includes(item);
  if (typeof container === "string") throw new TypeError(`a string cannot contain a ${typeName(item)}`);
  if (isPlainObject(container) && !(Symbol.iterator in container))
    return !isObject(item) && Object.hasOwn(container, String(item));
  return iterate(container).some((member) => areEqual(member, item));
}

export function compare(operator: ComparisonOperator, a: unknown, b: unknown): boolean {
  switch (operator) {
    case "==":
    case "!=":
      return areEqual(a, b) === (operator === "==");
    case "in":
    case "not in":
      return contains(b, a) === (operator === "in");
    case "is":
    case "is not":
      return (a === b || (isNone(a) && isNone(b))) === (operator === "is");
    case "<":
      return order(a, b) < 0;
    case "<=":
      return order(a, b) <= 0;
    case ">":
      return order(a, b) > 0;
    case ">=":
      return order(a, b) >= 0;
  }
}

function positionIn(size: number, index: unknown): number {
  if (!isNumeric(index) || !Number.isInteger(Number(index)))
    throw new TypeError(`an index cannot be ${toText(index)}`);
  const position = Number(index) < 0 ? size + Number(index) : Number(index);
  if (position < 0 || position >= size)
    throw new RangeError(`index ${index} is out of range: the length is ${size}`);
  return position;
}

/** A tuple key is found by its contents, as in Python. */
function ownKey(map: ReadonlyMap<unknown, unknown>, key: unknown): unknown {
  return map.has(key) ? key : (iterate(map).find((own) => areEqual(own, key)) ?? key);
}

export function getItem(owner: unknown, index: unknown): unknown {
  if (typeof owner === "string") return getItem(iterate(owner), index);
  if (Array.isArray(owner)) return owner[positionIn(owner.length, index)];
  if (isMap(owner) && owner.has(ownKey(owner, index))) return owner.get(ownKey(owner, index));
  if (!isObject(owner) || isSet(owner)) throw new TypeError(`${typeName(owner)} cannot be indexed`);
  if (isMap(owner) || (isPlainObject(owner) && !Object.hasOwn(owner, String(index)))) {
    throw new RangeError(`the key ${toText(index)} is missing`);
  }
  return owner[String(index)];
}

export function setItem(owner: unknown, index: unknown, value: unknown): void {
  if (Array.isArray(owner)) owner[positionIn(owner.length, index)] = value;
  else if (isMap(owner)) (owner as Map<unknown, unknown>).set(ownKey(owner, index), value);
  else if (isObject(owner)) owner[String(index)] = value;
  else throw new TypeError(`${typeName(owner)} has no items to assign`);
}

export function slice(owner: unknown, [from, to, stride]: unknown[]): unknown {
  if (typeof owner !== "string" && !Array.isArray(owner))
    throw new TypeError(`${typeName(owner)} cannot be sliced`);
  const items = iterate(owner);
  const step = Number(stride ?? 1);
  if (!step) throw new RangeError("a slice's step cannot be zero");
  const [lowest, highest] = step > 0 ? [0, items.length] : [-1, items.length - 1];
  const clamp = (bound: unknown, fallback: number): number =>
    isNone(bound)
      ? fallback
      : Math.min(highest, Math.max(lowest, Number(bound) + (Number(bound) < 0 ? items.length : 0)));
  const end = clamp(to, step > 0 ? highest : lowest);
  const part = [];
  for (let at = clamp(from, step > 0 ? lowest : highest); step > 0 ? at < end : at > end; at += step)
    part.push(items[at]);
  return typeof owner === "string" ? part.join("") : hostArray(part);
}

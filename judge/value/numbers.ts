import type { NumberValue } from "./value.ts";

export interface Tolerance {
  relative?: number;
  absolute?: number;
  /** Neither -0 nor 0n passes for 0. */
  strict?: boolean;
}

const DEFAULT_RELATIVE = 1e-9;
const DEFAULT_ABSOLUTE_AT_ZERO = 1e-9;

/** How far a number may lie from `expected`. */
export function allowedDistance(expected: number, tolerance: Tolerance | undefined): number {
  if (!Number.isFinite(expected)) return 0;
  const absolute = tolerance?.absolute ?? (expected === 0 ? DEFAULT_ABSOLUTE_AT_ZERO : 0);
  const allowed = Math.max(absolute, (tolerance?.relative ?? DEFAULT_RELATIVE) * Math.abs(expected));
  // 1.01 - 1 is a hair over 0.01 in binary, and a teacher who writes 0.01 means to accept it.
  return allowed === 0 ? 0 : allowed + Number.EPSILON * (Math.abs(expected) + allowed);
}

export function isClose(expected: number, actual: number, tolerance?: Tolerance): boolean {
  if (expected === actual || Object.is(expected, actual)) return true;
  return Math.abs(expected - actual) <= allowedDistance(expected, tolerance);
}

export function numbersEqual(expected: NumberValue, actual: NumberValue, tolerance?: Tolerance): boolean {
  const isBigint = actual.kind === "integer" && actual.form === "bigint";
  const areZero = expected.value === 0 && actual.value === 0;
  const wantsBigint = expected.kind === "integer" && expected.form === "bigint";
  const isOtherZero = areZero && !Object.is(expected.value, actual.value);
  if (tolerance?.strict && (isOtherZero || isBigint !== wantsBigint)) return false;
  if (expected.kind === "float") return !isBigint && isClose(expected.value, Number(actual.value), tolerance);
  if (expected.form && (expected.form === "bigint") !== isBigint) return false;
  // Loose equality compares a number with a bigint exactly.
  if (expected.value == actual.value) return true;
  const asFloats = tolerance !== undefined || (expected.mayBeFloat === true && actual.kind === "float");
  const approximate = Number(expected.value);
  // Past 2^53, different whole numbers round to one float. With no distance allowed they still differ.
  const hasRoom = allowedDistance(approximate, tolerance) > 0;
  return asFloats && hasRoom && isClose(approximate, Number(actual.value), tolerance);
}

/** Undefined for a bigint so huge that its decimal digits take seconds to work out. */
export function digitsOf(value: number | bigint): string | undefined {
  return typeof value === "bigint" && value.toString(16).length > 100_000 ? undefined : String(value);
}

/** Python's `round`: to the nearest, judged on the exact binary value, and a tie to the even digit. */
export function roundHalfEven(value: number, decimals = 0): number {
  if (!Number.isFinite(value) || Math.abs(value) >= 1e21 || decimals > 90) return value;
  // Only an odd multiple of this power of two can be a tie, and `toFixed` is right for all else.
  const mayTie = Math.abs(value * 2 ** (decimals + 1)) % 2 === 1;
  if (!mayTie && value !== 0 && Number.isInteger(decimals) && decimals >= 0)
    return Number(value.toFixed(decimals));
  const [whole = "", fraction = ""] = Math.abs(value).toFixed(100).split(".");
  const dropped = 10n ** BigInt(100 - Math.max(decimals, -30));
  const digits = BigInt(whole + fraction);
  const kept = digits / dropped;
  const twiceRest = (digits % dropped) * 2n;
  const roundsUp = twiceRest > dropped || (twiceRest === dropped && kept % 2n === 1n);
  return Math.sign(value) * Number(`${kept + (roundsUp ? 1n : 0n)}e${-decimals}`);
}

/** What Python's `float` makes of a text; undefined where it raises. */
export function parseFloatText(text: string): number | undefined {
  const bare = text.trim().replace(/(?<=\d)_(?=\d)/g, "");
  if (/^[+-]?nan$/i.test(bare)) return NaN;
  if (/^[+-]?inf(inity)?$/i.test(bare)) return bare.startsWith("-") ? -Infinity : Infinity;
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(bare) ? Number(bare) : undefined;
}

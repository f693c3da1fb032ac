// What the reader can know of a name or an expression: plain JavaScript data, or one of these.
import type { FunctionNode } from "../../analysis/syntax.ts";
import type { Code } from "./code.ts";
import type { Scope } from "./scope.ts";

/** A value that exists only once the submission runs. */
export class Live {
  constructor(
    readonly code: Code,
    /** Where `code` is just a name: whose it is. */
    readonly named?: { name: string; owner: "submission" | "global" },
    /** `code` needs brackets beside an operator. */
    readonly isLoose = false,
  ) {}
}

/** A function of the test file. */
export class Closure {
  constructor(
    readonly node: FunctionNode,
    readonly scope: Scope,
  ) {}
}

/** A part of the test framework, such as `it.each` or `assert.strict.equal`. */
export class Api {
  constructor(readonly path: string[]) {}

  get name(): string {
    return this.path.join(".");
  }
}

/** What an import gives. */
export class Module {
  constructor(
    readonly member: (name: string, localName?: string) => unknown,
    readonly whole: (localName?: string) => Live,
    public localName?: string,
  ) {}
}

/** An asymmetric matcher, such as `expect.any(Number)`. */
export class Pattern {
  constructor(
    readonly name: string,
    readonly given: unknown[],
    readonly isNegated: boolean,
  ) {}
}

/** A constant that must be built where it is used, such as a date in the local time zone. */
export class Recipe {
  constructor(readonly source: string) {}
}

export const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  isObject(value) && Object.getPrototypeOf(value) === Object.prototype;

export const globalName = (value: unknown): string | undefined =>
  value instanceof Live && value.named?.owner === "global" ? value.named.name : undefined;

/** Only the running test can tell what it is, or whether it equals another. */
export const isOpaque = (value: unknown): boolean =>
  value instanceof Live || value instanceof Module || value instanceof Api;

export function partsOf(value: unknown): unknown[] {
  if (value instanceof Pattern) return value.given;
  if (value instanceof Map) return [...value].flat();
  if (value instanceof Set) return [...value];
  return Array.isArray(value) || isRecord(value) ? Object.values(value) : [];
}

/** The objects that `value` is or holds, each once. */
export function objectsIn(value: unknown): object[] {
  const found = new Set(isObject(value) ? [value] : []);
  for (const own of found) for (const part of partsOf(own)) if (isObject(part)) found.add(part);
  return [...found];
}

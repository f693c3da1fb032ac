// The few assertions that mean exactly what a plain case means.
import { type Node, isFunction } from "../../../analysis/syntax.ts";
import { chainOf, wordsOf } from "../../../compile/suite/assertions.ts";
import type { Framework } from "../../../value/frameworks.ts";
import type { Value } from "../../../value/value.ts";
import { valueOfLiteral } from "../../code.ts";
import type { DraftCase } from "../../draft.ts";
import { toTypeScript } from "../../typescript-text.ts";
import { NotPlain, type PlainCall, type PlainScope, callOf, isPrimitive, literalOf } from "./scope.ts";

/**
 * `is` and `===` compare primitives. `loose` and `strict` are a plan's comparisons with and without
 * `looseObjects`. `arrays` is for a library that agrees with those only where no object is expected.
 */
type Comparison = "is" | "===" | "loose" | "strict" | "arrays";
/** `throws` takes no argument, and `throws like` may take a text, a pattern or a class. */
type Claim = Comparison | "throws" | "throws like" | { literal: string };

const literal = (text: string): Claim => ({ literal: text });
const EXPECT = { toBeNull: literal("null"), toBeUndefined: literal("undefined") };
const JEST: Record<string, Claim> = {
  ...EXPECT,
  toBe: "is",
  toEqual: "loose",
  toStrictEqual: "strict",
  toThrow: "throws like",
};
const NODE: Record<string, Claim> = { strictEqual: "is", deepStrictEqual: "strict", throws: "throws" };

const CLAIMS: Record<string, Record<string, Claim>> = {
  "jest.expect": JEST,
  "vitest.expect": { ...JEST, toThrowError: "throws like" },
  "jasmine.expect": {
    ...EXPECT,
    toBe: "===",
    toEqual: "arrays",
    toBeTrue: literal("true"),
    toBeFalse: literal("false"),
    toThrow: "throws",
  },
  "chai.expect": {
    ...Object.fromEntries(["true", "false", "null", "undefined"].map((word) => [word, literal(word)])),
    equal: "===",
    eq: "===",
    eql: "arrays",
    "deep.equal": "arrays",
    throw: "throws",
  },
  "chai.assert": {
    strictEqual: "===",
    deepEqual: "arrays",
    isTrue: literal("true"),
    isFalse: literal("false"),
  },
  assert: NODE,
  "assert.strict": { ...NODE, equal: "is", deepEqual: "strict" },
};

export type Expectation = Pick<DraftCase, "return" | "exception" | "config">;

export interface PlainAssertion {
  call: PlainCall;
  expects: Expectation;
}

function partsOf(value: Value): Value[] {
  const parts = value.kind === "list" ? value.items : value.kind === "dict" ? value.entries.flat() : [];
  return [value, ...parts.flatMap(partsOf)];
}

function equality(comparison: Comparison, value: Value): Expectation | undefined {
  const text = toTypeScript(value);
  const parts = partsOf(value);
  if (comparison === "===" && /^(NaN|-0)$/.test(text)) return undefined;
  // `===` takes -0 for 0.
  if (comparison === "===" && "value" in value && value.value === 0)
    return { return: text, config: { tolerance: { relative: 0, absolute: 0, strict: false } } };
  if (isPrimitive(value)) return { return: text };
  if (comparison === "is" || comparison === "===") return undefined;
  // The libraries disagree on holes, and on keys that are undefined.
  if (parts.some((part) => part.kind === "none" && part.form === "undefined")) return undefined;
  if (!parts.some(({ kind }) => kind === "dict")) return { return: text };
  if (comparison === "arrays") return undefined;
  return { return: text, config: comparison === "loose" ? { looseObjects: true } : undefined };
}

function exception(node: Node, scope: PlainScope): DraftCase["exception"] {
  if (node.type === "Literal" && "regex" in node)
    return /^i?$/.test(node.regex.flags) ? { matches: node.raw! } : undefined;
  if (node.type === "Identifier" && !scope.has(node.name))
    return /^(Type|Range|Syntax|)Error$/.test(node.name) ? { instanceOf: node.name } : undefined;
  const value = literalOf(node, scope);
  return value.kind === "string" && value.value ? { contains: value.value } : undefined;
}

/** The call in `() => f(1)`, or in a function with only that statement. */
function attemptedCall(node: Node, scope: PlainScope): PlainCall | undefined {
  if (!isFunction(node) || node.async || node.generator || node.params.length > 0) return undefined;
  const [only, ...more] = node.body?.type === "BlockStatement" ? node.body.body : [node.body];
  if (!only || more.length > 0) return undefined;
  return callOf(only.type === "ExpressionStatement" ? only.expression : only, scope);
}

function subjectCall(node: Node, scope: PlainScope): PlainCall | undefined {
  const meaning = node.type === "Identifier" ? scope.get(node.name) : undefined;
  return meaning?.kind === "result" ? meaning.call : callOf(node, scope);
}

/** What the assertion claims, and the arguments of its calls in reading order. */
function claimOf(node: Node, scope: PlainScope, framework: Framework): [Claim | undefined, Node[]] {
  const chain = chainOf(node);
  const [first = "", ...rest] = wordsOf(chain);
  const meaning = scope.get(first);
  if (meaning?.kind !== "framework" || chain.some((own) => "computed" in own && own.computed))
    return [undefined, []];
  const words = [meaning.path, ...rest]
    .join(".")
    .replace(/^runner\.(?=chai\.)/, "")
    .replace(/^runner\./, `${framework}.`);
  const library = Object.keys(CLAIMS).findLast((name) => words.startsWith(`${name}.`)) ?? "";
  const matcher = words
    .slice(library.length + 1)
    .replace(library === "chai.expect" ? /^to\.(be\.)?/ : "", "");
  const calls = chain.filter((own) => own.type === "CallExpression").reverse();
  const claim = Object.hasOwn(CLAIMS[library] ?? {}, matcher) ? CLAIMS[library]![matcher] : undefined;
  const isProperty = library === "chai.expect" && typeof claim === "object";
  const isExpect = library.endsWith("expect");
  const isWellFormed =
    isProperty !== (node.type === "CallExpression") &&
    calls.length === (isExpect && !isProperty ? 2 : 1) &&
    (!isExpect || calls[0]!.arguments.length === 1);
  return [isWellFormed ? claim : undefined, calls.flatMap((call) => call.arguments)];
}

export function assertionOf(node: Node, scope: PlainScope, framework: Framework): PlainAssertion {
  const [claim, [subject, expected, ...more]] = claimOf(node, scope, framework);
  if (!claim || !subject || more.length > 0) throw new NotPlain(node, "no plain case means just this");
  const mustThrow = claim === "throws" || claim === "throws like";
  const call = mustThrow ? attemptedCall(subject, scope) : subjectCall(subject, scope);
  if (!call) throw new NotPlain(subject);
  let expects: Expectation | undefined;
  if (mustThrow) {
    const thrown = !expected ? {} : claim === "throws like" ? exception(expected, scope) : undefined;
    expects = thrown && { exception: thrown };
  } else if (typeof claim === "object") expects = equality("is", valueOfLiteral(claim.literal)!);
  else expects = expected && equality(claim, literalOf(expected, scope));
  if (!expects) throw new NotPlain(node, "no plain case compares just as this does");
  return { call, expects };
}

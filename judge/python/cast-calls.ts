import { type Call, type Expression, isBuiltIn, mapChildren } from "../value/expression.ts";
import { type DictEntry, dict, withPlainObjects } from "../value/value.ts";
import { TYPE_NAMES, castArgument } from "./casts.ts";
import { literal, literalsOf } from "./parse.ts";
import type { NameOptions } from "./resolve.ts";

export interface CastRules extends Pick<NameOptions, "dictionaries"> {
  /** Names of types that are functions which the student must write. */
  askedFor: ReadonlySet<string>;
}

const CAST_NAMES = new Set(TYPE_NAMES.filter((name) => !isBuiltIn(name)));

/** The name, if this calls something that is named after one of TESTed's types. */
export function typeNameCalled(part: Expression): string | undefined {
  const callee = part.kind === "call" ? part.callee : undefined;
  return callee?.kind === "name" && CAST_NAMES.has(callee.name) ? callee.name : undefined;
}

/** A collection that holds variables or calls has no value yet, but its type can be changed all the same. */
function castCollection(type: string, collection: Expression): Expression | undefined {
  if (collection.kind === "list") return /^(sequence|array|tuple)$/.test(type) ? collection : undefined;
  if (collection.kind !== "dict") return undefined;
  if (type === "map" || type === "dict") return collection;
  if (type === "object") return { ...collection, form: "object" };
  return type === "dictionary" ? { ...collection, form: "map" } : undefined;
}

/** The expression with every cast in it carried out. */
function carriedOut(part: Expression, rules: CastRules): Expression {
  const inner = mapChildren(part, (child) => carriedOut(child, rules));
  if (inner.kind === "call") return castOfPlain(inner, rules) ?? inner;
  const values = inner.kind === "list" ? literalsOf(inner.items) : undefined;
  if (values) return literal({ kind: "list", items: values });
  if (inner.kind !== "dict" || !literalsOf(inner.entries.flat())) return inner;
  const entries = inner.entries.map((entry) => literalsOf(entry) as DictEntry);
  return literal({ ...dict(entries), form: inner.form });
}

function castOfPlain(call: Call, { askedFor, dictionaries }: CastRules): Expression | undefined {
  const type = typeNameCalled(call);
  const { callee, positional, named } = call;
  if (type === undefined || askedFor.has(type) || positional.length > 1 || named.length > 0) return undefined;
  if (callee.kind === "name" && callee.ofSubmission) return undefined;
  const [argument] = positional;
  if (argument && argument.kind !== "literal") return castCollection(type, argument);
  const value = castArgument(type, argument?.literal);
  return value && literal(dictionaries === "object" ? withPlainObjects(value) : value);
}

/** What the call gives as a cast, if it can be one. */
export function castOf(call: Call, rules: CastRules): Expression | undefined {
  if (typeNameCalled(call) === undefined) return undefined;
  return castOfPlain({ ...call, positional: call.positional.map((part) => carriedOut(part, rules)) }, rules);
}

/** Marks the calls that are casts. They stay calls, for a submission that has a function of that name. */
export function withCasts(part: Expression, rules: CastRules): Expression {
  const marked = mapChildren(part, (child) => withCasts(child, rules));
  const cast = part.kind === "call" ? castOf(part, rules) : undefined;
  return cast && marked.kind === "call" ? { ...marked, cast } : marked;
}

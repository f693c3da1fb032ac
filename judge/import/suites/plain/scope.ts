// The names in a test file that plain cases can do without, since their values are written out.
import { type Node, keyName } from "../../../analysis/syntax.ts";
import { type DictEntry, type Value, list, string } from "../../../value/value.ts";
import { valueOfLiteral } from "../../code.ts";
import { toTypeScript } from "../../typescript-text.ts";

const MAX_REPEATED_LENGTH = 200;

/** Ends the translation: this code takes a suite. */
export class NotPlain extends Error {
  constructor(
    readonly node: Node,
    reason = "this is more than a call with literal values",
  ) {
    super(reason);
  }
}

export interface PlainCall {
  node: Node;
  /** The student's function. */
  name: string;
  /** It is the module's default export. */
  isDefault: boolean;
  given: Value[];
  code: string;
}

export type Meaning =
  | { kind: "literal"; value: Value; isUsed?: boolean }
  | { kind: "result"; call: PlainCall }
  | { kind: "student"; name: string; isWhole?: boolean }
  /** `path` starts with the module, as in `chai.expect`. */
  | { kind: "framework"; path: string };

export type PlainScope = Map<string, Meaning>;

export const isPrimitive = ({ kind }: Value): boolean => /^(none|boolean|integer|float|string)$/.test(kind);

function entryOf(property: Node, scope: PlainScope, keys: Set<string>): DictEntry {
  const key = keyName(property);
  if (property.type !== "Property" || key === undefined || key === "__proto__" || keys.has(key))
    throw new NotPlain(property);
  keys.add(key);
  return [string(key), literalOf(property.value, scope)];
}

export function literalOf(node: Node, scope: PlainScope): Value {
  if (node.type === "ArrayExpression" && !node.elements.includes(null))
    return list(node.elements.map((item) => literalOf(item!, scope)));
  if (node.type === "ObjectExpression") {
    const keys = new Set<string>();
    return { kind: "dict", form: "object", entries: node.properties.map((own) => entryOf(own, scope, keys)) };
  }
  const meaning = node.type === "Identifier" ? scope.get(node.name) : undefined;
  if (meaning) {
    if (meaning.kind !== "literal") throw new NotPlain(node);
    if (meaning.isUsed && !isPrimitive(meaning.value))
      throw new NotPlain(node, "this value is used twice, and the student's code may change it in between");
    if (meaning.isUsed && toTypeScript(meaning.value).length > MAX_REPEATED_LENGTH)
      throw new NotPlain(node, "this value is too long to write out each time");
    meaning.isUsed = true;
    return meaning.value;
  }
  // Without its cast, a case would have a type error.
  const value = node.type.startsWith("TS") ? undefined : valueOfLiteral(node);
  if (!value || !isPrimitive(value)) throw new NotPlain(node);
  return value;
}

/** A call of the student's function with literal arguments, or undefined for code that is no call. */
export function callOf(node: Node, scope: PlainScope): PlainCall | undefined {
  const call = node.type === "AwaitExpression" ? node.argument : node;
  if (call.type !== "CallExpression") return undefined;
  const { callee } = call;
  const owner = callee.type === "MemberExpression" ? callee.object : callee;
  const meaning = owner.type === "Identifier" ? scope.get(owner.name) : undefined;
  if (meaning?.kind !== "student" || call.typeArguments) throw new NotPlain(call);
  const name = owner === callee ? meaning.name : meaning.isWhole && keyName(callee);
  if (!name) throw new NotPlain(call);
  const given = call.arguments.map((argument) => literalOf(argument, scope));
  const code = `${call === node ? "" : "await "}${name}(${given.map(toTypeScript).join(", ")})`;
  return { node, name, isDefault: owner === callee && meaning.isWhole === true, given, code };
}

/** Gives a variable or a parameter its value, also through a pattern. */
export function bind(pattern: Node, value: Value | undefined, scope: PlainScope): void {
  if (pattern.type === "Identifier" && value) scope.set(pattern.name, { kind: "literal", value });
  else if (pattern.type === "ArrayPattern" && value?.kind === "list")
    pattern.elements.forEach((item, index) => item && bind(item, value.items[index], scope));
  else if (pattern.type === "ObjectPattern" && value?.kind === "dict")
    for (const own of pattern.properties)
      bind(own.type === "Property" ? own.value : own, fieldOf(value, keyName(own)), scope);
  else throw new NotPlain(pattern);
}

export function fieldOf(value: Value | undefined, name: string | undefined): Value | undefined {
  const entries = value?.kind === "dict" ? value.entries : [];
  return entries.find(([key]) => key.kind === "string" && key.value === name)?.[1];
}

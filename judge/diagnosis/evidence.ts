import type { Node } from "../analysis/syntax.ts";
import { groupBy } from "../collections.ts";
import { readLiteral } from "../compile/literal.ts";
import { show } from "../value/show.ts";
import { type Value, isNumber } from "../value/value.ts";
import type { EditableFile } from "./editable-file.ts";
import type { Seen, Trace } from "./trace.ts";

export type TypeName =
  | "number"
  | "bigint"
  | "string"
  | "boolean"
  | "null"
  | "undefined"
  | "array"
  | "set"
  | "map"
  | "object"
  | "date"
  | "function"
  | "promise"
  | "instance";

export function typeOf(value: Value): TypeName {
  if (isNumber(value)) return "form" in value && value.form === "bigint" ? "bigint" : "number";
  if (value.kind === "none") return value.form ?? "null";
  if (value.kind === "dict") return value.form ?? "map";
  if (value.kind !== "other") return value.kind === "list" ? "array" : value.kind;
  return value.label === "[Function]" ? "function" : value.label === "[Promise]" ? "promise" : "instance";
}

/** A value for a student to read, between backticks. */
export function quoteValue(value: Value): string {
  return `\`${show(value, 40).replaceAll("`", "'")}\``;
}

/** All that is known of how the unchanged submission ran on the visible cases. */
export class Evidence {
  private readonly byNode: Map<Node, Seen[]>;

  /** The traces of failed cases come first. */
  constructor(
    readonly codes: EditableFile[],
    readonly traces: Trace[],
  ) {
    const events = traces.flatMap((trace) => trace.events);
    this.byNode = groupBy(events, ({ node }) => node);
  }

  /** Each time that an expression ran. Nothing is seen of a literal, a callee, or the target of an assignment. */
  seenAt(node: Node): Seen[] {
    return this.byNode.get(node) ?? [];
  }

  /** The same as values, and for a literal its own. */
  valuesOf(node: Node): Value[] {
    if (node.type === "Literal") return "regex" in node ? [] : [readLiteral(node)];
    return this.seenAt(node).map(({ value }) => value);
  }

  /** Whether it ever had a value of one of these types. */
  wasEver(node: Node, ...types: TypeName[]): boolean {
    return this.valuesOf(node).some((value) => types.includes(typeOf(value)));
  }

  hasThrown(message: RegExp): boolean {
    return this.traces.some(({ ending }) => "thrown" in ending && message.test(ending.thrown.message));
  }

  /** The values of a variable wherever it was read or set. */
  valuesOfVariable(name: string, at: Node, code: EditableFile): Value[] {
    const binding = code.bindingOf(name, at);
    const uses = code.nodes.filter(
      (node) => node.type === "Identifier" && node.name === name && code.bindingOf(name, node) === binding,
    );
    return [...uses, ...(binding?.origin && binding.keys.length === 0 ? [binding.origin] : [])].flatMap(
      (node) => this.valuesOf(node),
    );
  }
}

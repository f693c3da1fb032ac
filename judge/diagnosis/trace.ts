// What each expression of the student's gave, when the unchanged submission ran.
import { type Splice, insert } from "../analysis/splice.ts";
import { type Node, childNodes } from "../analysis/syntax.ts";
import type { Value } from "../value/value.ts";
import { fromWire } from "../value/wire.ts";
import type { EditableFile } from "./editable-file.ts";
import type { Ending, LabEvent, Variant } from "./lab/protocol.ts";

/** An expression is seen when it is done, so after its own parts. */
export interface Seen {
  node: Node;
  code: EditableFile;
  /** Cut to 12 items, 120 characters and three levels. A function is `[Function]`, and a promise `[Promise]`. */
  value: Value;
  /** The true length or size of a text, an array, a `Set` or a `Map`. */
  size?: number;
  /** The same for the same object, within a context. */
  identity?: number;
}

/** One visible case. The events stop after the first 4,000. */
export interface Trace {
  stdout: string;
  hasFailed: boolean;
  /** The right answer itself has something like `undefined` in it. */
  expectsBadValue: boolean;
  /** `endless` means that it used up its steps. */
  ending: Ending;
  /** Those of the earlier cases of its context. */
  earlier: Seen[];
  events: Seen[];
}

const WATCHED =
  /^(Identifier|TemplateLiteral|(Array|Assignment|Await|Binary|Call|Chain|Conditional|Logical|Member|New|Object|This|Unary|Update)Expression)$/;

/** Whether only this node's value counts where it stands, so that a call around it changes nothing. */
export function isPlainValue(node: Node, code: EditableFile): boolean {
  const parent = code.parentOf(node)!;
  const is = (key: string): boolean => Reflect.get(parent, key) === node;
  if (node.type === "Identifier" && !code.isReference(node)) return false;
  if (is("callee") || is("tag") || is("quasi")) return false;
  if (parent.type === "UnaryExpression") return parent.operator !== "typeof" && parent.operator !== "delete";
  if (parent.type === "Property")
    return !parent.shorthand && (is("key") || code.parentOf(parent)?.type !== "ObjectPattern");
  if (/^(Assignment|ForIn|ForOf)/.test(parent.type)) return !is("left");
  if (/^(UpdateExpression|ArrayPattern|RestElement|ChainExpression)$/.test(parent.type)) return false;
  // Taking a link out of `a?.b.c` would end its short circuit.
  const isLink = is("object") && /^(Member|Call)Expression$/.test(node.type);
  return (
    !isLink ||
    !code.ancestorsOf(node).some(({ type, start }) => type === "ChainExpression" && start === node.start)
  );
}

export class Tracing {
  /** The submission with every expression watched. */
  readonly variant: Variant[];
  private readonly watched: Pick<Seen, "node" | "code">[] = [];

  constructor(codes: EditableFile[]) {
    this.variant = codes.map((code) => {
      const splices: Splice[] = [];
      const watch = (node: Node): void => {
        const isWatched = WATCHED.test(node.type) && isPlainValue(node, code);
        if (isWatched) {
          splices.push(insert(node.start, ` $see(${this.watched.length}, `));
          this.watched.push({ node, code });
        }
        for (const child of new Set(childNodes(node))) watch(child);
        if (isWatched) splices.push(insert(node.end, ")"));
      };
      childNodes(code.tree).forEach(watch);
      return { module: code.name, splices };
    });
  }

  read(events: LabEvent[] = []): Seen[] {
    return events.flatMap(([id, wire, size, identity]) => {
      const place = typeof id === "number" ? this.watched[id] : undefined;
      const value = fromWire(wire);
      const whole = (number: unknown): number | undefined =>
        typeof number === "number" ? number : undefined;
      return place && value ? [{ ...place, value, size: whole(size), identity: whole(identity) }] : [];
    });
  }
}

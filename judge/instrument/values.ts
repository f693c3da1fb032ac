// Makes code tell the value of each of its expressions.
import { type Splice, insert } from "../analysis/splice.ts";
import { type Node, childNodes } from "../analysis/syntax.ts";

/** A syntax tree, with the way up from each node. */
interface Syntax {
  tree: Node;
  /** Those to watch. */
  nodes: Node[];
  parentOf(node: Node): Node | undefined;
  ancestorsOf(node: Node): Node[];
  isReference(node: Node): boolean;
}

const WATCHED =
  /^(Identifier|TemplateLiteral|(Array|Assignment|Await|Binary|Call|Chain|Conditional|Logical|Member|New|Object|This|Unary|Update)Expression)$/;

/** Whether only this node's value counts where it stands, so that a call around it changes nothing. */
export function isPlainValue(node: Node, code: Syntax): boolean {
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

/** Each expression passes through `$see`, with the number that `place` gives it. */
export function watchValues(code: Syntax, place: (node: Node) => number): Splice[] {
  const splices: Splice[] = [];
  const wanted = new Set(code.nodes);
  const watch = (node: Node): void => {
    const isWatched = wanted.has(node) && WATCHED.test(node.type) && isPlainValue(node, code);
    if (isWatched) splices.push(insert(node.start, ` $see(${place(node)}, `));
    for (const child of new Set(childNodes(node))) watch(child);
    if (isWatched) splices.push(insert(node.end, ")"));
  };
  childNodes(code.tree).forEach(watch);
  return splices;
}

// Finds the assertions in a test file, so that a failure can be shown as the teacher wrote it.
import type { Program as Tree } from "oxc-parser";
import type { Span } from "../../analysis/splice.ts";
import { type Node, isFunction, keyName, unwrapped, visit } from "../../analysis/syntax.ts";

const START = /^(expect\w*|assert\w*|should|(not)?(deep)?(strict)?equal|ok)$/i;
const EQUALITY = /^(toBe|toEqual|toStrictEqual|eq|eqls?|(deep)?(strict)?equals?)$/i;
const REGISTERS = /^[fx]?(it|test|specify)$|^(before|after)(Each|All)?$/;

type Call = Extract<Node, { type: "CallExpression" }>;

export interface Assertion extends Span {
  /** What it asks, such as `toBeGreaterThan(3)`. */
  claim: string;
  isEquality: boolean;
  /** Its subject is what a call gives, as against a variable or a property. */
  isOfCall: boolean;
  /** It tells a class from a plain object, and `undefined` from a key that is absent. */
  isStrict: boolean;
}

/** The parts of a test file that a report can quote. */
export interface Passages {
  /** Of each test and each hook. */
  bodies: Span[];
  /** The statements that hold no other. */
  statements: Span[];
  assertions: Assertion[];
}

/** From the outside in: `a.b().c` gives itself, `a.b()`, `a.b` and `a`. */
export function chainOf(start: Node): Node[] {
  const node = unwrapped(start);
  if (node.type === "MemberExpression") return [node, ...chainOf(node.object)];
  if (node.type === "TaggedTemplateExpression") return [node, ...chainOf(node.tag)];
  return node.type === "CallExpression" ? [node, ...chainOf(node.callee)] : [node];
}

/** In reading order. */
export function wordsOf(chain: Node[]): string[] {
  return chain.flatMap((node) => (node.type === "Identifier" ? node.name : (keyName(node) ?? []))).reverse();
}

function isAssertion(chain: Node[]): boolean {
  const words = wordsOf(chain);
  const first = /^(chai|t|sinon)$/.test(words[0] ?? "") ? words[1] : words[0];
  return START.test(first ?? "") || words.includes("should");
}

export function isAssertionCall(node: Node): node is Call {
  return node.type === "CallExpression" && isAssertion(chainOf(node));
}

function assertionOf(node: Node, text: string): Assertion {
  const chain = chainOf(node);
  const words = wordsOf(chain);
  const subject = chain.findLast(
    (own) =>
      keyName(own) === "should" ||
      (own.type === "CallExpression" && /^(expect|soft$|poll$)/.test(wordsOf(chainOf(own)).at(-1) ?? "")),
  );
  const from = subject && subject !== chain[0] ? subject.end : node.start;
  const holder = subject ?? chain.find((own) => own.type === "CallExpression");
  const value =
    holder?.type === "MemberExpression" ? holder.object : (holder as Call | undefined)?.arguments[0];
  return {
    isOfCall: (value?.type === "AwaitExpression" ? value.argument : value)?.type === "CallExpression",
    start: node.start,
    end: node.end,
    claim: text
      .slice(from, node.end)
      .replace(/^\s*\./, "")
      .replace(/\s*\n\s*(?=\.)/g, "")
      .replace(/\s*\n\s*/g, " "),
    isEquality: EQUALITY.test(words.at(-1) ?? "") && !words.includes("not"),
    isStrict: words.at(-1) !== "toEqual",
  };
}

export function passagesIn(tree: Tree, text: string): Passages {
  const found: Passages = { bodies: [], statements: [], assertions: [] };
  const spanOf = ({ start, end }: Span): Span => ({ start, end });
  const links = new Set<Node>();
  visit(tree, (node, parent) => {
    if (/^(Expression|Return|Throw)Statement$|^VariableDeclaration$/.test(node.type))
      found.statements.push(spanOf(node));
    if (
      isFunction(node) &&
      node.body &&
      parent?.type === "CallExpression" &&
      REGISTERS.test(wordsOf(chainOf(parent))[0] ?? "")
    ) {
      const [first] = node.body.type === "BlockStatement" ? node.body.body : [];
      found.bodies.push({ start: (first ?? node.body).start, end: node.body.end - (first ? 1 : 0) });
    }
    if (links.has(node) || !/^(Call|Member)Expression$/.test(node.type)) return;
    const chain = chainOf(node);
    for (const link of chain) links.add(link);
    if (isAssertion(chain) && !/^expect\.(?!soft|poll)\w/.test(text.slice(node.start, node.end)))
      found.assertions.push(assertionOf(node, text));
  });
  return found;
}

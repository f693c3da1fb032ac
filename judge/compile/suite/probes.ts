// The values of each assertion pass through the runner, which then looks at the built-ins and remembers the subject.
import type { NodePath } from "../../analysis/scopes.ts";
import type { Splice } from "../../analysis/splice.ts";
import { type Node, keyName } from "../../analysis/syntax.ts";
import { chainOf, isAssertionCall, wordsOf } from "./assertions.ts";
import { through } from "./roles.ts";

const EXPECT = /^(chai\.)?expect(Async|\.soft)?$/;

function probeOfArgument(node: Node, call: Node): string | undefined {
  if (node.type === "SpreadElement" || !isAssertionCall(call) || call.callee === node) return undefined;
  const words = wordsOf(chainOf(call.callee));
  if (EXPECT.test(words.join("."))) return call.arguments[0] === node ? "subject" : undefined;
  if (call.arguments.at(-1) !== node) return undefined;
  return words.some((word) => /^(expect|should)/.test(word)) ? "expected" : "asserted";
}

/** `value` in `value.should.equal(1)`. */
function isSubjectOfShould({ node, parent }: NodePath): boolean {
  const [should, next] = [parent?.node, parent?.parent?.node];
  return (
    should?.type === "MemberExpression" &&
    should.object === node &&
    keyName(should) === "should" &&
    next?.type === "MemberExpression" &&
    next.object === should &&
    !chainOf(should).some((own) => "optional" in own && own.optional)
  );
}

/** `chai.should()`, which adds to `Object.prototype`. */
function installsShould(node: Node): boolean {
  if (node.type !== "CallExpression" || node.arguments.length > 0) return false;
  return (node.callee.type === "Identifier" ? node.callee.name : keyName(node.callee)) === "should";
}

/** The wrappings of this node, the outermost first. */
export function probesOf(path: NodePath): [Splice, Splice][] {
  const { node, parent } = path;
  const names = [
    parent && probeOfArgument(node, parent.node),
    isSubjectOfShould(path) && "should",
    installsShould(node) && "installed",
  ];
  return names.flatMap((name) => (name ? [through(name, path)] : []));
}

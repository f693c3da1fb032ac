// The calls with which a test file registers its tests, and which of those count.
import { type FunctionNode, type Node, childNodes, isFunction, keyName } from "../../analysis/syntax.ts";
import { chainOf, wordsOf } from "../../compile/suite/assertions.ts";

export interface Registration {
  isGroup: boolean;
  /** The words after the first, such as `skip` and `each`. */
  modifiers: string[];
  /** `x` stands for `xit`, `xdescribe` and the like. */
  skip?: "x" | "skip";
  call: Extract<Node, { type: "CallExpression" }>;
  body?: FunctionNode;
}

const hasSkipOption = (node: Node): boolean =>
  node.type === "ObjectExpression" &&
  node.properties.some(
    (own) => keyName(own) === "skip" && "value" in own && own.value.type === "Literal" && own.value.value,
  );

export function registrationOf(call: Node): Registration | undefined {
  if (call.type !== "CallExpression") return undefined;
  const chain = chainOf(call);
  const [first = "", ...modifiers] = wordsOf(chain);
  const [, prefix, group] = /^([fx]?)(?:(describe|context|suite)|it|test|specify)$/.exec(first) ?? [];
  if (prefix === undefined || chain.at(-1)!.type !== "Identifier") return undefined;
  const isSkipped = modifiers.includes("skip") || call.arguments.some(hasSkipOption);
  return {
    isGroup: group !== undefined,
    modifiers,
    skip: prefix === "x" ? "x" : isSkipped ? "skip" : undefined,
    call,
    body: (call.arguments as Node[]).find(isFunction),
  };
}

/** Each test that has a body, with the `describe`s around it first. */
function testsIn(node: Node, around: Registration[] = []): Registration[][] {
  const own = registrationOf(node);
  if (own?.body) return own.isGroup ? testsIn(own.body, [...around, own]) : [[...around, own]];
  return childNodes(node).flatMap((child) => testsIn(child, around));
}

export const hasTests = (tree: Node): boolean => testsIn(tree).length > 0;

/** The calls of the tests that count, each with whether the file skips it. */
export function countedTests(tree: Node): Map<Node, { isSkipped: boolean }> {
  const tests = testsIn(tree);
  // Where `xit` marks the tests that a student switches on, `.skip` marks those that are not asked.
  const usesX = tests.some((chain) => chain.at(-1)!.skip === "x");
  const counts = (chain: Registration[]): boolean => {
    const { body } = chain.at(-1)!.body!;
    const isEmpty = body?.type === "BlockStatement" && body.body.length === 0;
    return !isEmpty && !chain.some((own) => own.modifiers.includes("todo") || (usesX && own.skip === "skip"));
  };
  return new Map(
    tests.filter(counts).map((chain) => [chain.at(-1)!.call, { isSkipped: chain.some(({ skip }) => skip) }]),
  );
}

import { type Node, keyName } from "../../analysis/syntax.ts";
import { chainOf, wordsOf } from "./assertions.ts";

const REPLACES =
  /^(spyOn\w*|spy|stub\w*|replace\w*|mock|method|getter|setter|define(Property|Properties)|assign|set|deleteProperty|on)$/;
const FAKES_TIME = /^(useFakeTimers|setSystemTime|mockDate|install|timers|clock)$/;

const textOf = (node: Node): string[] =>
  node.type === "Literal" && typeof node.value === "string" ? [node.value] : [];

/** The names of the properties and globals that this code may replace, as far as its syntax tells. */
export function changedBuiltIns(nodes: Node[]): string[] {
  const names: string[] = [];
  let isComputed = false;
  for (const node of nodes) {
    const isDeletion = node.type === "UnaryExpression" && node.operator === "delete";
    const target = node.type === "AssignmentExpression" ? node.left : isDeletion ? node.argument : undefined;
    if (target?.type === "Identifier") names.push(target.name);
    if (target?.type === "MemberExpression") {
      const key = keyName(target);
      if (key !== undefined) names.push(key);
      else isComputed ||= /^[A-Z]|^global/.test(wordsOf(chainOf(target))[0] ?? "");
    }
    if (node.type === "Identifier" && FAKES_TIME.test(node.name)) names.push("Date", "Intl", "now");
    const words = node.type === "CallExpression" ? wordsOf(chainOf(node.callee)) : [];
    if (node.type !== "CallExpression" || !REPLACES.test(words.at(-1) ?? "")) continue;
    if (/^(replace(All)?|set)$/.test(words.at(-1)!) && !/^(sinon|sandbox|Reflect)$/.test(words[0]!)) continue;
    const [owner, key] = node.arguments;
    names.push(...node.arguments.slice(0, 2).flatMap(textOf));
    if (key?.type === "ObjectExpression") names.push(...key.properties.flatMap((own) => keyName(own) ?? []));
    else if (owner && key && key.type !== "Literal")
      isComputed ||= /^[A-Z]|^global/.test(wordsOf(chainOf(owner))[0] ?? "");
  }
  // A loop over a list of names, such as the methods that students may not use.
  return [...new Set([...names, ...(isComputed ? nodes.flatMap(textOf) : [])])].filter(
    (name) => name.length < 40,
  );
}

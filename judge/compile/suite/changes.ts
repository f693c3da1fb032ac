import { type Node, keyName } from "../../analysis/syntax.ts";
import { chainOf, wordsOf } from "./assertions.ts";

const REPLACES =
  /^(spyOn\w*|spy|stub\w*|replace\w*|mock|method|getter|setter|define(Property|Properties)|assign|set|deleteProperty|on)$/;
const FAKES_TIME = /^(useFakeTimers|setSystemTime|mockDate|install|timers|clock)$/;

const IS_BUILT_IN = /^[A-Z]|^global/;

/** A text may list several names. */
const wordsIn = (node: Node): string[] =>
  node.type === "Literal" && typeof node.value === "string" ? node.value.split(/[\s,]+/) : [];

/** Stands for a name that only running the code tells. */
const ANY_TEXT = "*";

function assignedBy(node: Node, namesPrototype: boolean): string[] {
  const isDeletion = node.type === "UnaryExpression" && node.operator === "delete";
  const target = node.type === "AssignmentExpression" ? node.left : isDeletion ? node.argument : undefined;
  if (target?.type === "Identifier") return [target.name];
  if (target?.type !== "MemberExpression") return [];
  const chain = chainOf(target);
  const [first = ""] = wordsOf(chain);
  if (chain.at(-1)!.type === "ThisExpression" || /^(exports|module)$/.test(first)) return [];
  const key = keyName(target);
  if (key !== undefined) return [key];
  return IS_BUILT_IN.test(first) || namesPrototype ? [ANY_TEXT] : [];
}

function spiedOnBy(node: Node): string[] {
  if (node.type !== "CallExpression") return [];
  const words = wordsOf(chainOf(node.callee));
  const method = words.at(-1) ?? "";
  if (!REPLACES.test(method)) return [];
  if (/^(replace(All)?|set)$/.test(method) && !/^(sinon|sandbox|Reflect)$/.test(words[0]!)) return [];
  const [owner, key] = node.arguments;
  if (!owner) return [];
  if (key?.type === "ObjectExpression")
    return [...wordsIn(owner), ...key.properties.flatMap((own) => keyName(own) ?? [])];
  if (!key || method === "spyOnAllFunctions")
    return [...wordsIn(owner), ...membersOf(wordsOf(chainOf(owner)))];
  const isComputed = key.type !== "Literal" && owner.type !== "Literal" && method !== "assign";
  return [...wordsIn(owner), ...wordsIn(key), ...(isComputed ? [ANY_TEXT] : [])];
}

/** Of `Math` or `Array.prototype`, where a test spies on all of it. */
function membersOf([name = "", ...rest]: string[]): string[] {
  const builtIn = /^[A-Z]/.test(name) ? Object.getOwnPropertyDescriptor(globalThis, name)?.value : undefined;
  const owner = rest.length === 0 ? builtIn : rest.join() === "prototype" ? builtIn?.prototype : undefined;
  return Object.getOwnPropertyNames(owner ?? {});
}

/** The names of the properties and globals that this code may replace, as far as its syntax tells. */
export function changedBuiltIns(nodes: Node[]): string[] {
  const namesPrototype = nodes.some(
    (node) => keyName(node) === "prototype" && wordsOf(chainOf(node))[0]! in globalThis,
  );
  const names = nodes.flatMap((node) => [
    ...assignedBy(node, namesPrototype),
    ...spiedOnBy(node),
    ...(node.type === "Identifier" && FAKES_TIME.test(node.name) ? ["Date", "Intl", "now"] : []),
  ]);
  // A loop over a list of names, such as the methods that students may not use.
  const listed = names.includes(ANY_TEXT) ? nodes.flatMap(wordsIn) : [];
  return [...new Set([...names, ...listed])].filter((name) => /^[\w$]{1,40}$/.test(name));
}

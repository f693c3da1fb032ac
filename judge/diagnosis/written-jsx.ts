// JSX runs as calls that the student never wrote. Those are neither edited nor quoted.
import type { Node } from "../analysis/syntax.ts";
import { JSX_FACTORY } from "../compile/jsx.ts";

const CALL = `${JSX_FACTORY}(`;
const BRACKET_OR_TEXT = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()]/g;

/** For the call of an element: its parts that only spell the tag and the names of its attributes. */
export function scaffoldingOf(node: Node): Node[] {
  if (node.type !== "CallExpression" || Reflect.get(node.callee, "name") !== JSX_FACTORY) return [];
  const [tag, attributes] = node.arguments as [Node, Node];
  const pairs = attributes.type === "ObjectExpression" ? attributes.properties : [];
  const names = pairs.flatMap((own) => (own.type === "Property" ? [own, own.key] : []));
  return [node, node.callee, tag, attributes, ...names];
}

export function definesJsx(node: Node): boolean {
  return node.type === "FunctionDeclaration" && node.id?.name === JSX_FACTORY;
}

/** Each element becomes its tag alone, as in `<li …>`. */
export function withTags(text: string): string {
  const start = text.indexOf(CALL);
  if (start < 0) return text;
  const rest = text.slice(start + CALL.length);
  const tag = /^"?([^",]*)/.exec(rest)![1]!.replace(JSX_FACTORY, "");
  let depth = 1;
  const end = [...rest.matchAll(BRACKET_OR_TEXT)].find(
    ([token]) => (depth += Number(token === "(") - Number(token === ")")) === 0,
  );
  return `${text.slice(0, start)}<${tag}${tag && " "}…>${end ? withTags(rest.slice(end.index + 1)) : ""}`;
}

import { type NodePath, collectPaths, lookUp } from "../scopes.ts";
import { type Node, childNodes, keyName, parse } from "../syntax.ts";
import { type Asked, COMPUTED } from "./part.ts";

const ITERATES = /^(ForOfStatement|SpreadElement|ArrayPattern)$/;
/** The members that JavaScript's functions ask of their argument. */
const CONVERSIONS = new Map([
  ["String", "toString"],
  ["stringify", "toJSON"],
  ["from", COMPUTED],
  ["Set", COMPUTED],
  ["Map", COMPUTED],
]);

/** A case's code is statements, or else one expression such as `{ a: 1, b: 2 }`. */
export function treeOfCase(code: string): Node {
  const { tree, errors } = parse("case.mts", code);
  return errors.length === 0 ? tree : parse("case.mts", `(${code.trim().replace(/;$/, "")}\n)`).tree;
}

/** The variables, types and members that a teacher's TypeScript names and does not declare itself. */
export function askedIn(code: string, namespaces: string[]): Asked {
  const asked: Asked = { variables: [], members: [] };
  const tree = treeOfCase(code);
  const sites = new Map<Node, NodePath>();
  collectPaths(tree, "", sites);

  function read(node: Node, parent: Node | undefined, outer: NodePath | undefined): void {
    const site = sites.get(node) ?? outer;
    const isMember = node.type === "MemberExpression";
    const owner = isMember ? node.object : node.type === "TSQualifiedName" ? node.left : undefined;
    const key = node.type === "TSQualifiedName" ? node.right.name : keyName(node);
    if (key !== undefined && (owner || parent?.type === "ObjectPattern")) {
      const isOfSubmission = owner?.type === "Identifier" && namespaces.includes(owner.name);
      (isOfSubmission ? asked.variables : asked.members).push(key);
    }
    if (node.type === "Identifier" && !lookUp(node.name, site)) asked.variables.push(node.name);
    const conversion = CONVERSIONS.get(node.type === "Identifier" ? node.name : (key ?? ""));
    if (conversion) asked.members.push(conversion);
    if (ITERATES.test(node.type)) asked.members.push(COMPUTED);
    if (node.type === "TemplateLiteral" && node.expressions.length > 0) asked.members.push("toString");

    const name = isMember ? node.property : "key" in node ? node.key : owner && childNodes(node)[1];
    const isComputed = "computed" in node && node.computed;
    const isShorthand = node.type === "Property" && node.shorthand;
    for (const child of childNodes(node))
      if (child !== name || isComputed || isShorthand) read(child, node, site);
  }
  read(tree, undefined, undefined);
  return asked;
}

// Whether code gets hold of a built-in in a way that lets it replace one of its members.
import { type NodePath, isReference, lookUp } from "../../analysis/scopes.ts";
import { type Node, keyName } from "../../analysis/syntax.ts";
import { GUARDED_GLOBALS } from "../../value/suite-module.ts";

/** With these, any value leads to a built-in. */
const WAYS_UP = /^(__proto__|getPrototypeOf|__lookup[GS]etter__)$/;
const WAYS_TO_ALL = /^(global|eval|Function)$/;
const ARRAY_METHOD = /^(map|flatMap|filter|every|some|find|from)$/;

/** Whether this use of a value cannot keep it or pass it on. */
function isHarmless({ node, parent }: NodePath): boolean {
  const use = parent!.node;
  switch (use.type) {
    case "CallExpression":
      return use.callee === node || ARRAY_METHOD.test(keyName(use.callee) ?? "");
    case "NewExpression":
      return use.callee === node;
    case "VariableDeclarator":
      return (
        use.id.type === "ObjectPattern" && !use.id.properties.some((own) => keyName(own) === "prototype")
      );
    default:
      return /^(Binary|Unary|Class)(Expression|Declaration)$|^Switch/.test(use.type);
  }
}

function isWritten({ node, parent }: NodePath): boolean {
  const use = parent!.node;
  return (
    ("left" in use && use.left === node && !/^(Binary|Logical)Expression$/.test(use.type)) ||
    (use.type === "UnaryExpression" && use.operator === "delete") ||
    use.type === "ArrayPattern" ||
    (use.type === "Property" && parent!.parent!.node.type === "ObjectPattern")
  );
}

/** `site` gives a built-in, which is `value` where the syntax tells. Adding a member to it replaces nothing. */
function mayReplaceIn(site: NodePath, value: object | undefined): boolean {
  const member = site.parent!;
  if (member.node.type !== "MemberExpression" || member.node.object !== site.node)
    return isWritten(site) || !isHarmless(site);
  const key = keyName(member.node);
  if (isWritten(member)) return key === undefined || !value || key in value;
  if (key === "prototype") return mayReplaceIn(member, value && Reflect.get(value, key));
  if (key === undefined) return !isHarmless(member);
  return (
    value === globalThis && GUARDED_GLOBALS.includes(key) && mayReplaceIn(member, Reflect.get(value, key))
  );
}

export function mayReplaceBuiltIn(paths: NodePath[]): boolean {
  return paths.some((site) => {
    const node: Node = site.node;
    if (node.type === "MemberExpression") {
      const key = keyName(node) ?? "";
      return (
        WAYS_UP.test(key) || (key === "constructor" && !isWritten(site) && mayReplaceIn(site, undefined))
      );
    }
    if (node.type !== "Identifier" || !isReference(site) || lookUp(node.name, site)) return false;
    return (
      WAYS_TO_ALL.test(node.name) ||
      (GUARDED_GLOBALS.includes(node.name) && mayReplaceIn(site, Reflect.get(globalThis, node.name)))
    );
  });
}

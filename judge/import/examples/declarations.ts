// What a statement's own declarations say about a name.
import { type Node, boundNames, isFunction, unwrapped, visit } from "../../analysis/syntax.ts";
import { namesDeclaredBy } from "../code.ts";

const TO_BE_WRITTEN =
  /\bTODO\b|your (code|solution)|(jouw|je) (code|oplossing)|not (yet )?(implemented|written)|\/[/*] ?(\.\.\.|…)/i;

export const withoutExport = (node: Node): Node =>
  (node.type === "ExportNamedDeclaration" || node.type === "ExportDefaultDeclaration") && node.declaration
    ? node.declaration
    : node;

/** Whether it declares a function or a class. */
export function isDefinition(node: Node): boolean {
  const value = node.type === "VariableDeclaration" ? node.declarations[0]!.init : node;
  return !!value && (isFunction(unwrapped(value)) || /^(Class|TSDeclareFunction)/.test(value.type));
}

/** The names of what the student has to write, if this shows only its outline. */
export function namesLeftToStudent(node: Node, source: string): string[] | undefined {
  if (node.type === "TSDeclareFunction") return boundNames(node.id);
  if ("declare" in node && node.declare) return namesDeclaredBy({ ...node, declare: false } as Node);
  if (!isDefinition(node)) return undefined;
  let isOutline = TO_BE_WRITTEN.test(source.slice(node.start, node.end));
  visit(node, (own, parent) => {
    if (own.type === "TSEmptyBodyFunctionExpression") isOutline = true;
    if (!isFunction(own)) return true;
    const isConstructor = parent?.type === "MethodDefinition" && parent.kind === "constructor";
    if (!isConstructor && own.body?.type === "BlockStatement")
      isOutline ||= own.body.body.every(({ type }) => type === "ThrowStatement");
    return false;
  });
  return isOutline ? namesDeclaredBy(node) : undefined;
}

/** The module that a statement imports or requires, and the names that it takes from it. */
export function importIn(node: Node): { from: string; names: string[]; areRenamed: boolean } | undefined {
  if (node.type === "ImportDeclaration") {
    const areRenamed = node.specifiers.some((own) =>
      own.type === "ImportSpecifier"
        ? boundNames(own.imported)[0] !== own.local.name
        : own.type === "ImportNamespaceSpecifier",
    );
    return { from: node.source.value, names: namesDeclaredBy(node), areRenamed };
  }
  const { id, init } = node.type === "VariableDeclaration" ? node.declarations[0]! : {};
  if (init?.type !== "CallExpression" || boundNames(init.callee)[0] !== "require") return undefined;
  const [from] = init.arguments;
  const areRenamed =
    id?.type === "ObjectPattern" && id.properties.some((own) => !("shorthand" in own && own.shorthand));
  return {
    from: from?.type === "Literal" ? String(from.value) : "",
    names: namesDeclaredBy(node),
    areRenamed,
  };
}

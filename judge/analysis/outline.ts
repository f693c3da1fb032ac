import type { Program } from "oxc-parser";
import type { Outline } from "../value/names.ts";
import { actsAsConstructor } from "./constructors.ts";
import { ownPrivateFields, withInheritedFields } from "./private-fields.ts";
import {
  type ClassNode,
  type FunctionNode,
  type Node,
  boundNames,
  declaredNames,
  isClass,
  isFunction,
  keyName,
  visit,
} from "./syntax.ts";

/** The name that a function or class gets from where it stands. */
export function givenName(node: Node, parent: Node | undefined): string | undefined {
  if (parent?.type === "VariableDeclarator" && parent.id.type === "Identifier") return parent.id.name;
  if (parent?.type === "AssignmentExpression") {
    return parent.left.type === "Identifier" ? parent.left.name : keyName(parent.left);
  }
  if (parent && "key" in parent) return keyName(parent);
  return "id" in node && node.id?.type === "Identifier" ? node.id.name : undefined;
}

function parameterNames({ params }: FunctionNode): string[] {
  const nameOf = (parameter: Node): string => {
    if (parameter.type === "TSParameterProperty") return nameOf(parameter.parameter);
    if (parameter.type === "AssignmentPattern") return nameOf(parameter.left);
    return parameter.type === "Identifier" ? parameter.name : "";
  };
  return params.map(nameOf).filter((name) => name !== "this");
}

/** Whether this is `exports`, `module.exports`, or the object that is exported as a whole. */
export function isExportObject(node: Node, parent?: Node): boolean {
  if (node.type === "Identifier") return node.name === "exports";
  if (node.type === "MemberExpression") return keyName(node) === "exports";
  if (node.type !== "ObjectExpression") return false;
  return (
    parent?.type === "ExportDefaultDeclaration" ||
    (parent?.type === "AssignmentExpression" && isExportObject(parent.left))
  );
}

export function exportedNames(node: Node, parent: Node | undefined): (string | undefined)[] {
  if (node.type === "ExportSpecifier") return boundNames(node.exported);
  if (node.type === "ObjectExpression" && isExportObject(node, parent)) return node.properties.map(keyName);
  return node.type === "MemberExpression" && isExportObject(node.object) ? [keyName(node)] : [];
}

/** `trees` starts with the entry's. */
export function outlineOf(trees: Program[]): Outline {
  const declared = new Set<string | undefined>(trees[0]!.body.flatMap(declaredNames));
  const members = new Set<string | undefined>();
  const constructors = new Set<string>();
  const classes = new Map<string, ClassNode>();
  const parameters: Outline["parameters"] = [];

  function note(node: Node, parent: Node | undefined): void {
    members.add(keyName(node));
    if (node.type === "TSParameterProperty") members.add(boundNames(node)[0]);

    const name = isClass(node) || isFunction(node) ? givenName(node, parent) : undefined;
    if (name === undefined) return;
    if (isFunction(node)) {
      parameters.push([name, parameterNames(node)]);
      if (actsAsConstructor(node, name, parent)) constructors.add(name);
    } else if (isClass(node)) {
      constructors.add(name);
      classes.set(name, node);
      for (const method of node.body.body) {
        if (method.type !== "MethodDefinition" || !method.value.body) continue;
        parameters.push([
          method.kind === "constructor" ? name : `${name}.${keyName(method)}`,
          parameterNames(method.value),
        ]);
      }
    }
  }

  for (const tree of trees) {
    visit(tree, (node, parent) => {
      note(node, parent);
      if (tree === trees[0]) for (const name of exportedNames(node, parent)) declared.add(name);
    });
  }
  const privateFields = new Map<string, string[]>();
  const superclasses = new Map<string, string>();
  for (const [name, node] of classes) {
    privateFields.set(name, ownPrivateFields(node));
    if (node.superClass?.type === "Identifier") superclasses.set(name, node.superClass.name);
  }
  const known = (names: Set<string | undefined>): string[] => [...names].filter((name) => name !== undefined);
  return {
    declared: known(declared),
    members: known(members),
    constructors: [...constructors],
    parameters,
    privateFields: withInheritedFields(privateFields, superclasses),
    superclasses: [...superclasses],
  };
}

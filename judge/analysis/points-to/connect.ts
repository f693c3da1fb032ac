import { type NodePath, enclosing } from "../scopes.ts";
import { type Node, boundNames, declaredNames, isFunction, keyName } from "../syntax.ts";
import { annotated } from "./annotations.ts";
import type { PointsToContext } from "./context.ts";

function connectFunction(
  origins: PointsToContext,
  node: Extract<Node, { params: unknown; generator: boolean }>,
  parent: Node | undefined,
): void {
  const { heap, flow } = origins;
  const isConstructor = parent?.type === "MethodDefinition" && parent.kind === "constructor";
  const callable = isConstructor ? origins.enclosingClass(node) : node;
  const result = flow.cellOf(node, "result");
  const isCallback = parent?.type === "CallExpression" && parent.callee !== node;
  const parameters = (node.params as Node[]).filter(
    (own) => own.type !== "Identifier" || own.name !== "this",
  );
  parameters.forEach((parameter, index) => {
    const passed = flow.cellOf(callable, `argument ${index}`);
    const target = origins.target(parameter).takeFrom(passed, flow.cellOf(callable, "any argument"));
    if (parameter.type === "RestElement")
      for (let rest = index; rest < index + 10; rest++) heap.store(flow.cellOf(callable, `argument ${rest}`));
    if (!isCallback) target.add(heap.given);
  });
  if (node.body && node.body.type !== "BlockStatement") result.takeFrom(origins.valueOf(node.body));
  if (node.async) heap.store(result);
  if (node.generator) result.add(heap.builtIn);
}

function connectMember(origins: PointsToContext, { node, parent }: NodePath): void {
  const { heap, flow } = origins;
  if (!("key" in node) || !("value" in node)) return;
  const owner = parent!.node.type === "ClassBody" ? parent!.parent!.node : parent!.node;
  const kind = "kind" in node ? node.kind : undefined;
  if (owner.type === "ObjectPattern" || kind === "constructor") return;
  const values = flow.cell().takeFrom(annotated(origins, node) ?? flow.cell());
  if (node.value && kind !== "set")
    values.takeFrom(kind === "get" ? flow.cellOf(node.value, "result") : origins.valueOf(node.value));
  const name = keyName(node);
  const holder = origins.thingFor(owner);
  // An object may serve as a collection, and be read with any key.
  if (name === undefined || (owner.type === "ObjectExpression" && !isFunction(node.value)))
    heap.store(values);
  if (name === undefined) return;
  const isOfInstance = "static" in node && !node.static;
  heap.write(isOfInstance ? heap.field(holder, "prototype") : flow.cell(holder), name, values);
}

/** Lets values flow as this piece of code moves them: into variables, members, results and exports. */
export function connect(origins: PointsToContext, site: NodePath): void {
  const { heap, flow } = origins;
  const { node, parent } = site;
  if (isFunction(node)) connectFunction(origins, node, parent?.node);
  connectMember(origins, site);
  switch (node.type) {
    case "CallExpression":
    case "NewExpression":
    case "MemberExpression":
      // Asking for its value is what connects it, also where nothing uses that value.
      origins.valueOf(node);
      return;
    case "VariableDeclarator":
      origins.target(node.id).takeFrom(node.init ? origins.valueOf(node.init) : flow.cell());
      return;
    case "AssignmentExpression":
      origins.target(node.left).takeFrom(origins.valueOf(node.right));
      return;
    case "ForOfStatement": {
      const { left } = node;
      origins
        .target(left.type === "VariableDeclaration" ? left.declarations[0]!.id : left)
        .takeFrom(heap.stored);
      return;
    }
    case "ArrayExpression":
      for (const element of node.elements) if (element) heap.store(origins.valueOf(element));
      return;
    case "YieldExpression":
      return node.argument ? heap.store(origins.valueOf(node.argument)) : undefined;
    case "ReturnStatement":
      if (node.argument)
        flow.cellOf(enclosing(parent, isFunction), "result").takeFrom(origins.valueOf(node.argument));
      return;
    case "TSEnumMember":
      return heap.define(origins.thingFor(parent!.parent!.node), boundNames(node.id)[0] ?? "", flow.cell());
    case "ExportDefaultDeclaration":
      return heap.define(heap.module, "default", origins.valueOf(node.declaration));
    case "ExportSpecifier":
      return heap.define(
        heap.module,
        boundNames(node.exported)[0] ?? "",
        origins.variable(boundNames(node.local)[0] ?? "", node),
      );
    case "ExportNamedDeclaration":
      for (const name of declaredNames(node)) heap.define(heap.module, name, origins.variable(name, node));
  }
}

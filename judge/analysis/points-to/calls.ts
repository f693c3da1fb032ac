import { BUILT_IN_METHODS, GIVES_ELEMENT } from "../built-in-members.ts";
import { outsideName } from "../scopes.ts";
import { type Node, keyName, unwrapped } from "../syntax.ts";
import type { PointsToContext } from "./context.ts";
import { type HeapObject, type HeapObjects, isOwn } from "./heap.ts";

type Call = Extract<Node, { callee: unknown; arguments: unknown }>;

const MAKES_BUILT_IN = /^(Array|String|Object\.(keys|values|entries)|JSON\.stringify)(\.|$)/;

/** Passes the arguments to all that may be called, and gives what may come back. */
export function resultOf(origins: PointsToContext, node: Call): HeapObjects {
  const { heap, flow } = origins;
  const callee = unwrapped(node.callee);
  const name = callee.type === "MemberExpression" ? (keyName(callee) ?? "") : "";
  const outside = outsideName(callee, origins.sites) ?? "";
  const isNew = node.type === "NewExpression";
  const parentClass = callee.type === "Super" ? origins.enclosingClass(node)?.superClass : undefined;
  const callees = origins.valueOf(parentClass ?? callee);
  const result = flow.cell();
  const noteCall = (own: HeapObject): void => {
    if (own.kind === "method") origins.calledLater.add(own.node);
  };

  /** JavaScript's own function may keep its arguments, and call them with anything that it keeps. */
  const callForeign = (): void => {
    // Asking for the cell only makes sure that this is done once for each call.
    flow.cellOf(node, "foreign", () => {
      if (!outside.startsWith("console."))
        for (const argument of node.arguments) heap.store(origins.valueOf(argument));
      const isFresh =
        (BUILT_IN_METHODS.has(name) && !GIVES_ELEMENT.test(name)) || MAKES_BUILT_IN.test(outside);
      if (isFresh || (isNew && outside && outside !== "Proxy")) result.add(heap.builtIn);
      else result.takeFrom(heap.stored);
    });
  };
  if (callee.type === "MemberExpression" && /^(call|apply|bind)$/.test(name)) {
    heap.store(origins.valueOf(callee.object));
    origins.valueOf(callee.object).each(noteCall);
    callForeign();
  }
  if (/^(Reflect|Function)\./.test(outside) && node.arguments[0])
    origins.valueOf(node.arguments[0]).each(noteCall);
  callees.each((own) => {
    noteCall(own);
    if (own.kind !== "function") return isOwn(own) ? undefined : callForeign();
    const isSpread = node.arguments.some(({ type }) => type === "SpreadElement");
    node.arguments.forEach((argument, index) => {
      if (isSpread) heap.store(origins.valueOf(argument));
      else flow.cellOf(own.node, `argument ${index}`).takeFrom(origins.valueOf(argument));
    });
    if (isSpread) flow.cellOf(own.node, "any argument").takeFrom(heap.stored);
    result.takeFrom(flow.cellOf(own.node, "result"));
    if (isNew) result.takeFrom(heap.field(own, "prototype"));
  });
  return result;
}

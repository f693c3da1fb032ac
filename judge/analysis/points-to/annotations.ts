import { lookUp } from "../scopes.ts";
import { type Node, isClass } from "../syntax.ts";
import type { PointsToContext } from "./context.ts";
import type { HeapObjects } from "./heap.ts";

const BUILT_IN_TYPE = /^(Readonly)?(Array|Map|Set|Date|RegExp|\w+\d+Array)$/;

/** What a type annotation promises. Undefined where it says nothing that helps. */
function typed(origins: PointsToContext, type: Node | null | undefined, at: Node): HeapObjects | undefined {
  if (type?.type === "TSTypeAnnotation" || type?.type === "TSTypeOperator")
    return typed(origins, type.typeAnnotation, at);
  if (type?.type === "TSUnionType") {
    const [only, other] = type.types.filter((own) => !/^TS(Null|Undefined)Keyword$/.test(own.type));
    return other ? undefined : typed(origins, only, at);
  }
  if (/^TS(ArrayType|TupleType|StringKeyword)$/.test(type?.type ?? ""))
    return origins.flow.cell(origins.heap.builtIn);
  if (type?.type !== "TSTypeReference" || type.typeName.type !== "Identifier") return undefined;
  const { name } = type.typeName;
  const binding = lookUp(name, origins.sites.get(at));
  if (!binding) return BUILT_IN_TYPE.test(name) ? origins.flow.cell(origins.heap.builtIn) : undefined;
  return isClass(binding.origin) ? origins.heap.instancesOf(origins.variable(name, at)) : undefined;
}

export function annotated(origins: PointsToContext, node: Node): HeapObjects | undefined {
  if (node.type === "TSParameterProperty") return annotated(origins, node.parameter);
  if (node.type === "AssignmentPattern") return annotated(origins, node.left);
  return "typeAnnotation" in node ? typed(origins, node.typeAnnotation, node) : undefined;
}

// A logic error is a fault in the exercise's own logic. Its text points and asks, and keeps the answer back.
import type { Span, Splice } from "../../analysis/splice.ts";
import { type Node, isFunction } from "../../analysis/syntax.ts";
import type { EditableFile } from "../editable-file.ts";
import { type TypeName, typeOf } from "../evidence.ts";
import type { Said } from "../finding.ts";
import type { Scene, Suspect } from "../suspect.ts";

export type GuidingQuestion = Pick<Suspect, "code" | "say">;

export function logicError(
  at: Pick<Span, "start">,
  splices: Splice | Splice[],
  cost: number,
  question: GuidingQuestion,
): Suspect {
  return { at, splices: [splices].flat(), cost, ...question };
}

/** The text of a question that quotes no case. */
export const withoutCase = ({ say }: GuidingQuestion): Said => say({ en: "", nl: "" });

export function typesOf(node: Node, { evidence }: Scene): TypeName[] {
  return [...new Set(evidence.valuesOf(node).map(typeOf))];
}

interface Variable {
  name: string;
  types: TypeName[];
}

const MAX_VARIABLES = 12;
const known = new WeakMap<object, TypeName[]>();

/** The variables that hold data at a place, with the fields of `this` that the code uses. The nearest come first. */
export function variablesAt(node: Node, scene: Scene): Variable[] {
  const { code, evidence } = scene;
  const isData = (name: string): boolean =>
    !code.nodes.some(
      (own) => /^(Function|Class)Declaration$/.test(own.type) && Reflect.get(own, "id")?.name === name,
    ) && !isFunction(code.bindingOf(name, node)?.origin);
  const named = code
    .namesAt(node)
    .filter(isData)
    .map((name): Variable => {
      const binding = code.bindingOf(name, node)!;
      if (!known.has(binding))
        known.set(binding, [...new Set(evidence.valuesOfVariable(name, node, code).map(typeOf))]);
      return { name, types: known.get(binding)! };
    });
  const owner = code.ancestorsOf(node).find(({ type }) => type === "ClassBody");
  const fields = new Map<string, TypeName[]>();
  for (const own of owner ? code.nodes : [])
    if (
      own.type === "MemberExpression" &&
      own.object.type === "ThisExpression" &&
      own.start > owner!.start &&
      own.end < owner!.end
    )
      fields.set(code.source(own), [...(fields.get(code.source(own)) ?? []), ...typesOf(own, scene)]);
  return [
    ...named,
    ...[...fields].filter(([, types]) => types.length > 0).map(([name, types]) => ({ name, types })),
  ]
    .filter(({ types }) => !types.includes("function"))
    .slice(0, MAX_VARIABLES);
}

/** Those that were never read may be of any type. */
export function variablesOfType(types: TypeName[], node: Node, scene: Scene): string[] {
  return variablesAt(node, scene)
    .filter((own) => own.types.length === 0 || own.types.some((type) => types.includes(type)))
    .map(({ name }) => name);
}

/** The numbers and texts that the student wrote. */
export function literalsOf<Type extends "number" | "string">(
  type: Type,
  { nodes }: EditableFile,
): (Type extends "number" ? number : string)[] {
  const values = nodes.flatMap((node) =>
    node.type === "Literal" && typeof node.value === type ? [node.value] : [],
  );
  return [...new Set(values)].slice(0, 10) as never;
}

/** A step that a constant lacks is as well taken where it is declared, and that is the place to show. */
export function distanceOf(node: Node, code: EditableFile): number {
  const origin = node.type === "Identifier" ? code.bindingOf(node.name, node)?.origin : undefined;
  return origin && origin.type !== "Literal" ? 0.5 : 0;
}

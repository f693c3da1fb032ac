import type { Outline } from "../value/names.ts";
import { type ClassNode, type Node, boundNames, keyName } from "./syntax.ts";

export function ownPrivateFields({ body }: ClassNode): string[] {
  const members = body.body.flatMap((member): Node[] =>
    member.type === "MethodDefinition" && member.kind === "constructor" ? member.value.params : [member],
  );
  return members
    .filter((member) => "accessibility" in member && (member.accessibility ?? "public") !== "public")
    .flatMap((member) =>
      member.type === "TSParameterProperty" ? boundNames(member) : (keyName(member) ?? []),
    );
}

/** Gives each class the private fields of those that it extends too. A class without any is left out. */
export function withInheritedFields(
  fieldsOf: Map<string, string[]>,
  superclasses: Map<string, string>,
): Outline["privateFields"] {
  const allFieldsOf = (name: string): string[] => {
    const lineage = new Set([name]);
    for (const own of lineage) lineage.add(superclasses.get(own) ?? own);
    return [...lineage].flatMap((own) => fieldsOf.get(own) ?? []);
  };
  return [...new Set([...fieldsOf.keys(), ...superclasses.keys()])]
    .map((name): [string, string[]] => [name, allFieldsOf(name)])
    .filter(([, fields]) => fields.length > 0);
}

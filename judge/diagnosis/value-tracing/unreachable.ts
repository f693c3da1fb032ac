import { type Node, isFunction, keyName } from "../../analysis/syntax.ts";
import { nearestName } from "../../value/names.ts";
import type { EditableFile } from "../editable-file.ts";
import type { Evidence } from "../evidence.ts";
import type { Finding } from "../finding.ts";
import type { Trace } from "../trace.ts";
import type { Observed } from "./observed.ts";

/** A name that does not exist, or does not exist yet. Each of these uses would throw if it ran. */
export function unreachableName({ ending }: Trace, { codes }: Evidence): Observed | undefined {
  const message = "thrown" in ending && ending.thrown.name === "ReferenceError" ? ending.thrown.message : "";
  const [, absent, early] =
    /^(?:(\S+) is not defined|Cannot access '(\S+)' before initialization)$/.exec(message) ?? [];
  const name = absent ?? early;
  for (const code of codes) {
    const isEarly = (node: Node): boolean => {
      const origin = code.bindingOf(name!, node)?.origin;
      return (
        origin !== undefined && node.start < origin.end && code.functionOf(node) === code.functionOf(origin)
      );
    };
    const use = code.nodes.find(
      (node) =>
        code.isReference(node) &&
        node.name === name &&
        Reflect.get(code.parentOf(node)!, "operator") !== "typeof" &&
        (absent ? code.isUndeclared(node) : isEarly(node)),
    );
    const place = use && code.placeOf(use);
    if (!place) continue;
    const said = absent
      ? {
          en: `There is no \`${name}\` at this place. Check its spelling, and where it is declared.`,
          nl: `\`${name}\` bestaat niet op deze plaats. Kijk de spelling na, en waar het gedeclareerd is.`,
        }
      : {
          en: `\`${name}\` is used here before its declaration has given it a value. Declare it first.`,
          nl: `\`${name}\` wordt hier gebruikt voor de declaratie het een waarde geeft. Declareer het eerst.`,
        };
    return { place, code: absent ? "unknown-name" : "used-too-early", said, isCertain: true };
  }
  return undefined;
}

function declaredName(node: Node, code: EditableFile): string | undefined {
  if (node.type === "MethodDefinition") return keyName(node);
  const isNamed =
    /^(Function|Class)Declaration$/.test(node.type) ||
    (node.type === "VariableDeclarator" && isFunction(node.init));
  return isNamed ? code.source(Reflect.get(node, "id")) : undefined;
}

/** A function that the cases call and do not find, though the student has written it. `asked` has all names in the cases. */
export function misnamed(input: string, asked: ReadonlySet<string>, code: EditableFile): Finding | undefined {
  const declared = new Map(code.nodes.map((node) => [declaredName(node, code), node]));
  const isUsed = (name: string): boolean =>
    code.nodes.filter((node) => node.type === "Identifier" && node.name === name).length > 1;
  const spare = [...declared.keys()].filter((name): name is string => name !== undefined && !asked.has(name));
  for (const [wanted] of input.matchAll(/[\p{L}_$][\p{L}\d_$]*(?=\()/gu)) {
    const own = declared.get(wanted);
    const inner =
      own && own.type !== "MethodDefinition" && code.functionOf(own) ? code.placeOf(own) : undefined;
    if (inner)
      return {
        place: inner,
        code: "nested-function",
        said: {
          en: `\`${wanted}\` stands inside another function, where the exercise cannot reach it. Look for a \`}\` that is missing above it.`,
          nl: `\`${wanted}\` staat in een andere functie, waar de oefening er niet bij kan. Zoek naar een \`}\` die erboven ontbreekt.`,
        },
      };
    // A helper that the code itself calls is no misspelling, unless only its capitals differ.
    const near = own
      ? undefined
      : nearestName(
          wanted,
          spare.filter((name) => !isUsed(name) || name.toLowerCase() === wanted.toLowerCase()),
          1 / 4,
        );
    const place = near && code.placeOf(declared.get(near)!);
    if (place)
      return {
        place,
        code: "misnamed-function",
        said: {
          en: `This is called \`${near}\`, but the exercise calls \`${wanted}\`. Every letter counts, and so do capitals.`,
          nl: `Dit heet \`${near}\`, maar de oefening roept \`${wanted}\` op. Elke letter telt, en hoofdletters ook.`,
        },
      };
  }
  return undefined;
}

import { type Node, isFunction, keyName } from "../../analysis/syntax.ts";
import { nearestName } from "../../value/names.ts";
import type { EditableFile } from "../editable-file.ts";
import type { Evidence } from "../evidence.ts";
import type { Finding } from "../finding.ts";
import { type Told, family, firstFound } from "../rule.ts";
import type { Trace } from "../trace.ts";
import { type Observed, traceRule } from "./observed.ts";

/** The first use of the name in a ReferenceError. Each use that `wouldThrow` is at fault, whether it ran or not. */
function failingUse(
  { ending }: Trace,
  { codes }: Evidence,
  message: RegExp,
  wouldThrow: (use: Node & { name: string }, code: EditableFile) => boolean,
  say: (name: string) => Told,
): Observed | undefined {
  const name =
    "thrown" in ending && ending.thrown.name === "ReferenceError" && message.exec(ending.thrown.message)?.[1];
  if (!name) return undefined;
  for (const code of codes) {
    const use = code.nodes.find(
      (node) =>
        code.isReference(node) &&
        node.name === name &&
        Reflect.get(code.parentOf(node)!, "operator") !== "typeof" &&
        wouldThrow(node, code),
    );
    const place = use && code.placeOf(use);
    if (place) return { place, ...say(name), isCertain: true };
  }
  return undefined;
}

function isEarly(use: Node & { name: string }, code: EditableFile): boolean {
  const origin = code.bindingOf(use.name, use)?.origin;
  return origin !== undefined && use.start < origin.end && code.functionOf(use) === code.functionOf(origin);
}

export const UNREACHABLE_NAMES = [
  traceRule({
    code: "unknown-name",
    title: { en: "A name that does not exist", nl: "Een naam die niet bestaat" },
    messages: {
      en: "There is no `$1` at this place. Check its spelling, and where it is declared.",
      nl: "`$1` bestaat niet op deze plaats. Kijk de spelling na, en waar het gedeclareerd is.",
    },
    find: (say, trace, evidence) =>
      failingUse(trace, evidence, /^(\S+) is not defined$/, (use, code) => code.isUndeclared(use), say),
  }),
  traceRule({
    code: "used-too-early",
    title: {
      en: "A variable used before its declaration",
      nl: "Een variabele gebruikt voor haar declaratie",
    },
    messages: {
      en: "`$1` is used here before its declaration has given it a value. Declare it first.",
      nl: "`$1` wordt hier gebruikt voor de declaratie het een waarde geeft. Declareer het eerst.",
    },
    find: (say, trace, evidence) =>
      failingUse(trace, evidence, /^Cannot access '(\S+)' before initialization$/, isEarly, say),
  }),
];

function declaredName(node: Node, code: EditableFile): string | undefined {
  if (node.type === "MethodDefinition") return keyName(node);
  const isNamed =
    /^(Function|Class)Declaration$/.test(node.type) ||
    (node.type === "VariableDeclarator" && isFunction(node.init));
  return isNamed ? code.source(Reflect.get(node, "id")) : undefined;
}

/** Its finder gets a name that a case calls, the functions that the student wrote, and all names in the cases. */
const absenceRule = family<
  [wanted: string, declared: Map<string | undefined, Node>, code: EditableFile, asked: ReadonlySet<string>],
  Finding | undefined
>();

export const UNREACHABLE_FUNCTIONS = [
  absenceRule({
    code: "nested-function",
    title: { en: "A function hidden inside another", nl: "Een functie verborgen in een andere" },
    messages: {
      en: "`$1` stands inside another function, where the exercise cannot reach it. Move it out, or look for a `}` that belongs above it.",
      nl: "`$1` staat in een andere functie, waar de oefening er niet bij kan. Zet ze erbuiten, of zoek naar een `}` die erboven hoort.",
    },
    find(say, wanted, declared, code) {
      const own = declared.get(wanted);
      const place = own && own.type !== "MethodDefinition" && code.functionOf(own) && code.placeOf(own);
      return place ? { place, ...say(wanted) } : undefined;
    },
  }),
  absenceRule({
    code: "misnamed-function",
    title: {
      en: "A function with another name than was asked",
      nl: "Een functie met een andere naam dan gevraagd",
    },
    messages: {
      en: "This is called `$1`, but the exercise calls `$2`. Every letter counts, and so do capitals.",
      nl: "Dit heet `$1`, maar de oefening roept `$2` op. Elke letter telt, en hoofdletters ook.",
    },
    find(say, wanted, declared, code, asked) {
      if (declared.has(wanted)) return undefined;
      const isUsed = (name: string): boolean =>
        code.nodes.filter((node) => node.type === "Identifier" && node.name === name).length > 1;
      const spare = [...declared.keys()]
        .filter((name): name is string => name !== undefined && !asked.has(name))
        // A helper that the code itself calls is no misspelling, unless only its capitals differ.
        .filter((name) => !isUsed(name) || name.toLowerCase() === wanted.toLowerCase());
      const near = nearestName(wanted, spare, 1 / 4);
      const place = near && code.placeOf(declared.get(near)!);
      return place ? { place, ...say(near, wanted) } : undefined;
    },
  }),
];

/** A function that the cases call and do not find, though the student has written it. `asked` has all names in the cases. */
export function misnamed(input: string, asked: ReadonlySet<string>, code: EditableFile): Finding | undefined {
  const declared = new Map(code.nodes.map((node) => [declaredName(node, code), node]));
  for (const [wanted] of input.matchAll(/[\p{L}_$][\p{L}\d_$]*(?=\()/gu)) {
    const found = firstFound(UNREACHABLE_FUNCTIONS, wanted, declared, code, asked);
    if (found) return found;
  }
  return undefined;
}

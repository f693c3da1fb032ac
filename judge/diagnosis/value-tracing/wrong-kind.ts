// A value that is used as something that it never is: a number that is looped over, a method that does not exist.
import { keyName } from "../../analysis/syntax.ts";
import { type Evidence, quoteValue, typeOf } from "../evidence.ts";
import type { Told } from "../rule.ts";
import type { Seen, Trace } from "../trace.ts";
import { type Observed, traceRule } from "./observed.ts";

/** The arguments of a call are worked out between its owner and the crash. */
const RECENT = 12;

/** The last value before a crash that `explain` has words for. */
function beforeCrash(
  { ending, events }: Trace,
  evidence: Evidence,
  explain: (seen: Seen, message: string) => Told | undefined,
): Observed | undefined {
  if (!("thrown" in ending)) return undefined;
  for (const seen of events.slice(-RECENT).reverse()) {
    // If it is of another kind at times, then the line is right for some inputs.
    if (evidence.valuesOf(seen.node).some((own) => typeOf(own) !== typeOf(seen.value))) continue;
    const [told, place] = [explain(seen, ending.thrown.message), seen.code.placeOf(seen.node)];
    if (told && place) return { place, ...told };
  }
  return undefined;
}

export const WRONG_KINDS = [
  traceRule({
    code: "number-as-list",
    title: { en: "A number used as a list", nl: "Een getal gebruikt als lijst" },
    messages: {
      en: "`$1` goes through the items of a list, but $2 is the number $3 here.",
      nl: "`$1` overloopt de elementen van een lijst, maar $2 is hier het getal $3.",
    },
    find: (say, trace, evidence) =>
      beforeCrash(trace, evidence, (seen, message) => {
        const { node, code, value } = seen;
        const parent = code.parentOf(node)!;
        const use =
          parent.type === "SpreadElement"
            ? "..."
            : parent.type === "ForOfStatement" && parent.right === node && "for…of";
        return use && typeOf(value) === "number" && seen === trace.events.at(-1) && /iterable/.test(message)
          ? say(use, code.quote(node), quoteValue(value))
          : undefined;
      }),
  }),
  traceRule({
    code: "no-such-method",
    title: { en: "A method that arrays do not have", nl: "Een methode die arrays niet hebben" },
    messages: {
      en: "$1 is an array, and an array has no method `$2`. Look up which method does what you need.",
      nl: "$1 is een array, en een array heeft geen methode `$2`. Zoek op welke methode doet wat je nodig hebt.",
    },
    find: (say, trace, evidence) =>
      beforeCrash(trace, evidence, ({ node, code, value }, message) => {
        const parent = code.parentOf(node)!;
        const name = parent.type === "MemberExpression" && !parent.computed ? keyName(parent) : undefined;
        const isMissing = name && message.endsWith(`.${name} is not a function`);
        return isMissing &&
          typeOf(value) === "array" &&
          !(name in Array.prototype) &&
          !(name in String.prototype)
          ? say(code.quote(node), name)
          : undefined;
      }),
  }),
];

// A value that is used as something that it never is: a number that is looped over, a method that does not exist.
import { keyName } from "../../analysis/syntax.ts";
import { type Evidence, quoteValue, typeOf } from "../evidence.ts";
import type { Trace } from "../trace.ts";
import type { Observed } from "./observed.ts";

/** The arguments of a call are worked out between its owner and the crash. */
const RECENT = 12;

export function wrongKind({ ending, events }: Trace, evidence: Evidence): Observed | undefined {
  if (!("thrown" in ending)) return undefined;
  const { message } = ending.thrown;
  for (const seen of events.slice(-RECENT).reverse()) {
    const { node, code, value } = seen;
    const [parent, place] = [code.parentOf(node)!, code.placeOf(node)];
    const type = typeOf(value);
    // If it is of another kind at times, then the line is right for some inputs.
    if (!place || evidence.valuesOf(node).some((own) => typeOf(own) !== type)) continue;
    const what = code.quote(node);
    const isListed =
      parent.type === "SpreadElement" || (parent.type === "ForOfStatement" && parent.right === node);
    if (isListed && type === "number" && seen === events.at(-1) && /iterable/.test(message)) {
      const use = parent.type === "SpreadElement" ? "`...`" : "`for…of`";
      return {
        place,
        code: "number-as-list",
        said: {
          en: `${use} goes through the items of a list, but ${what} is the number ${quoteValue(value)} here.`,
          nl: `${use} overloopt de elementen van een lijst, maar ${what} is hier het getal ${quoteValue(value)}.`,
        },
      };
    }
    const name = parent.type === "MemberExpression" && !parent.computed ? keyName(parent) : undefined;
    const isMissing = name && message.endsWith(`.${name} is not a function`);
    if (isMissing && type === "array" && !(name in Array.prototype) && !(name in String.prototype))
      return {
        place,
        code: "no-such-method",
        said: {
          en: `${what} is an array, and an array has no method \`${name}\`. Look up which method does what you need.`,
          nl: `${what} is een array, en een array heeft geen methode \`${name}\`. Zoek op welke methode doet wat je nodig hebt.`,
        },
      };
  }
  return undefined;
}

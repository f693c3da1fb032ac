// Errors in code that the parser could read to the end. Its word is enough for these.
import type { OxcError } from "oxc-parser";
import { positionsIn } from "../../files/positions.ts";
import { OUT_OF_PLACE, type ParserWording } from "../../messages/syntax.ts";
import type { Said } from "../finding.ts";
import { type Told, family, firstFound } from "../rule.ts";

/** Its finder gets the parser's message, the places that this points at in rising order, and the file's text. */
const misplacedRule = family<[message: string, offsets: number[], text: string], Told | undefined>();

const sentence = (plain: string): string => plain.replace(/^\p{L}/u, (letter) => letter.toUpperCase());

/** The messages and the finder of a rule for which the annotation says all that there is to say. */
function asAnnotated([pattern, en, nl]: ParserWording): {
  messages: Said;
  find: (say: (...groups: string[]) => Told, message: string) => Told | undefined;
} {
  return {
    messages: { en: sentence(en), nl: sentence(nl) },
    find(say, message) {
      const groups = pattern.exec(message);
      return groups ? say(...groups.slice(1)) : undefined;
    },
  };
}

export const MISPLACED = [
  misplacedRule({
    code: "declared-twice",
    title: { en: "A name that is declared twice", nl: "Een naam die twee keer gedeclareerd is" },
    messages: {
      parameter: {
        en: "`$1` is already a parameter of this function. To give it a new value, leave out `$2`. For a new variable, choose another name.",
        nl: "`$1` is al een parameter van deze functie. Wil je er een nieuwe waarde aan geven, laat dan `$2` weg. Kies voor een nieuwe variabele een andere naam.",
      },
      variable: {
        en: "`$1` was already declared on line $3. To give it a new value, leave out `$2`. For a new variable, choose another name.",
        nl: "`$1` is al gedeclareerd op regel $3. Wil je er een nieuwe waarde aan geven, laat dan `$2` weg. Kies voor een nieuwe variabele een andere naam.",
      },
      other: {
        en: "`$1` was already declared on line $2. Remove one of the two, or choose another name.",
        nl: "`$1` is al gedeclareerd op regel $2. Haal een van de twee weg, of kies een andere naam.",
      },
    },
    find(say, message, [first = 0, second = 0], text) {
      const name = /^Identifier `(.+)` has already been declared/.exec(message)?.[1];
      if (!name) return undefined;
      const { line } = positionsIn(text)(first);
      const lead = (offset: number): string => text.slice(text.lastIndexOf("\n", offset) + 1, offset);
      const word = /\b(let|const|var) +$/.exec(lead(second))?.[1];
      const isParameter = /\((?! *(let|const|var)\b)[^)]*$/.test(lead(first));
      if (word && isParameter) return say.parameter(name, word);
      return word && /\b(let|var) +$/.test(lead(first))
        ? say.variable(name, word, line)
        : say.other(name, line);
    },
  }),
  misplacedRule({
    code: "const-without-value",
    title: { en: "A constant without a value", nl: "Een constante zonder waarde" },
    messages: {
      en: "A `const` must get its value at once. If `$1` gets one later, declare it with `let`.",
      nl: "Een `const` moet meteen een waarde krijgen. Krijgt `$1` die pas later, gebruik dan `let`.",
    },
    find: (say, message, [offset], text) =>
      message.startsWith("Missing initializer in const")
        ? say(/^[\p{L}\p{N}_$]*/u.exec(text.slice(offset))![0])
        : undefined,
  }),
  misplacedRule({
    code: "await-outside-async",
    title: { en: "An await outside an async function", nl: "Een await buiten een async functie" },
    ...asAnnotated(OUT_OF_PLACE.awaitOutsideAsync),
  }),
  misplacedRule({
    code: "return-outside-function",
    title: { en: "A return outside a function", nl: "Een return buiten een functie" },
    ...asAnnotated(OUT_OF_PLACE.returnOutsideFunction),
  }),
  misplacedRule({
    code: "jump-outside-loop",
    title: { en: "A break or continue outside a loop", nl: "Een break of continue buiten een lus" },
    ...asAnnotated(OUT_OF_PLACE.jumpOutsideLoop),
  }),
  misplacedRule({
    code: "try-without-catch",
    title: { en: "A try without a catch", nl: "Een try zonder catch" },
    ...asAnnotated(OUT_OF_PLACE.tryWithoutCatch),
  }),
  misplacedRule({
    code: "second-constructor",
    title: { en: "A second constructor", nl: "Een tweede constructor" },
    ...asAnnotated(OUT_OF_PLACE.secondConstructor),
  }),
  misplacedRule({
    code: "not-at-top-level",
    title: { en: "An import or export inside a block", nl: "Een import of export in een blok" },
    ...asAnnotated(OUT_OF_PLACE.notAtTopLevel),
  }),
  misplacedRule({
    code: "declaration-without-block",
    title: {
      en: "A declaration under an if or a loop without braces",
      nl: "Een declaratie onder een if of een lus zonder accolades",
    },
    ...asAnnotated(OUT_OF_PLACE.declarationWithoutBlock),
  }),
];

export function misplacedBy({ message, labels }: OxcError, text: string): Told | undefined {
  const offsets = labels.map(({ start }) => start).sort((a, b) => a - b);
  return firstFound(MISPLACED, message, offsets, text);
}

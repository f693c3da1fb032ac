import { editDistance } from "../../value/names.ts";
import { type Broken, type SyntaxSuspect, replace } from "./source.ts";

const KEYWORDS =
  "function return const let var if else while for switch case default class new throw try catch export import async await interface extends typeof of do".split(
    " ",
  );

export function* spellingSuspects({ near, code }: Broken): Generator<SyntaxSuspect> {
  for (const line of near) {
    for (const { 0: word, index } of line.code.matchAll(/(?<![.\w])[a-zA-Z]{2,}\b/g)) {
      if (KEYWORDS.includes(word)) continue;
      // A name that the student declared is no logic error.
      if (new RegExp(String.raw`\b(let|const|var|function|class) +${word}\b|[(,] *${word} *[,):]`).test(code))
        continue;
      const lower = word.toLowerCase();
      const isCapital = KEYWORDS.includes(lower);
      const meant = isCapital
        ? [lower]
        : KEYWORDS.filter(
            (keyword) => keyword.length > 2 && word.length > 2 && editDistance(lower, keyword) === 1,
          );
      for (const keyword of meant)
        yield {
          at: line.start + index,
          edits: [replace(line.start + index, word.length, keyword)],
          code: "misspelt-keyword",
          said: isCapital
            ? {
                en: `Capitals matter in JavaScript: write \`${keyword}\`, not \`${word}\`.`,
                nl: `Hoofdletters maken in JavaScript een verschil: schrijf \`${keyword}\`, niet \`${word}\`.`,
              }
            : {
                en: `JavaScript does not know the word \`${word}\`. Did you mean \`${keyword}\`?`,
                nl: `JavaScript kent het woord \`${word}\` niet. Bedoelde je \`${keyword}\`?`,
              },
        };
    }
  }
}

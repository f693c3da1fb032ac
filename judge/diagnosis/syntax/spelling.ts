import { editDistance } from "../../value/names.ts";
import { replace, syntaxRule } from "./source.ts";

const KEYWORDS =
  "function return const let var if else while for switch case default class new throw try catch export import async await interface extends typeof of do".split(
    " ",
  );

export const misspeltKeyword = syntaxRule({
  code: "misspelt-keyword",
  title: { en: "A misspelt keyword", nl: "Een verkeerd gespeld sleutelwoord" },
  messages: {
    capitals: {
      en: "Capitals matter in JavaScript: write `$2`, not `$1`.",
      nl: "Hoofdletters maken in JavaScript een verschil: schrijf `$2`, niet `$1`.",
    },
    letters: {
      en: "JavaScript does not know the word `$1`. Did you mean `$2`?",
      nl: "JavaScript kent het woord `$1` niet. Bedoelde je `$2`?",
    },
  },
  *find(say, { near, code }) {
    for (const line of near) {
      for (const { 0: word, index } of line.code.matchAll(/(?<![.\w])[a-zA-Z]{2,}\b/g)) {
        if (KEYWORDS.includes(word)) continue;
        // A name that the student declared is no misspelling.
        if (
          new RegExp(String.raw`\b(let|const|var|function|class) +${word}\b|[(,] *${word} *[,):]`).test(code)
        )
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
            ...(isCapital ? say.capitals : say.letters)(word, keyword),
          };
      }
    }
  },
});

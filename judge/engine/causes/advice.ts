// What the search found, as the report holds it.
import type { FoundClue, Finding } from "../../diagnosis/finding.ts";
import type { Language } from "../../messages/catalogue.ts";
import type { Advice } from "../../report/report.ts";
import { fileOfModule } from "../../value/environment.ts";
import { excerpt } from "../../value/show.ts";
import type { Exercise } from "../exercise/exercise.ts";

const MAX_CAUSES = 5;
const MAX_CLUES = 4;
const MAX_TEXT = 1000;

export function adviceOf(
  found: (Finding | FoundClue)[],
  language: Language,
  diagnosis: Exercise["plan"]["config"]["diagnosis"],
): Advice {
  const causes = found
    .filter((own) => own.place !== undefined)
    .slice(0, MAX_CAUSES)
    .map(({ place: { file, line, column }, code, said, fix }) => ({
      file: fileOfModule(file),
      line,
      column,
      code,
      text: excerpt(
        diagnosis === "fix" && fix ? `${said[language]} ${fix[language]}` : said[language],
        MAX_TEXT,
      ),
    }));
  const clues = found
    .filter((own) => own.place === undefined)
    .slice(0, MAX_CLUES)
    .map(({ code, said }) => ({ code, text: excerpt(said[language], MAX_TEXT) }));
  return { ...(causes.length > 0 && { causes }), ...(clues.length > 0 && { clues }) };
}

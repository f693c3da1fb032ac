// What the search found, as the report holds it.
import type { SourceFile } from "../../analysis/source-file.ts";
import type { FoundClue, Finding } from "../../diagnosis/finding.ts";
import type { Language } from "../../messages/catalogue.ts";
import type { Case, Plan } from "../../plan/plan.ts";
import type { Advice } from "../../report/report.ts";
import type { Cause, Report } from "../../report/schema.ts";
import { fileOfModule } from "../../value/environment.ts";
import { excerpt } from "../../value/show.ts";
import { askedFunctionAt } from "./asked-function.ts";

const MAX_CAUSES = 5;
const MAX_CLUES = 4;
const MAX_MENDED = 40;
const MAX_TEXT = 1000;

/** Where these cases stand in the report. One that a generator drew for the search stands nowhere. */
function placesOf(cases: Case[], plan: Plan): NonNullable<Cause["mends"]> {
  const wanted = new Set(cases.map((own) => own.standsFor ?? own));
  return plan.tabs.flatMap(({ contexts }, tab) =>
    contexts
      .flatMap((context) => context.cases)
      .flatMap((own, index) => (wanted.has(own) ? [{ tab, case: index }] : [])),
  );
}

export function adviceOf(
  found: (Finding | FoundClue)[],
  language: Language,
  plan: Plan,
  files: SourceFile[],
  report: Report,
): Advice {
  const causes = found
    .filter((own) => own.place !== undefined)
    .slice(0, MAX_CAUSES)
    .map(({ place: { file, line, column }, code, said, fix, mends = [], repair }): Cause => {
      const place = { file: fileOfModule(file), line, column };
      const showsFix = plan.config.diagnosis === "fix" && fix;
      const [name, mended] = [askedFunctionAt(place, files, report), placesOf(mends, plan)];
      return {
        ...place,
        code,
        text: excerpt(showsFix ? `${said[language]} ${fix[language]}` : said[language], MAX_TEXT),
        ...(name && { function: name }),
        ...(mended.length > 0 && { mends: mended.slice(0, MAX_MENDED) }),
        ...(repair && { repair }),
      };
    });
  const clues = found
    .filter((own) => own.place === undefined)
    .slice(0, MAX_CLUES)
    .map(({ code, said }) => ({ code, text: excerpt(said[language], MAX_TEXT) }));
  return { ...(causes.length > 0 && { causes }), ...(clues.length > 0 && { clues }) };
}

// Which of a hand-in's files holds the answers.
import type { SourceFile } from "../../analysis/source-file.ts";
import { firstOfEach } from "../../collections.ts";
import { isNamedAnswers } from "../../hand-in/enclosures.ts";
import { isNamedAfter } from "../../hand-in/roles.ts";
import type { QuestionForm } from "../../plan/questions.ts";
import { readAnswers } from "./answers.ts";

export function idsAnsweredIn({ text = "" }: SourceFile, forms: QuestionForm[]): string[] {
  return [...readAnswers(forms, text, "en").answers.keys()];
}

/** The one with the answers. Several are a tie, which is never guessed at. An untouched starter takes no part. */
export function chooseSheets(sheets: SourceFile[], forms: QuestionForm[], exercise: string): SourceFile[] {
  const filled = sheets.filter((sheet) => idsAnsweredIn(sheet, forms).length > 0);
  const named = (among: SourceFile[]): SourceFile[] => among.filter(({ name }) => isNamedAnswers(name));
  if (filled.length === 0) return sheets.length === 1 ? sheets : named(sheets).slice(0, 1);
  const own = filled.filter(({ name }) => name.split("/").some((part) => isNamedAfter(part, exercise)));
  const best = [named(own), own, named(filled), filled].find(({ length }) => length > 0)!;
  return firstOfEach(best, ({ text }) => text);
}

import { type Language, MESSAGES, type Messages } from "../../messages/catalogue.ts";
import { Headings, type Placement } from "../../report/html/headings.ts";
import { OVERVIEW_WORDS, type OverviewWords } from "./words.ts";

/** What the parts of one overview share. */
export interface OverviewContext {
  language: Language;
  words: OverviewWords;
  /** The words of a student's page, for the parts that the two have in common. */
  messages: Messages;
  outline: Headings;
}

export function overviewContext(language: Language, placement: Placement): OverviewContext {
  return {
    language,
    words: OVERVIEW_WORDS[language],
    messages: MESSAGES[language],
    outline: new Headings(placement),
  };
}

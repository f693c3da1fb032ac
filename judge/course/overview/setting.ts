import { type Language, MESSAGES, type Messages } from "../../messages/catalogue.ts";
import { Outline, type Placement } from "../../report/html/outline.ts";
import { OVERVIEW_WORDS, type OverviewWords } from "./words.ts";

/** What the parts of one overview share. */
export interface Setting {
  language: Language;
  words: OverviewWords;
  /** The words of a student's page, for the parts that the two have in common. */
  messages: Messages;
  outline: Outline;
}

export function settingOf(language: Language, placement: Placement): Setting {
  return {
    language,
    words: OVERVIEW_WORDS[language],
    messages: MESSAGES[language],
    outline: new Outline(placement),
  };
}

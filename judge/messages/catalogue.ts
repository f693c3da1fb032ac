import { en } from "./en.ts";
import { LANGUAGES, type Language } from "./language.ts";
import { nl } from "./nl.ts";
import { QUESTION_WORDS, type QuestionWords } from "./questions.ts";
import { RULE_MESSAGES, type RuleMessages } from "./rules.ts";
import { SUITE_MESSAGES } from "./suites.ts";
import { SYNTAX_MESSAGES } from "./syntax.ts";
import { TYPE_MESSAGES } from "./types.ts";
import { WEB_MESSAGES } from "./web.ts";

export { LANGUAGES, type Language };

export type Messages = typeof en & {
  questions: QuestionWords;
  rules: RuleMessages;
  suites: typeof SUITE_MESSAGES.en;
  syntaxError: typeof SYNTAX_MESSAGES.en;
  typeError: typeof TYPE_MESSAGES.en;
  web: typeof WEB_MESSAGES.en;
};

export const MESSAGES: Record<Language, Messages> = {
  en: {
    ...en,
    questions: QUESTION_WORDS.en,
    rules: RULE_MESSAGES.en,
    suites: SUITE_MESSAGES.en,
    syntaxError: SYNTAX_MESSAGES.en,
    typeError: TYPE_MESSAGES.en,
    web: WEB_MESSAGES.en,
  },
  nl: {
    ...nl,
    questions: QUESTION_WORDS.nl,
    rules: RULE_MESSAGES.nl,
    suites: SUITE_MESSAGES.nl,
    syntaxError: SYNTAX_MESSAGES.nl,
    typeError: TYPE_MESSAGES.nl,
    web: WEB_MESSAGES.nl,
  },
};

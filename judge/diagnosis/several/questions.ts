// What the search for several faults asks, where no logic error has a question for it. Each is made of the
// student's own code and a visible case, so that it says nothing of a borrowed statement.
import type { Said } from "../finding.ts";
import type { GuidingQuestion } from "../logic-errors/logic-error.ts";
import { type CauseRule, type RuleWording, type Say, filledIn, sayFor } from "../rule.ts";

export const OF_SEVERAL_FAULTS: CauseRule[] = [];

/** `$0` in a message is a case that the edit repairs. */
function question<const Wording extends RuleWording>(
  rule: CauseRule<Wording>,
): Say<Wording, GuidingQuestion> {
  OF_SEVERAL_FAULTS.push(rule);
  return sayFor(rule.messages, (message, fillings): GuidingQuestion => ({
    code: rule.code,
    say: (example) => filledIn(message, fillings, example),
  }));
}

export const comparesWhole = question({
  code: "compares-whole",
  title: { en: "Arrays or objects compared as a whole", nl: "Arrays of objecten als geheel vergeleken" },
  messages: {
    en: "$1 compares the whole of $2, which has several parts. Which part should decide? Try it by hand for $0.",
    nl: "$1 vergelijkt $2 als geheel, terwijl dat uit meerdere delen bestaat. Welk deel moet beslissen? Probeer het met de hand voor $0.",
  },
});

export const onlyOneRound = question({
  code: "one-round",
  title: {
    en: "A loop that never gets to a second round",
    nl: "Een lus die nooit aan een tweede ronde komt",
  },
  messages: {
    en: "This loop never gets to a second round, since every way through it comes to a `return` or a `break`. Does $1 belong inside the loop? Try it by hand for $0.",
    nl: "Deze lus komt nooit aan een tweede ronde, want elke weg erdoor komt bij een `return` of een `break`. Hoort $1 in de lus? Probeer het met de hand voor $0.",
  },
});

export const unusedHelper = question({
  code: "unused-helper",
  title: { en: "A helper that is never called", nl: "Een hulpfunctie die nooit aangeroepen wordt" },
  messages: {
    en: "Nothing outside $1 calls it, so its code never runs. Where should it be called, and what should happen with its answer?",
    nl: "Niets buiten $1 roept die functie aan, dus wordt de code erin nooit uitgevoerd. Waar moet je ze aanroepen, en wat moet er met het antwoord gebeuren?",
  },
});

export const missingStep = question({
  code: "missing-statement",
  title: { en: "A statement that is missing", nl: "Een opdracht die ontbreekt" },
  messages: {
    before: {
      en: "A step seems to be missing before $1. What else has to happen at that point? Try it by hand for $0.",
      nl: "Er lijkt een stap te ontbreken vóór $1. Wat moet er op dat punt nog gebeuren? Probeer het met de hand voor $0.",
    },
    after: {
      en: "A step seems to be missing after $1. What else has to happen at that point? Try it by hand for $0.",
      nl: "Er lijkt een stap te ontbreken na $1. Wat moet er op dat punt nog gebeuren? Probeer het met de hand voor $0.",
    },
  },
});

export const missingCase = question({
  code: "missing-case",
  title: { en: "A case that is not handled", nl: "Een geval dat niet behandeld wordt" },
  messages: {
    before: {
      en: "A check seems to be missing before $1. Which case needs something else at that point? Try it by hand for $0.",
      nl: "Er lijkt een controle te ontbreken vóór $1. Welk geval vraagt op dat punt iets anders? Probeer het met de hand voor $0.",
    },
    after: {
      en: "A check seems to be missing after $1. Which case needs something else at that point? Try it by hand for $0.",
      nl: "Er lijkt een controle te ontbreken na $1. Welk geval vraagt op dat punt iets anders? Probeer het met de hand voor $0.",
    },
  },
});

export const NOT_THE_ONLY_FAULT: Said = {
  en: "This may not be the only fault.",
  nl: "Dit is misschien niet de enige fout.",
};

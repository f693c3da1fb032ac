// What the search for several faults asks, where no logic error has a question for it. Each is made of the
// student's own code and a visible case, so that it says nothing of a borrowed statement.
import type { Said } from "../finding.ts";
import type { Suspect } from "../suspect.ts";

export type AskedOfEdit = Pick<Suspect, "code" | "say">;

function asking(code: string, { en, nl }: Said): AskedOfEdit {
  return {
    code,
    say: (example) => ({
      en: `${en} Try it by hand for ${example.en}.`,
      nl: `${nl} Probeer het met de hand voor ${example.nl}.`,
    }),
  };
}

export const comparesWhole = (comparison: string, side: string): AskedOfEdit =>
  asking("compares-whole", {
    en: `${comparison} compares the whole of ${side}, which has several parts. Which part should decide?`,
    nl: `${comparison} vergelijkt ${side} als geheel, terwijl dat uit meerdere delen bestaat. Welk deel moet beslissen?`,
  });

export const onlyOneRound = (exit: string): AskedOfEdit =>
  asking("one-round", {
    en: `This loop never gets to a second round, since every way through it comes to a \`return\` or a \`break\`. Does ${exit} belong inside the loop?`,
    nl: `Deze lus komt nooit aan een tweede ronde, want elke weg erdoor komt bij een \`return\` of een \`break\`. Hoort ${exit} in de lus?`,
  });

export const unusedHelper = (name: string): AskedOfEdit => ({
  code: "unused-helper",
  say: () => ({
    en: `Nothing outside ${name} calls it, so its code never runs. Where should it be called, and what should happen with its answer?`,
    nl: `Niets buiten ${name} roept die functie aan, dus wordt de code erin nooit uitgevoerd. Waar moet je ze aanroepen, en wat moet er met het antwoord gebeuren?`,
  }),
});

export const missingStep = (side: "before" | "after", statement: string): AskedOfEdit =>
  asking("missing-statement", {
    en: `A step seems to be missing ${side} ${statement}. What else has to happen at that point?`,
    nl: `Er lijkt een stap te ontbreken ${side === "before" ? "vóór" : "na"} ${statement}. Wat moet er op dat punt nog gebeuren?`,
  });

export const missingCase = (side: "before" | "after", statement: string): AskedOfEdit =>
  asking("missing-case", {
    en: `A check seems to be missing ${side} ${statement}. Which case needs something else at that point?`,
    nl: `Er lijkt een controle te ontbreken ${side === "before" ? "vóór" : "na"} ${statement}. Welk geval vraagt op dat punt iets anders?`,
  });

export const NOT_THE_ONLY_FAULT: Said = {
  en: "This may not be the only fault.",
  nl: "Dit is misschien niet de enige fout.",
};

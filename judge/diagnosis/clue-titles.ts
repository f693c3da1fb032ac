// The clues of `clues/`, for the manual's list and for the test that asks examples of each.
import type { CauseRule } from "./rule.ts";

export const CLUES: Pick<CauseRule, "code" | "title">[] = [
  {
    code: "still-starter",
    title: {
      en: "A function that is still as in the starter",
      nl: "Een functie die nog is zoals in de startcode",
    },
  },
  {
    code: "unwritten",
    title: { en: "A function that does nothing yet", nl: "Een functie die nog niets doet" },
  },
  {
    code: "never-called",
    title: { en: "A helper that is never called", nl: "Een hulpfunctie die nooit opgeroepen wordt" },
  },
  {
    code: "first-round",
    title: {
      en: "A loop that always stops in its first round",
      nl: "Een lus die altijd in de eerste ronde stopt",
    },
  },
  {
    code: "same-answer",
    title: { en: "The same answer for every input", nl: "Hetzelfde antwoord voor elke invoer" },
  },
  {
    code: "fails-when",
    title: { en: "A kind of input that always fails", nl: "Een soort invoer die altijd faalt" },
  },
  {
    code: "fails-only-when",
    title: { en: "Only one kind of input fails", nl: "Maar één soort invoer faalt" },
  },
  {
    code: "no-return",
    title: { en: "A call that ends without a return", nl: "Een oproep die eindigt zonder return" },
  },
  {
    code: "smallest-failure",
    title: { en: "The smallest call that fails", nl: "De kleinste oproep die faalt" },
  },
];

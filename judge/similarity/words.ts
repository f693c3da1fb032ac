import type { Language } from "../messages/catalogue.ts";
import { count } from "../messages/count.ts";

const en = {
  caution:
    "A match is a reason to look, and no proof. Honest students can write the same code, and a copy that was rewritten goes unnoticed. Read both, and talk to the students. No mark was changed.",
  method:
    "Names, comments, layout, types and the order of functions are ignored. Code from the starter does not count, nor does code that much of the class has. Short code scores low.",
  noExercises: "There are no submissions to compare.",
  tooFew: "It takes at least two submissions to compare.",
  found: (submissions: number, pairs: number, threshold: string) =>
    `Among ${submissions} submissions, ${pairs === 0 ? "no pair scores" : count(pairs, "pair scores", "pairs score")} ${threshold} or more.`,
  listed: (pairs: number) =>
    `The table has ${pairs} of them, with the closest match of every student who has one.`,
  shown: (pairs: number) =>
    `To keep the page small, it shows ${count(pairs, "pair", "pairs")} side by side. Each group of students with similar code gets its turn.`,
  short: (students: number) =>
    `${count(students, "submission has", "submissions have")} too little distinctive code to tell a copy from chance.`,
  common: (students: number) =>
    `${count(students, "submission consists", "submissions consist")} mostly of code that much of the class has, which counts for little. If you did not hand out that code, and it is not the obvious answer, have a look:`,
  cut: "Too long or too tangled to read whole, so compared only in part:",
  pairs: "Pairs",
  pairCount: (pairs: number) => count(pairs, "pair", "pairs"),
  first: "Student",
  second: "Other student",
  similarity: "Similarity",
  follow: "Follow a percentage to see the code side by side.",
  pair: (first: string, second: string) => `${first} and ${second}`,
  legend: {
    shared: "Shared code",
    partner: "has the same number on both sides. Follow the number to get to the other side.",
    ignored: "Grey, slanted code",
    why: "does not count: it is like the starter, or much of the class has it.",
  },
  toPartner: (stretch: number, name: string) => `Stretch ${stretch}: go to it in the code of ${name}`,
  leftOut: (lines: number) => `${lines} lines without a match are left out`,
  back: "Back to the table",
};

export type SimilarityWords = typeof en;

const nl: SimilarityWords = {
  caution:
    "Een overeenkomst is een reden om te kijken, en geen bewijs. Eerlijke studenten kunnen dezelfde code schrijven, en een herschreven kopie blijft onopgemerkt. Lees beide oplossingen en praat met de studenten. Er is geen enkele score gewijzigd.",
  method:
    "Namen, commentaar, opmaak, types en de volgorde van functies worden genegeerd. De startcode telt niet mee, en code die een groot deel van de klas heeft evenmin. Korte code scoort laag.",
  noExercises: "Er zijn geen inzendingen om te vergelijken.",
  tooFew: "Om te vergelijken zijn minstens twee inzendingen nodig.",
  found: (submissions, pairs, threshold) =>
    `Bij ${submissions} inzendingen ${pairs === 0 ? "scoort geen enkel paar" : pairs === 1 ? "scoort 1 paar" : `scoren ${pairs} paren`} ${threshold} of meer.`,
  listed: (pairs) => `De tabel toont er ${pairs}, met van elke betrokken student de sterkste overeenkomst.`,
  shown: (pairs) =>
    `Om de pagina klein te houden, ${pairs === 1 ? "staat 1 paar" : `staan ${pairs} paren`} naast elkaar. Elke groep studenten met vergelijkbare code komt om de beurt aan bod.`,
  short: (students) =>
    `${count(students, "inzending heeft", "inzendingen hebben")} te weinig kenmerkende code om een kopie van toeval te onderscheiden.`,
  common: (students) =>
    `${count(students, "inzending bestaat", "inzendingen bestaan")} vooral uit code die een groot deel van de klas heeft, en die telt nauwelijks mee. Heb je die code niet zelf gegeven en ligt ze niet voor de hand, kijk dan even na:`,
  cut: "Te lang of te ingewikkeld om helemaal te lezen, en dus maar deels vergeleken:",
  pairs: "Paren",
  pairCount: (pairs) => count(pairs, "paar", "paren"),
  first: "Student",
  second: "Andere student",
  similarity: "Gelijkenis",
  follow: "Volg een percentage om de code naast elkaar te zien.",
  pair: (first, second) => `${first} en ${second}`,
  legend: {
    shared: "Gedeelde code",
    partner: "heeft aan beide kanten hetzelfde nummer. Volg het nummer om naar de andere kant te gaan.",
    ignored: "Grijze, schuine code",
    why: "telt niet mee: ze lijkt op de startcode, of een groot deel van de klas heeft ze.",
  },
  toPartner: (stretch, name) => `Fragment ${stretch}: ga ernaartoe in de code van ${name}`,
  leftOut: (lines) => `${lines} regels zonder overeenkomst zijn weggelaten`,
  back: "Terug naar de tabel",
};

export const WORDS: Record<Language, SimilarityWords> = { en, nl };

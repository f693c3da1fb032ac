import { count } from "../../messages/count.ts";

const en = {
  exercises: {
    help: "Open an exercise to see who is stuck, and on what. A change in the course's folder shows here by itself.",
    solved: "Solved",
    stuck: "Tried, not solved",
    broken: "broken",
    changed: "can be regraded",
    isBroken: (title: string): string => `${title} is broken`,
    courseBroken: "The course cannot be read",
    lastGood: "Students keep the last version that worked, until you mend this.",
    noGood: "Students cannot open it until you mend this.",
    weakSandbox:
      "bubblewrap does not work on this machine, so the sandbox does not stop a determined student. Install it before marks count.",
    warnings: (number: number): string => `${count(number, "warning", "warnings")}`,
    waiting: (number: number): string =>
      `Waiting for a verdict: ${count(number, "submission", "submissions")}. The oldest came in on`,
    faults: (number: number): string =>
      `The judge failed on ${count(number, "submission", "submissions")}. Open one to see why`,
    retry: "Grade them again",
    statement: "The exercise",
    basis:
      "This shows each student's correct attempt, or else their last one, late or not. The scoresheet has the marks.",
    absent: (number: number): string => `No verdict yet: ${count(number, "student", "students")}`,
    awaitsRegrade: (number: number): string =>
      `Not shown above until you regrade: ${count(number, "student", "students")}`,
    lastGoodCourse:
      "The last version that worked stays in force. Other changes in the folder wait until you mend this.",
    states: {
      listed: "in the course",
      left: "has left",
      unlisted: "has left",
      retired: "retired",
      gone: "has left",
    },
    notOpen: "not open yet",
    referenceFails: (title: string, verdict: string): string =>
      `The reference of ${title} fails its own testplan: ${verdict}`,
    referenceHelp: "A right answer may be rejected too. Run this command in the course's folder to see why.",
    whichId: (id: string): string => `What does the new id ${id} mean?`,
    sameCourse: "The same course",
    sameCourseHelp: (id: string): string =>
      `Its students, work and marks stay, and it is called ${id} from now on.`,
    newEdition: "A new edition",
    newEditionHelp: (id: string): string =>
      `It starts with the same staff, and no students. ${id} stays readable, and can no longer change.`,
    goOn: "Go on?",
    leftTitle: "No longer in the course",
    listedTitle: "In the course",
    leftHelp:
      "If an exercise has moved, link it to its new place. If it should no longer count, retire it. Either way its work is kept.",
    linkTo: "It is now this exercise",
    link: "Link",
    linkQuestion: "Its attempts and marks go to that exercise. This cannot be undone. Link them?",
    retire: "Retire",
    restore: "Count it again",
    retiredTitle: "Retired",
    triedBy: (number: number): string => `Tried by ${count(number, "student", "students")}.`,
    stillCounts: "It still counts in the totals.",
    doesNotCount: "It does not count in the totals.",
    allOnScoresheet: "All are on the scoresheet",
    extensions: "Extensions",
    extension: "Extension",
    compared: (most: number): string =>
      `Up to ${most} attempts of each student are compared: the last ones, and each that scored a new best. A pair shows its two closest.`,
  },
  regrade: {
    start: "Regrade, with a preview",
    outdated:
      "The testplan or the judge has changed since some attempts were graded. No mark changes before a regrade.",
    last: "The last regrade",
    of: (title: string): string => `Regrade of ${title}`,
    progress: (done: number, total: number): string =>
      `${done} of ${count(total, "attempt", "attempts")} graded again.`,
    failed: (number: number): string =>
      `The judge failed on ${count(number, "attempt", "attempts")}, so the old verdict stays there. Regrade again to retry.`,
    phases: {
      running: "Nothing counts yet.",
      ready: "This is a preview. Nothing counts until a teacher applies it.",
      stale: "The testplan has changed again, so this regrade cannot count.",
      applied: "This regrade counts.",
      discarded: "This regrade was discarded, and changed nothing.",
    },
    newWorth: (before: string, after: string): string =>
      `The exercise will be worth ${after} points instead of ${before}.`,
    apply: "Apply",
    discard: "Discard",
    wouldMove: (number: number): string => `${count(number, "mark", "marks")} would change`,
    moved: (number: number): string => `${count(number, "mark", "marks")} changed`,
    noneWouldMove: "No mark would change.",
    noneMoved: "This regrade changed no mark.",
    upAndDown: (up: number, down: number): string =>
      `As a share of the exercise's points: ${up} up, and ${down} down.`,
    before: "Before",
    after: "After",
    otherVerdicts: (number: number): string =>
      `${count(number, "attempt", "attempts")} with another verdict or score`,
  },
};

const nl: typeof en = {
  exercises: {
    help: "Open een oefening om te zien wie vastzit, en waarop. Een wijziging in de cursusmap verschijnt hier vanzelf.",
    solved: "Opgelost",
    stuck: "Geprobeerd, niet opgelost",
    broken: "defect",
    changed: "kan herbeoordeeld worden",
    isBroken: (title) => `${title} is defect`,
    courseBroken: "De cursus is niet te lezen",
    lastGood: "Studenten houden de laatste versie die werkte, tot je dit herstelt.",
    noGood: "Studenten kunnen ze niet openen tot je dit herstelt.",
    weakSandbox:
      "bubblewrap werkt niet op deze machine, dus de sandbox houdt een vastberaden student niet tegen. Installeer het voor de punten tellen.",
    warnings: (number) => `${count(number, "waarschuwing", "waarschuwingen")}`,
    waiting: (number) =>
      `In de wachtrij: ${count(number, "inzending", "inzendingen")}. De oudste kwam binnen op`,
    faults: (number) =>
      `De judge faalde op ${count(number, "inzending", "inzendingen")}. Open er een om te zien waarom`,
    retry: "Opnieuw beoordelen",
    statement: "De oefening",
    basis:
      "Dit toont van elke student de juiste poging, of anders de laatste, te laat of niet. De punten staan in de puntenlijst.",
    absent: (number) => `Nog geen oordeel: ${count(number, "student", "studenten")}`,
    awaitsRegrade: (number) =>
      `Pas na een herbeoordeling hierboven te zien: ${count(number, "student", "studenten")}`,
    lastGoodCourse:
      "De laatste versie die werkte, blijft gelden. Niets uit de map wordt overgenomen tot je dit herstelt.",
    states: {
      listed: "in de cursus",
      left: "verdwenen",
      unlisted: "verdwenen",
      retired: "geschrapt",
      gone: "verdwenen",
    },
    notOpen: "nog niet open",
    referenceFails: (title, verdict) =>
      `De voorbeeldoplossing van ${title} faalt op haar eigen testplan: ${verdict}`,
    referenceHelp:
      "Ook een juist antwoord kan afgekeurd worden. Voer dit commando uit in de map van de cursus om te zien waarom.",
    whichId: (id) => `Wat betekent de nieuwe id ${id}?`,
    sameCourse: "Dezelfde cursus",
    sameCourseHelp: (id) => `Studenten, werk en punten blijven, en de cursus heet voortaan ${id}.`,
    newEdition: "Een nieuwe editie",
    newEditionHelp: (id) =>
      `Ze begint met dezelfde lesgevers en zonder studenten. ${id} blijft leesbaar en kan niet meer wijzigen.`,
    goOn: "Doorgaan?",
    leftTitle: "Niet meer in de cursus",
    listedTitle: "In de cursus",
    leftHelp:
      "Is een oefening verplaatst, koppel ze dan aan haar nieuwe plaats. Mag ze niet meer meetellen, schrap ze dan. Het werk blijft altijd bewaard.",
    linkTo: "Ze is nu deze oefening",
    link: "Koppelen",
    linkQuestion:
      "De pogingen en punten gaan naar die oefening. Dat kan niet ongedaan gemaakt worden. Koppelen?",
    retire: "Schrappen",
    restore: "Weer meetellen",
    retiredTitle: "Geschrapt",
    triedBy: (number) => `Geprobeerd door ${count(number, "student", "studenten")}.`,
    stillCounts: "Ze telt nog mee in de totalen.",
    doesNotCount: "Ze telt niet mee in de totalen.",
    allOnScoresheet: "Iedereen staat op de puntenlijst",
    extensions: "Uitstel",
    extension: "Uitstel",
    compared: (most) =>
      `Van elke student worden tot ${most} pogingen vergeleken: de laatste, en elke die een nieuwe beste score haalde. Een paar toont de twee die het meest gelijken.`,
  },
  regrade: {
    start: "Herbeoordelen, met voorbeeld",
    outdated:
      "Het testplan of de judge is gewijzigd sinds sommige pogingen beoordeeld zijn. Zonder herbeoordeling veranderen er geen punten.",
    last: "De laatste herbeoordeling",
    of: (title) => `Herbeoordeling van ${title}`,
    progress: (done, total) => `${done} van ${count(total, "poging", "pogingen")} opnieuw beoordeeld.`,
    failed: (number) =>
      `De judge faalde bij ${count(number, "poging", "pogingen")}, dus daar blijft de oude beoordeling. Herbeoordeel nog eens om het opnieuw te proberen.`,
    phases: {
      running: "Er telt nog niets mee.",
      ready: "Dit is een voorbeeld. Niets telt mee tot een lesgever het toepast.",
      stale: "Het testplan is opnieuw gewijzigd, dus deze herbeoordeling kan niet meetellen.",
      applied: "Deze herbeoordeling telt mee.",
      discarded: "Deze herbeoordeling is verworpen en heeft niets veranderd.",
    },
    newWorth: (before, after) => `De oefening wordt ${after} punten waard in plaats van ${before}.`,
    apply: "Toepassen",
    discard: "Verwerpen",
    wouldMove: (number) => `${count(number, "score zou", "scores zouden")} veranderen`,
    moved: (number) => `${count(number, "score", "scores")} veranderd`,
    noneWouldMove: "Er zou geen enkele score veranderen.",
    noneMoved: "Deze herbeoordeling veranderde geen enkele score.",
    upAndDown: (up, down) => `Als deel van de punten van de oefening: ${up} hoger en ${down} lager.`,
    before: "Voor",
    after: "Na",
    otherVerdicts: (number) => `${count(number, "poging", "pogingen")} met een andere beoordeling of score`,
  },
};

export const EXERCISES_WORDS = { en, nl };

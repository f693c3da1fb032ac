import { count } from "../../messages/count.ts";

const en = {
  sitting: {
    exam: "Exam",
    lasts: (minutes: number): string => `${count(minutes, "minute", "minutes")}`,
    endsBy: "Ends at the latest on",
    rules:
      "Once you start, the clock runs. The rest of this site is then closed, and the exam works only in this browser.",
    moved: "Your exam can go on here. Your work is kept, and the clock is still running.",
    code: "Code",
    codeHelp: "You get it in the exam room.",
    start: "Start the exam",
    goOn: "Go on here",
    startQuestion: "Start now? You can start only once.",
    done: "You have sat this exam. Your mark comes when your teacher releases it.",
    over: "This exam is over.",
    left: "Time left:",
    end: "End the exam",
    endQuestion: "End your exam now? What you have typed is handed in too, and you cannot come back.",
    offline:
      "The site cannot be reached. Keep this page open, and tell the staff. Your work is kept on this computer.",
    board: "Sittings",
    sitting: "Sitting",
    handedIn: "Handed in",
    action: "Actions",
    counts: (notStarted: number, running: number, ended: number): string =>
      `${notStarted} not started, ${running} at work, ${ended} done.`,
    states: { notStarted: "Not started", running: "At work", ended: "Time ran out" },
    endedBy: { clock: "Time ran out", student: "Ended by the student", staff: "Ended by a teacher" },
    otherPlace: (address: string): string => `tried from a second place, at ${address}`,
    isMoving: "may go on elsewhere",
    typedLate: "text came in after the end",
    actions: { move: "Move", end: "End", reopen: "Reopen" },
    questions: {
      move: "Their present computer stops working. They sign in on the other one, and go on with the code.",
      end: "End this sitting, and hand in what is typed?",
      reopen: "Let them go on, for the time that they have left?",
    },
    minutes: "Extra minutes",
    timeForOne: "More time for one student",
    timeForAll: "More time for everyone",
    timeHelp:
      "This replaces the number that you gave before. It also works for someone whose time has just run out.",
    giveTime: "Give the time",
    giveAllTime: "Give everyone the time",
    endAll: "End all sittings",
    endAllHelp: "Everyone who is at work stops now, and what they have typed is handed in.",
  },
};

const nl: typeof en = {
  sitting: {
    exam: "Examen",
    lasts: (minutes) => `${count(minutes, "minuut", "minuten")}`,
    endsBy: "Eindigt uiterlijk op",
    rules:
      "Zodra je begint, loopt de klok. De rest van deze site is dan dicht, en het examen werkt alleen in deze browser.",
    moved: "Je examen kan hier verdergaan. Je werk is bewaard, en de klok loopt nog.",
    code: "Code",
    codeHelp: "Die krijg je in het examenlokaal.",
    start: "Het examen beginnen",
    goOn: "Hier verdergaan",
    startQuestion: "Nu beginnen? Je kunt maar één keer beginnen.",
    done: "Je hebt dit examen afgelegd. Je punten komen als je lesgever ze vrijgeeft.",
    over: "Dit examen is voorbij.",
    left: "Resterende tijd:",
    end: "Het examen beëindigen",
    endQuestion: "Je examen nu beëindigen? Wat je getypt hebt, wordt ook ingediend, en je kunt niet terug.",
    offline:
      "De site is niet bereikbaar. Laat deze pagina open en verwittig de toezichter. Je werk blijft op deze computer bewaard.",
    board: "Deelnames",
    sitting: "Deelname",
    handedIn: "Ingediend",
    action: "Acties",
    counts: (notStarted, running, ended) => `${notStarted} niet begonnen, ${running} bezig, ${ended} klaar.`,
    states: { notStarted: "Niet begonnen", running: "Bezig", ended: "Tijd was om" },
    endedBy: { clock: "Tijd was om", student: "Zelf beëindigd", staff: "Beëindigd door een lesgever" },
    otherPlace: (address) => `probeerde van een tweede plaats, op ${address}`,
    isMoving: "mag elders verdergaan",
    typedLate: "tekst kwam binnen na het einde",
    actions: { move: "Verplaatsen", end: "Beëindigen", reopen: "Heropenen" },
    questions: {
      move: "De huidige computer werkt dan niet meer. De student meldt zich aan op de andere, en gaat verder met de code.",
      end: "Deze deelname beëindigen, en indienen wat getypt is?",
      reopen: "Laten verdergaan, voor de tijd die nog rest?",
    },
    minutes: "Extra minuten",
    timeForOne: "Meer tijd voor één student",
    timeForAll: "Meer tijd voor iedereen",
    timeHelp: "Dit vervangt het getal dat je eerder gaf. Het werkt ook voor wie net geen tijd meer heeft.",
    giveTime: "De tijd geven",
    giveAllTime: "Iedereen de tijd geven",
    endAll: "Alle deelnames beëindigen",
    endAllHelp: "Iedereen die bezig is, stopt nu, en wat getypt is, wordt ingediend.",
  },
};

export const EXAM_WORDS = { en, nl };

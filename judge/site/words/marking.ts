import { count } from "../../messages/count.ts";

const en = {
  marking: {
    help: "Several people can mark at once. Each gets a student whom no other has open.",
    nothing: "This course has no exam, rubric or question in words.",
    names: "Names",
    namesShown: "Shown",
    namesHidden: "Hidden",
    alias: (code: string): string => `Student ${code}`,
    marked: "Marked",
    action: "To do",
    progress: (marked: number, all: number): string => `${marked} of ${all} marked`,
    judgedOnly: (number: number): string => `${number} graded by the judge`,
    noneHandedIn: "Nothing handed in yet",
    start: "Mark",
    read: "Read",
    release: "Release",
    released: "Released",
    held: "Not released yet",
    releaseQuestion: "Students will see their marks and comments for this series. This cannot be undone.",
    releaseEndsExam: "Nobody can start the exam afterwards.",
    stillOpen: (number: number): string => `Still to be marked: ${number}.`,
    students: "Students",
    previous: "Previous",
    next: "Next",
    nextUnmarked: "Next unmarked",
    otherMarker: (name: string): string => `${name} has this student open too.`,
    rubric: "Rubric",
    item: "Item",
    points: "Points",
    byJudge: "Graded by the judge",
    noAnswer: "No answer.",
    save: "Save",
    saveAndNext: "Save and next",
    cannotCount: "This attempt cannot get points: it has no verdict yet, or came too late.",
    otherMarked: (marked: number, shown: number): string =>
      `These points were given for attempt ${marked}. If you save them, attempt ${shown} counts instead.`,
    otherMarkedLate: (marked: number, shown: number): string =>
      `These points were given for attempt ${marked}. If you save them, attempt ${shown} counts instead only if it earns more.`,
    hasLate: "They also handed in late. Mark that attempt too if it may earn more after its credit:",
    hasLater: "They handed in again after this was marked. Mark that attempt, or save this one to keep it:",
    reuse: "Earlier comments",
    keys: "Enter goes to the next item, and after the last to the next student. N: next. P: previous. R: rubric. C: comment, which Ctrl+Enter adds.",
    plainKeys: "N: next. P: previous. C: comment, which Ctrl+Enter adds.",
  },
  cards: {
    comment: (number: number): string =>
      number === 1 ? "Write to this student" : `Write to these ${number} students`,
    text: "Comment",
    whereItGoes: "Each student gets it on their own attempt, at the line of their cause if they have one.",
    held: "They see it after the release.",
    send: (number: number): string => `Send to ${count(number, "student", "students")}`,
    sentTo: (number: number): string => `Sent to ${count(number, "student", "students")}.`,
    notSentTo: (number: number): string =>
      `${count(number, "student", "students")} on this card did not get it. Send the same words again to reach them.`,
  },
  markQuestions: {
    title: "Questions about marks",
    open: (number: number): string =>
      number === 0
        ? "No question about a mark waits for an answer."
        : `${count(number, "question about a mark waits", "questions about marks wait")} for an answer.`,
    ask: "Ask about this mark",
    question: "Question",
    onlyOne: "You can ask one question about this exercise.",
    lineHelp: "Only if it is about one line.",
    send: "Send the question",
    yours: "Your question",
    waits: "It has no answer yet.",
    answer: "Answer",
    sendAnswer: "Send the answer",
  },
};

const nl: typeof en = {
  marking: {
    help: "Meerdere mensen kunnen tegelijk verbeteren. Elk krijgt een student die niemand anders open heeft.",
    nothing: "Deze cursus heeft geen examen, rubric of open vraag.",
    names: "Namen",
    namesShown: "Zichtbaar",
    namesHidden: "Verborgen",
    alias: (code) => `Student ${code}`,
    marked: "Verbeterd",
    action: "Te doen",
    progress: (marked, all) => `${marked} van ${all} verbeterd`,
    judgedOnly: (number) => `${number} beoordeeld door de judge`,
    noneHandedIn: "Nog niets ingediend",
    start: "Verbeteren",
    read: "Lezen",
    release: "Vrijgeven",
    released: "Vrijgegeven",
    held: "Nog niet vrijgegeven",
    releaseQuestion:
      "Studenten zien dan hun punten en opmerkingen voor deze reeks. Dit kan niet ongedaan gemaakt worden.",
    releaseEndsExam: "Niemand kan het examen daarna nog beginnen.",
    stillOpen: (number) => `Nog te verbeteren: ${number}.`,
    students: "Studenten",
    previous: "Vorige",
    next: "Volgende",
    nextUnmarked: "Volgende te verbeteren",
    otherMarker: (name) => `${name} heeft deze student ook open.`,
    rubric: "Rubric",
    item: "Onderdeel",
    points: "Punten",
    byJudge: "Beoordeeld door de judge",
    noAnswer: "Geen antwoord.",
    save: "Opslaan",
    saveAndNext: "Opslaan en volgende",
    cannotCount: "Deze poging kan geen punten krijgen: ze heeft nog geen beoordeling, of kwam te laat.",
    otherMarked: (marked, shown) =>
      `Deze punten zijn gegeven voor poging ${marked}. Als je ze opslaat, telt poging ${shown} in de plaats.`,
    otherMarkedLate: (marked, shown) =>
      `Deze punten zijn gegeven voor poging ${marked}. Als je ze opslaat, telt poging ${shown} alleen in de plaats als die meer oplevert.`,
    hasLate: "Er is ook te laat ingediend. Verbeter ook die poging als ze na de aftrek meer kan opleveren:",
    hasLater:
      "Er is opnieuw ingediend nadat dit verbeterd was. Verbeter die poging, of sla deze op om ze te houden:",
    reuse: "Eerdere opmerkingen",
    keys: "Enter gaat naar het volgende onderdeel, en na het laatste naar de volgende student. N: volgende. P: vorige. R: rubric. C: opmerking, die je toevoegt met Ctrl+Enter.",
    plainKeys: "N: volgende. P: vorige. C: opmerking, die je toevoegt met Ctrl+Enter.",
  },
  cards: {
    comment: (number) =>
      number === 1 ? "Schrijf naar deze student" : `Schrijf naar deze ${number} studenten`,
    text: "Opmerking",
    whereItGoes: "Elke student krijgt ze bij de eigen poging, op de regel van de oorzaak als die er is.",
    held: "Ze zien de opmerking pas na het vrijgeven.",
    send: (number) => `Verstuur naar ${count(number, "student", "studenten")}`,
    sentTo: (number) => `Verstuurd naar ${count(number, "student", "studenten")}.`,
    notSentTo: (number) =>
      `${count(number, "student op deze kaart kreeg", "studenten op deze kaart kregen")} dit niet. Verstuur dezelfde tekst opnieuw om iedereen te bereiken.`,
  },
  markQuestions: {
    title: "Vragen over punten",
    open: (number) =>
      number === 0
        ? "Geen enkele vraag over punten wacht op een antwoord."
        : `${count(number, "vraag over punten wacht", "vragen over punten wachten")} op een antwoord.`,
    ask: "Een vraag stellen over deze punten",
    question: "Vraag",
    onlyOne: "Je kunt één vraag stellen over deze oefening.",
    lineHelp: "Alleen als het over één regel gaat.",
    send: "De vraag versturen",
    yours: "Je vraag",
    waits: "Er is nog geen antwoord.",
    answer: "Antwoord",
    sendAnswer: "Het antwoord versturen",
  },
};

export const MARKING_WORDS = { en, nl };

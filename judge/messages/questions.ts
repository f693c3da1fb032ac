// What is said about questions, and about work that is marked by hand.
const en = {
  noAnswer: "(no answer)",
  yourAnswer: "Your answer",
  expected: (answer: string): string => `The answer is ${answer}`,
  missingFile: "No answers.yaml was handed in, so the questions have no answers.",
  severalFiles: (names: string): string => `There are several files with answers: ${names}. Hand in one.`,
  notText: "answers.yaml is not plain text. Save it as text, and not as a document.",
  tooLong: "answers.yaml is too long to read.",
  noAnswers: (id: string): string =>
    `answers.yaml cannot be read. Start each answer on a new line, with the question's id and a colon, as in "${id}: …".`,
  unknownId: (key: string, ids: string): string =>
    `No question is called "${key}". The questions are: ${ids}.`,
  twice: "This question has two different answers. Keep one.",
  notAChoice: (given: string, choices: string): string => `"${given}" is not one of the choices: ${choices}.`,
  oneChoice: "Choose only one.",
  unreadable: {
    number: "This is not a number. Write only the number, such as 42 or 2.5.",
    text: "This is not one text. Put quotes around it.",
    boolean: "Answer with yes or no.",
    list: "This is not a list. Write its items with commas between them.",
    table:
      "This is not a table. Write a line for each row, with commas between its cells, and - for an empty row.",
    other: "This cannot be read. Write a list as [a, b], and a mapping as {a: 1, b: 2}.",
  },
  howTo: {
    words: "Answer in your own words.",
    number: "Give a number.",
    text: "Give a text.",
    boolean: "Answer with yes or no.",
    list: "Give a list, with commas between its items.",
    table: "Give a table: a line for each row, commas between its cells, and - for an empty row.",
    other: "Write a list as [a, b], and a mapping as {a: 1, b: 2}.",
    choice: "Choose one:",
    choices: "Choose all that apply:",
  },
  indented: "Start on the next line, and indent each line.",
  questions: "Questions",
  whereToAnswer: "Write your answers in answers.yaml, each after the id of its question.",
  points: (points: number): string => (points === 1 ? "1 point" : `${points} points`),
  byHand: "Marked by hand",
  waiting: "still to be marked by hand",
  handedIn: "Received",
  leftToMark: (points: number): string =>
    `A teacher marks ${points === 1 ? "1 point" : `${points} points`} by hand, beyond the judge's score.`,
  notChecked: "A hand-out holds no answers, so yours are only checked once you hand them in.",
  nothingChecked: "There is nothing here for the judge to check.",
  noFiles: "No file was handed in.",
  tooLarge: (megabytes: number): string => `A hand-in can be ${megabytes} MB at most.`,
  onlyQuestionsRan: "Your code did not run. The questions were graded.",
  codeEarnsNothing: "Your code breaks a rule of this exercise, so only the questions earn points.",
};

export type QuestionWords = typeof en;

const nl: QuestionWords = {
  noAnswer: "(geen antwoord)",
  yourAnswer: "Jouw antwoord",
  expected: (answer) => `Het antwoord is ${answer}`,
  missingFile: "Er is geen answers.yaml ingediend, dus de vragen hebben geen antwoord.",
  severalFiles: (names) => `Er zijn meerdere bestanden met antwoorden: ${names}. Dien er één in.`,
  notText: "answers.yaml is geen gewone tekst. Bewaar het als tekst, en niet als document.",
  tooLong: "answers.yaml is te lang om te lezen.",
  noAnswers: (id) =>
    `answers.yaml is niet te lezen. Begin elk antwoord op een nieuwe regel, met de id van de vraag en een dubbelepunt, zoals in "${id}: …".`,
  unknownId: (key, ids) => `Geen enkele vraag heet "${key}". De vragen zijn: ${ids}.`,
  twice: "Deze vraag heeft twee verschillende antwoorden. Hou er één over.",
  notAChoice: (given, choices) => `"${given}" is niet een van de keuzes: ${choices}.`,
  oneChoice: "Kies er maar één.",
  unreadable: {
    number: "Dit is geen getal. Schrijf alleen het getal, zoals 42 of 2,5.",
    text: "Dit is niet één tekst. Zet er aanhalingstekens rond.",
    boolean: "Antwoord met ja of nee.",
    list: "Dit is geen lijst. Schrijf de elementen met komma's ertussen.",
    table:
      "Dit is geen tabel. Schrijf een regel per rij, met komma's tussen de cellen, en - voor een lege rij.",
    other: "Dit is niet te lezen. Schrijf een lijst als [a, b], en sleutels met waarden als {a: 1, b: 2}.",
  },
  howTo: {
    words: "Antwoord in je eigen woorden.",
    number: "Geef een getal.",
    text: "Geef een tekst.",
    boolean: "Antwoord met ja of nee.",
    list: "Geef een lijst, met komma's tussen de elementen.",
    table: "Geef een tabel: een regel per rij, komma's tussen de cellen, en - voor een lege rij.",
    other: "Schrijf een lijst als [a, b], en sleutels met waarden als {a: 1, b: 2}.",
    choice: "Kies er één:",
    choices: "Kies alles wat past:",
  },
  indented: "Begin op de volgende regel, en laat elke regel inspringen.",
  questions: "Vragen",
  whereToAnswer: "Schrijf je antwoorden in answers.yaml, telkens na de id van de vraag.",
  points: (points) => (points === 1 ? "1 punt" : `${String(points).replace(".", ",")} punten`),
  byHand: "Met de hand verbeterd",
  waiting: "nog met de hand te verbeteren",
  handedIn: "Ontvangen",
  leftToMark: (points) =>
    `Een lesgever verbetert ${nl.points(points)} met de hand, boven op de score van de judge.`,
  notChecked: "Een hand-out bevat geen antwoorden, dus die van jou worden pas nagekeken als je ze indient.",
  nothingChecked: "De judge heeft hier niets na te kijken.",
  noFiles: "Er is geen bestand ingediend.",
  tooLarge: (megabytes) => `Een inzending mag hoogstens ${megabytes} MB groot zijn.`,
  onlyQuestionsRan: "Je code is niet uitgevoerd. De vragen zijn wel beoordeeld.",
  codeEarnsNothing: "Je code overtreedt een regel van deze oefening, dus alleen de vragen leveren punten op.",
};

export const QUESTION_WORDS: Record<"en" | "nl", QuestionWords> = { en, nl };

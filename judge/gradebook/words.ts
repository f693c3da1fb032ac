import { type Language, MESSAGES } from "../messages/catalogue.ts";
import type { Mark } from "./marks.ts";

const en = {
  student: "Student",
  exercise: "Exercise",
  total: "Total",
  status: "Status",
  mark: "Mark",
  solvedBy: "Solved by",
  scoresheet: "Scoresheet",
  notSubmitted: "Not submitted",
  waiting: "Waiting for a verdict",
  late: "late",
  lateCredit: (credit: number, mark: string): string =>
    `This came after the deadline, so it earns ${credit}% of its points: ${mark}.`,
  adjusted: "adjusted by the teacher",
  extended: "has an extension",
  similarity: "Similarity",
  nothingFound: "None of your files is for this exercise: none declares its functions, or is named after it.",
  legend: "✓ solved, – not submitted, ? no mark yet, * adjusted by the teacher",
};

const nl: typeof en = {
  student: "Student",
  exercise: "Oefening",
  total: "Totaal",
  status: "Status",
  mark: "Punten",
  solvedBy: "Opgelost door",
  scoresheet: "Puntenlijst",
  notSubmitted: "Niet ingediend",
  waiting: "Wacht op een beoordeling",
  late: "te laat",
  lateCredit: (credit, mark) => `Dit kwam na de deadline, en krijgt dus ${credit}% van de punten: ${mark}.`,
  adjusted: "aangepast door de lesgever",
  extended: "kreeg uitstel",
  similarity: "Gelijkenis",
  nothingFound:
    "Geen van je bestanden hoort bij deze oefening: geen enkel declareert haar functies of is naar haar genoemd.",
  legend: "✓ opgelost, – niet ingediend, ? nog geen punten, * aangepast door de lesgever",
};

export const COURSE_WORDS: Record<Language, typeof en> = { en, nl };

export function statusText({ status }: Pick<Mark, "status">, language: Language): string {
  if (status === "waiting") return COURSE_WORDS[language].waiting;
  return status === "not submitted" ? COURSE_WORDS[language].notSubmitted : MESSAGES[language].status[status];
}

/** Points with the language's decimal sign. A `?` stands for a mark that is not there yet. */
export function pointsText(points: number | undefined, language: Language): string {
  return points === undefined ? "?" : MESSAGES[language].view.number(points);
}

/** Such as `7.5* / 10`, where the star says that the teacher gave these points. */
export function markText({ earned, possible, isAdjusted }: Omit<Mark, "status">, language: Language): string {
  return `${pointsText(earned, language)}${isAdjusted ? "*" : ""} / ${pointsText(possible, language)}`;
}

import type { SourceFile } from "../../analysis/source-file.ts";
import type { Language } from "../../messages/language.ts";
import { QUESTION_WORDS } from "../../messages/questions.ts";
import type { Question } from "../../plan/plan.ts";
import {
  type QuestionForm,
  formOf,
  hasCodeCases,
  questionFormsOf,
  questionsOf,
} from "../../plan/questions.ts";
import type { KnownHint, KnownMessage } from "../../report/codes.ts";
import { casesIn, sumOfPoints } from "../../report/report.ts";
import type { ShownCase } from "../../report/schema.ts";
import { excerpt, show } from "../../value/show.ts";
import { SHOWN_TEXT } from "../../verdicts/channels.ts";
import { nameOf } from "../exercise/pick-sources.ts";
import { asTyped, readAnswers } from "../questions/answers.ts";
import { chooseSheets } from "../questions/choose-sheet.ts";
import { isRightAnswer } from "../questions/compare.ts";
import type { WrittenAnswer } from "../questions/written.ts";
import { questionTab } from "../report/assemble.ts";
import { type WorkKind, extended } from "./kind.ts";

const SHOWN_WORDS = 50_000;

type Answers = ReturnType<typeof readAnswers>;

function answersIn(sheets: SourceFile[], forms: QuestionForm[], language: Language): Answers {
  const words = QUESTION_WORDS[language];
  const none = (text: string): Answers => ({ answers: new Map(), faults: [{ text }] });
  const [sheet] = sheets;
  if (!sheet) return none(words.missingFile);
  if (sheets.length > 1) return none(words.severalFiles(sheets.map(({ name }) => name).join(", ")));
  return sheet.text === undefined ? none(words.notText) : readAnswers(forms, sheet.text, language);
}

/** As it was typed, and not as it was read, which would tell the types inside the expected value. */
function ownAnswer(question: Question, written: WrittenAnswer | undefined, length: number): string {
  return excerpt([asTyped(formOf(question), written ?? "")].flat().join(", ").trimEnd(), length);
}

function verdictOn(question: Question, { answers, faults }: Answers, language: Language): Partial<ShownCase> {
  const written = answers.get(question.id);
  const fault = faults.find(({ id }) => id === question.id);
  const answer = ownAnswer(question, written, SHOWN_TEXT);
  const { points } = question;
  if (written !== undefined && !fault && isRightAnswer(question, written))
    return { answer, status: "correct", points: { earned: points, possible: points } };
  const hints: KnownHint[] = [
    ...(fault ? [{ code: "unreadable-answer" as const, text: fault.text }] : []),
    { code: "expected-answer", text: QUESTION_WORDS[language].expected(show(question.answer!)), staff: true },
  ];
  return { answer, status: "wrong", hints };
}

export const QUESTIONS: WorkKind = {
  isAskedBy: (plan) => questionsOf(plan).length > 0,

  grade({ exercise, submission, options: { language = "en" } }, earlier) {
    const { plan } = exercise;
    const [questions, forms] = [questionsOf(plan), questionFormsOf(plan)];
    const sheets = chooseSheets(submission.enclosures?.sheets ?? [], forms, nameOf(exercise));
    const read = answersIn(sheets, forms, language);
    const tabs = new Map(
      [...plan.tabs.entries()]
        .filter(([, tab]) => tab.questions)
        .map(([index, tab]) => [index, questionTab(tab, language, (own) => verdictOn(own, read, language))]),
    );

    const isCase = (id: string | undefined): boolean => questions.some((own) => own.id === id && own.answer);
    const faults = read.faults.filter(({ id }) => !isCase(id));
    const messages = faults.map(({ id, text }): KnownMessage => ({
      code: "answers",
      text: excerpt(id ? `${id}: ${text}` : text, 1000),
    }));
    if (questions.some(({ withheld }) => withheld))
      messages.push({ code: "answers-withheld", text: QUESTION_WORDS[language].notChecked });
    const isWrong =
      casesIn([...tabs.values()]).some(({ status }) => status !== "correct") ||
      faults.some(({ id }) => id !== undefined) ||
      (faults.length > 0 && read.answers.size === 0 && !hasCodeCases(plan) && !plan.rubric);

    const inWords = questions.filter(({ answer, withheld }) => !answer && !withheld);
    const manual = {
      points: sumOfPoints(inWords.map(({ points }) => points)),
      answers: inWords.map((question) => ({
        id: question.id,
        question: excerpt(question.ask[language].trim(), SHOWN_TEXT),
        answer: ownAnswer(question, read.answers.get(question.id), SHOWN_WORDS),
      })),
    };
    return extended(earlier, {
      status: isWrong ? "wrong" : "correct",
      messages,
      tabs,
      manual: inWords.length > 0 ? manual : undefined,
      files: sheets,
    });
  },
};

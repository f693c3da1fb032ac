import type { Language } from "../../messages/catalogue.ts";
import { ERRORS_WORDS } from "./errors.ts";
import { EXAM_WORDS } from "./exams.ts";
import { EXERCISES_WORDS } from "./exercises.ts";
import { FRAME_WORDS } from "./frame.ts";
import { MARKING_WORDS } from "./marking.ts";
import { MARKS_WORDS } from "./marks.ts";
import { PEOPLE_WORDS } from "./people.ts";
import { SIGN_IN_WORDS } from "./sign-in.ts";
import { STUDENT_WORDS } from "./student.ts";

export type SiteWords = typeof FRAME_WORDS.en &
  typeof SIGN_IN_WORDS.en &
  typeof STUDENT_WORDS.en &
  typeof EXERCISES_WORDS.en &
  typeof MARKS_WORDS.en &
  typeof PEOPLE_WORDS.en &
  typeof MARKING_WORDS.en &
  typeof EXAM_WORDS.en &
  typeof ERRORS_WORDS.en;

const wordsIn = (language: Language): SiteWords => ({
  ...FRAME_WORDS[language],
  ...SIGN_IN_WORDS[language],
  ...STUDENT_WORDS[language],
  ...EXERCISES_WORDS[language],
  ...MARKS_WORDS[language],
  ...PEOPLE_WORDS[language],
  ...MARKING_WORDS[language],
  ...EXAM_WORDS[language],
  ...ERRORS_WORDS[language],
});

export const WORDS: Record<Language, SiteWords> = { en: wordsIn("en"), nl: wordsIn("nl") };

import type { Exercise } from "../../engine/exercise/exercise.ts";
import { digestOf } from "../../engine/exercise/fingerprint.ts";
import { showPlace } from "../../files/input-error.ts";
import { readBytes } from "../../files/text.ts";
import { LANGUAGES, type Language } from "../../messages/language.ts";
import { manualItemsOf } from "../../plan/manual.ts";

import { hasCodeCases, questionFormsOf } from "../../plan/questions.ts";
import { renderMarkdown, renderStatement } from "../../statement/render.ts";
import type { StudentContent, TitledStatement } from "../models/student-content.ts";
import { bufferOf } from "../store/packing.ts";
import type { Tables } from "../store/tables.ts";
import { examplesIn } from "./examples.ts";
import { readStarter } from "./starter.ts";

export interface ReadContent {
  content: StudentContent;
  media: Omit<Tables["exercise_media"], "exercise">[];
  /** For staff. */
  warnings: string[];
  /** Changes with the content and the media. */
  stamp: string;
}

export function readStudentContent(key: string, folder: string, exercise: Exercise): ReadContent {
  const { plan } = exercise;
  const { languages } = plan.config;
  const media = new Map<string, ReadContent["media"][number]>();
  const warnings = new Set<string>();
  const statementIn = (wanted: Language): TitledStatement => {
    const { title, html, language, ...rest } = renderStatement(folder, wanted, {
      mediaUrl: ({ name }) => `/media?${new URLSearchParams({ exercise: key, name })}`,
    });
    for (const { name, file, type } of rest.media) media.set(name, { name, type, content: readBytes(file) });
    for (const { place, text } of rest.warnings) warnings.add(`${showPlace(place)}: ${text}`);
    return { title, html, language, examples: rest.file ? examplesIn(rest.file, html) : [] };
  };
  const statements = Object.fromEntries(
    LANGUAGES.map((own) => [own, statementIn(own)]),
  ) as StudentContent["statements"];
  const { starters, project } = readStarter(exercise, warnings);
  const questions = questionFormsOf(plan).map((own) => ({
    ...own,
    html: { en: renderMarkdown(own.ask.en), nl: renderMarkdown(own.ask.nl) },
  }));
  const takes = {
    code: hasCodeCases(plan),
    answers: questions.length > 0,
    anyFiles: manualItemsOf(plan).some(({ kind }) => kind === "rubric"),
    ...(plan.config.page !== undefined && { page: true }),
    ...(plan.config.packages.some(({ name }) => name === "react") && { jsx: true }),
  };
  const content = { statements, starters, project, languages, takes, questions };
  const stamp = digestOf(
    JSON.stringify([content, [...media.values()].map((own) => [own.name, digestOf(bufferOf(own.content))])]),
  );
  return { content, media: [...media.values()], warnings: [...warnings], stamp };
}

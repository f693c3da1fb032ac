import fs from "node:fs";
import type { SourceLanguage } from "../../analysis/source-file.ts";
import { startersIn } from "../../course/find.ts";
import { showPlace } from "../../files/input-error.ts";
import { readBytes, readText } from "../../files/text.ts";
import { LANGUAGES, type Language } from "../../messages/catalogue.ts";
import { renderStatement } from "../../statement/render.ts";

export interface TitledStatement {
  title: string;
  html: string;
  language?: string;
}

/** All that students get of an exercise. Requests are answered from this, and never from the folder. */
export interface StudentContent {
  statements: Record<Language, TitledStatement>;
  media: Map<string, { type: string; bytes: Uint8Array }>;
  starters: { language: SourceLanguage; text: string }[];
  /** Those that a submission may be in. */
  languages: SourceLanguage[];
  /** For staff. */
  warnings: string[];
}

export function readStudentContent(id: string, folder: string, languages: SourceLanguage[]): StudentContent {
  const media: StudentContent["media"] = new Map();
  const warnings = new Set<string>();
  const statementIn = (wanted: Language): TitledStatement => {
    const { title, html, language, ...rest } = renderStatement(folder, wanted, {
      mediaUrl: ({ name }) => `/media?${new URLSearchParams({ exercise: id, name })}`,
    });
    for (const { name, file, type } of rest.media) media.set(name, { type, bytes: readBytes(file) });
    for (const { place, text } of rest.warnings) warnings.add(`${showPlace(place)}: ${text}`);
    return { title, html, language };
  };
  const statements = Object.fromEntries(
    LANGUAGES.map((own) => [own, statementIn(own)]),
  ) as StudentContent["statements"];
  // A link could lead to the reference.
  const starters = startersIn(folder)
    .filter((file) => fs.lstatSync(file).isFile())
    .map((file) => ({
      language: file.endsWith("js") ? ("javascript" as const) : ("typescript" as const),
      text: readText(file),
    }))
    .filter(({ language }) => languages.includes(language))
    .sort((a, b) => b.language.localeCompare(a.language));
  return { statements, media, starters, languages, warnings: [...warnings] };
}

import type { Language } from "../messages/catalogue.ts";

const en = {
  image: "Image",
  embedded: "Video or page",
  elsewhere: (what: string, host: string): string => `${what} (on ${host})`,
};

export type StatementWords = typeof en;

const nl: StatementWords = {
  image: "Afbeelding",
  embedded: "Video of pagina",
  elsewhere: (what, host) => `${what} (op ${host})`,
};

export const STATEMENT_WORDS: Record<Language, StatementWords> = { en, nl };

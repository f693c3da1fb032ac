import type { Language } from "../../messages/catalogue.ts";
import { EN } from "./en.ts";
import { NL } from "./nl.ts";

export type SiteWords = typeof EN;

export const WORDS: Record<Language, SiteWords> = { en: EN, nl: NL };

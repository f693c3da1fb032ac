import type { Language } from "../../messages/catalogue.ts";
import { EN } from "./en.ts";
import { NL } from "./nl.ts";

export type Words = typeof EN;

export const WORDS: Record<Language, Words> = { en: EN, nl: NL };

import { type Messages, en } from "./en.ts";
import { nl } from "./nl.ts";

export type { Messages };

export const LANGUAGES = ["en", "nl"] as const;

export type Language = (typeof LANGUAGES)[number];

export const MESSAGES: Record<Language, Messages> = { en, nl };

import { STEPPING_WORDS, type SteppingWords } from "../../../messages/stepping.ts";

export const words: SteppingWords = STEPPING_WORDS[document.documentElement.lang === "nl" ? "nl" : "en"];

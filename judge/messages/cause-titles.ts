// `npm run schemas` copies the titles from the rules, so that a page can show one without loading any finder.
import TITLES from "./cause-titles.json" with { type: "json" };
import { LANGUAGES, type Language } from "./language.ts";

/** What the mistake is, as plain text for a heading. A stored report may have a code that has no rule any more. */
export function causeTitle(code: string, language: Language): string | undefined {
  // A type error's code ends in TypeScript's number for it.
  const rule = code.replace(/-\d+$/, "");
  if (!Object.hasOwn(TITLES, rule)) return undefined;
  return TITLES[rule as keyof typeof TITLES][LANGUAGES.indexOf(language)];
}

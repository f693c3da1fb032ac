import { type SiteWords, WORDS } from "./words/words.ts";

/** A request that the site turns down, with the reason in the user's language. */
export class HttpError extends Error {
  constructor(
    readonly status: 400 | 401 | 403 | 404 | 409 | 413 | 429 | 503,
    readonly wordedIn: (words: SiteWords["errors"]) => string,
  ) {
    super(wordedIn(WORDS.en.errors));
  }
}

/** Also for what exists, and is not this user's to see. */
export function notFound(): never {
  throw new HttpError(404, (words) => words.notFound);
}

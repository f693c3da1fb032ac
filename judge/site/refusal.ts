import { EN } from "./words/en.ts";
import type { Words } from "./words/words.ts";

/** A request that the site turns down, with the reason in the user's language. */
export class Refusal extends Error {
  constructor(
    readonly status: 400 | 401 | 403 | 404 | 409 | 413 | 429 | 503,
    readonly wordedIn: (words: Words["refusals"]) => string,
  ) {
    super(wordedIn(EN.refusals));
  }
}

/** Also for what exists, and is not this user's to see. */
export function notFound(): never {
  throw new Refusal(404, (words) => words.notFound);
}

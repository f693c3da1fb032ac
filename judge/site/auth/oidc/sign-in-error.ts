import type { SiteWords } from "../../words/words.ts";

interface Details {
  /** What the school calls the account that was used. */
  account?: string;
  /** What the site's log should say. It never holds a token, a code or a secret. */
  fault?: string;
}

/** Why a school account did not get someone in. */
export class SchoolSignInError extends Error {
  readonly account?: string;
  readonly fault?: string;

  constructor(
    readonly reason: keyof SiteWords["school"]["refusals"],
    { account, fault }: Details = {},
  ) {
    super(reason);
    this.account = account;
    this.fault = fault;
  }

  get status(): number {
    return this.reason === "unavailable" ? 503 : this.reason === "expired" ? 400 : 403;
  }
}

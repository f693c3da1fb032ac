// A sign-in that is under way. The browser holds it, so any of the site's processes can finish it.
import { hashOf, newSecret } from "../credentials.ts";

/** A browser drops a cookie of more than 4 kB, and escaping can triple a path. */
const MAX_NEXT_LENGTH = 1000;

export interface SignInAttempt {
  state: string;
  nonce: string;
  /** For PKCE. Unlike the other two, it never appears in an address. */
  verifier: string;
  /** The path to go to afterwards. */
  next: string;
  /** The text of the cookie that all this follows from. */
  cookie: string;
}

function attemptOf(secret: string, next: string): SignInAttempt {
  const derived = (purpose: string): string => hashOf(`${purpose} ${secret}`);
  return {
    state: derived("state"),
    nonce: derived("nonce"),
    verifier: derived("verifier"),
    next,
    cookie: `${secret} ${next}`,
  };
}

export function newAttempt(next: string): SignInAttempt {
  return attemptOf(newSecret(), next.length > MAX_NEXT_LENGTH ? "/" : next);
}

export function attemptIn(cookie = ""): SignInAttempt | undefined {
  const [secret, next] = cookie.split(" ");
  return secret && next ? attemptOf(secret, next) : undefined;
}

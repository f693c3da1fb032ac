// Which of the things that a provider says about someone can be believed.
export type Claims = Record<string, unknown>;

export const GOOGLE = "https://accounts.google.com";
export const EMAIL_CLAIM = "email";

const MAX_LABEL_LENGTH = 200;

/** Some providers send a flag as text, and Microsoft Entra at times as 1. */
const isTrue = (value: unknown): boolean => typeof value !== "object" && /^(true|1)$/i.test(String(value));

/** A student number may come as a number, and a directory's attribute as a list. */
function textsIn(value: unknown): string[] {
  return [value]
    .flat()
    .flatMap((own) => (typeof own === "string" || Number.isSafeInteger(own) ? String(own) : []))
    .filter(Boolean);
}

function isEmailVerified(claims: Claims, issuer: string): boolean {
  // A private Google account stays verified for an address that it once had. `hd` marks one that a school runs.
  if (issuer === GOOGLE && !claims.hd && !/@gmail\.com$/i.test(String(claims.email))) return false;
  // Microsoft Entra sends the second flag in place of the first.
  return isTrue(claims.email_verified ?? claims.xms_edov);
}

/** What to look up on the class list. Whoever names another claim than `email` vouches for it. */
export function trustedNames(claims: Claims, claim: string, issuer: string): string[] {
  return claim === EMAIL_CLAIM && !isEmailVerified(claims, issuer) ? [] : textsIn(claims[claim]);
}

/** Only to show, so that someone can tell which of their accounts they used. */
export function labelIn(claims: Claims, claim: string): string | undefined {
  return [claim, EMAIL_CLAIM, "preferred_username", "name", "sub"]
    .flatMap((name) => textsIn(claims[name]))[0]
    ?.slice(0, MAX_LABEL_LENGTH);
}

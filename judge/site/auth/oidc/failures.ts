// From an error of the OpenID Connect client to what the student is told, and what the log says.
import { AuthorizationResponseError, ClientError, ResponseBodyError } from "openid-client";
import { SchoolSignInError } from "./sign-in-error.ts";

const isCode = (value: unknown): boolean => typeof value === "string" && /^[A-Za-z_]{1,40}$/.test(value);

/** Only the client's fixed messages and short codes, since any other text may quote a token. */
function describe(error: unknown): string {
  const { name, cause, error: answer } = error as Error & { error?: unknown };
  const codes = [answer, (cause as { code?: unknown } | undefined)?.code].filter(isCode);
  return [error instanceof ClientError ? error.message : name, ...codes].join(", ");
}

export function refusalAfter(error: unknown, step: string): SchoolSignInError {
  if (error instanceof AuthorizationResponseError && error.error === "access_denied")
    return new SchoolSignInError("cancelled");
  const isSpent = error instanceof ResponseBodyError && error.error === "invalid_grant";
  return new SchoolSignInError(isSpent ? "expired" : "unavailable", {
    fault: `${step} (${describe(error)})`,
  });
}

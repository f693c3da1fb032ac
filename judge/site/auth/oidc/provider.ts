// The school's OpenID Connect provider: the authorization code flow, with PKCE.
import * as client from "openid-client";
import type { SignInAttempt } from "./attempt.ts";
import { type Claims, GOOGLE, labelIn, trustedNames } from "./claims.ts";
import { refusalAfter } from "./failures.ts";
import { SchoolSignInError } from "./sign-in-error.ts";

const TIMEOUT_SECONDS = 10;
/** Short, so that a provider that is down gets our own page, and not the browser's error. */
const SETTINGS_MILLISECONDS = 60_000;
/** How long ago the password may have been typed. It leaves time for a second factor and a consent page. */
const FRESH_SECONDS = 600;

interface SchoolOptions {
  issuer: URL;
  clientId: string;
  secret: string;
  claim: string;
}

export interface SchoolAccount {
  /** Never changes, and never passes to someone else. */
  subject: string;
  /** What to look up on the class list. Empty if the school vouches for nothing. */
  names: string[];
  label?: string;
}

/** In the body where that is allowed, since providers disagree on how to escape a secret in a header. */
function authentication(secret: string): client.ClientAuth {
  return (server, ...rest) => {
    const takesBody = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
    return (takesBody ? client.ClientSecretPost : client.ClientSecretBasic)(secret)(server, ...rest);
  };
}

export class SchoolProvider {
  /** A subject means something only under this key, since a provider may give each client other subjects. */
  readonly key: string;
  readonly claim: string;
  /** Google cannot be made to ask for a password. It can only be made to ask which account is meant. */
  private readonly asksPassword: boolean;
  private settings?: { found: Promise<client.Configuration>; until: number };

  constructor(private readonly options: SchoolOptions) {
    this.key = `${options.issuer.href} ${options.clientId}`;
    this.claim = options.claim;
    this.asksPassword = options.issuer.origin !== GOOGLE;
  }

  /** The provider must ask who this is each time, since its own session may be the previous student's. */
  async signInAddress({ state, nonce, verifier }: SignInAttempt, callback: string): Promise<string> {
    const parameters = {
      redirect_uri: callback,
      scope: "openid email profile",
      state,
      nonce,
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
      ...(this.asksPassword
        ? { prompt: "login", max_age: `${FRESH_SECONDS}` }
        : { prompt: "select_account" }),
    };
    try {
      return client.buildAuthorizationUrl(await this.configuration(), parameters).href;
    } catch (error) {
      throw refusalAfter(error, `the provider's settings cannot be read from ${this.options.issuer.href}`);
    }
  }

  /** `callback` is the address that the provider sent the browser back to, with its query. */
  async accountAt(callback: URL, attempt: SignInAttempt): Promise<SchoolAccount> {
    const { account, typedAt } = await this.redeem(callback, attempt).catch((error: unknown) => {
      throw refusalAfter(error, "the provider did not complete a sign-in");
    });
    // The request for a password went through the browser, where someone can take it out.
    if (this.asksPassword && typedAt !== undefined && Date.now() / 1000 - typedAt > FRESH_SECONDS)
      throw new SchoolSignInError("expired", {
        fault: "the provider used an old session, or a clock is wrong",
      });
    return account;
  }

  private async redeem(
    callback: URL,
    { state, nonce, verifier }: SignInAttempt,
  ): Promise<{ account: SchoolAccount; typedAt?: number }> {
    const configuration = await this.configuration();
    const tokens = await client.authorizationCodeGrant(configuration, callback, {
      expectedState: state,
      expectedNonce: nonce,
      pkceCodeVerifier: verifier,
    });
    const idToken = tokens.claims()!;
    const namesIn = (claims: Claims): string[] => trustedNames(claims, this.claim, idToken.iss);
    // Many providers keep the ID token short, and tell the rest when they are asked.
    const claims =
      namesIn(idToken).length === 0 && configuration.serverMetadata().userinfo_endpoint
        ? await client.fetchUserInfo(configuration, tokens.access_token, idToken.sub)
        : idToken;
    const label = labelIn({ ...idToken, ...claims }, this.claim);
    return { account: { subject: idToken.sub, names: namesIn(claims), label }, typedAt: idToken.auth_time };
  }

  /** Looked up when it is first needed, so the site starts while the provider is down. */
  private configuration(): Promise<client.Configuration> {
    if (this.settings && Date.now() < this.settings.until) return this.settings.found;
    const { issuer, clientId, secret } = this.options;
    const found = client.discovery(issuer, clientId, undefined, authentication(secret), {
      timeout: TIMEOUT_SECONDS,
      execute: issuer.protocol === "http:" ? [client.allowInsecureRequests] : [],
    });
    this.settings = { found, until: Date.now() + SETTINGS_MILLISECONDS };
    found.catch(() => (this.settings = undefined));
    return found;
  }
}

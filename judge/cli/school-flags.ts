// The flags of `judge serve` for signing in with school accounts.
import { InputError } from "../files/input-error.ts";
import { EMAIL_CLAIM } from "../site/auth/oidc/claims.ts";
import { SchoolProvider } from "../site/auth/oidc/provider.ts";

export interface SchoolFlags {
  oidcIssuer?: string;
  oidcClient?: string;
  oidcClaim?: string;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** Through these, any organisation in the world can sign in with names of its own choice. */
const ANY_TENANT = /^https:\/\/login\.microsoftonline\.\w+\/(common|organizations|consumers)(\/|$)/i;

function fail(flag: string, cause: string): never {
  throw new InputError({ file: flag }, cause);
}

function issuerAt(address: string): URL {
  const refuse = (cause: string): never => fail("--oidc-issuer", cause);
  const issuer = URL.canParse(address) ? new URL(address) : undefined;
  if (!issuer || issuer.href !== issuer.origin + issuer.pathname)
    return refuse("give the provider's address, such as https://login.school.example");
  if (issuer.protocol !== "https:" && !(issuer.protocol === "http:" && LOOPBACK.test(issuer.hostname)))
    refuse("give an https address. Plain http is only for a provider on this machine");
  if (issuer.pathname.includes("/.well-known/"))
    refuse("give the address without /.well-known/ and what follows");
  if (ANY_TENANT.test(issuer.href))
    refuse("give your school's own tenant, as in https://login.microsoftonline.com/TENANT-ID/v2.0");
  return issuer;
}

export function schoolProviderFrom({
  oidcIssuer,
  oidcClient,
  oidcClaim,
}: SchoolFlags): SchoolProvider | undefined {
  if ([oidcIssuer, oidcClient, oidcClaim].every((flag) => flag === undefined)) return undefined;
  return new SchoolProvider({
    issuer: issuerAt(oidcIssuer ?? ""),
    clientId: oidcClient || fail("--oidc-client", "give the client id that the provider made for this site"),
    // Everyone on a machine can read a process's flags.
    secret:
      process.env.JUDGE_OIDC_SECRET?.trim() ||
      fail("JUDGE_OIDC_SECRET", "set this environment variable to the client's secret"),
    claim: oidcClaim || EMAIL_CLAIM,
  });
}

import type { RequestContext } from "./context.ts";

type Name = "session" | "language" | "view" | "school";
type Exchange = Pick<RequestContext, "site" | "request" | "reply">;

const YEAR_SECONDS = 365 * 86_400;

const isSecure = ({ site }: Exchange): boolean => site.address.startsWith("https:");

/** With this prefix, a browser lets no other host of the school's domain set the cookie. */
const fullName = (exchange: Exchange, name: Name): string =>
  `${isSecure(exchange) ? "__Host-" : ""}${name}-${exchange.site.id}`;

export function cookie(exchange: Exchange, name: Name): string | undefined {
  return exchange.request.cookies?.[fullName(exchange, name)];
}

/** Only the language outlasts the browser's window, since the computer may be shared. */
export function setCookie(exchange: Exchange, name: Name, value: string | undefined): void {
  const maxAge = value === undefined ? 0 : name === "language" ? YEAR_SECONDS : undefined;
  exchange.reply.setCookie(fullName(exchange, name), value ?? "", {
    path: "/",
    httpOnly: true,
    sameSite: "lax",
    secure: isSecure(exchange),
    maxAge,
  });
}

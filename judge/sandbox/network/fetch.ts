// `fetch`, which reaches the plan's replies and this process's own servers, and nothing else.
import type { NetworkReply } from "../../value/environment.ts";
import { type Received, exchange } from "./exchange.ts";
import { isLocal, servers } from "./loopback.ts";

const MAX_REDIRECTS = 20;
const WITHOUT_BODY = [204, 205, 304];
const STATUS_TEXTS: Record<number, string> = {
  200: "OK",
  201: "Created",
  204: "No Content",
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  500: "Internal Server Error",
};

export const requests: object[] = [];
let replies: NetworkReply[] = [];

export function restart(own: NetworkReply[] = []): void {
  replies = own;
  requests.length = 0;
}

const queryOf = ({ searchParams }: URL): string => JSON.stringify([...searchParams].sort());

/** One with a query goes before one without, and a whole address before a path. */
function replyTo(method: string, url: URL): NetworkReply | undefined {
  const rankOf = ({ method: own, address }: NetworkReply): number => {
    const wanted = new URL(address, url);
    const fits = own === method && wanted.origin === url.origin && wanted.pathname === url.pathname;
    if (!fits || (wanted.search !== "" && queryOf(wanted) !== queryOf(url))) return 0;
    return 1 + (wanted.search ? 2 : 0) + (address.startsWith("/") ? 0 : 1);
  };
  const best = Math.max(1, ...replies.map(rankOf));
  return replies.find((own) => rankOf(own) === best);
}

async function answer(
  method: string,
  url: URL,
  headers: [string, string][],
  body: Uint8Array | undefined,
): Promise<Received | undefined> {
  const port = Number(url.port || 80);
  const server = url.protocol === "http:" && isLocal(url.hostname) ? servers.get(port) : undefined;
  if (server) return exchange(server, port, { method, path: url.pathname + url.search, headers, body });
  await new Promise((resolve) => setImmediate(resolve));
  const reply = replyTo(method, url);
  return reply && { ...reply, statusText: STATUS_TEXTS[reply.status] ?? "", body: Buffer.from(reply.body) };
}

/** A page has classes of its own for these, which Node's `Request` does not know. */
function inNodesTerms({ body, signal: _, headers, ...rest }: Record<string, unknown>): RequestInit {
  const kind = Object.prototype.toString.call(body).slice("[object ".length, -1);
  const entries = (own: unknown): [string, string][] => [...(own as Iterable<[string, string]>)];
  const form = new FormData();
  if (kind === "FormData") for (const [name, value] of entries(body)) form.append(name, value);
  const own =
    kind === "URLSearchParams" ? new URLSearchParams(entries(body)) : kind === "FormData" ? form : body;
  const isList = typeof headers === "object" && headers !== null && Symbol.iterator in headers;
  return {
    ...rest,
    ...(body !== undefined && { body: own }),
    ...(headers !== undefined && { headers: isList ? entries(headers) : headers }),
  } as RequestInit;
}

/** `base` is the page's address. */
export async function fetchInside(input: unknown, given: unknown, base?: string): Promise<Response> {
  const options = (given ?? {}) as Record<string, unknown>;
  const written = input instanceof Request ? input.url : String(input);
  const signal = (options.signal ?? (input instanceof Request ? input.signal : undefined)) as
    AbortSignal | undefined;
  let url = new URL(written, base ?? "http://localhost");
  const request = new Request(input instanceof Request ? input : url, inNodesTerms(options));
  let [method, body] = [
    request.method,
    request.body ? new Uint8Array(await request.arrayBuffer()) : undefined,
  ];
  requests.push({ method, url: written, body: body && Buffer.from(body).toString() });

  for (let redirects = 0; ; redirects++) {
    const received = await answer(method, url, [...request.headers], body).catch(() => undefined);
    if (signal?.aborted) throw signal.reason;
    if (!received || redirects > MAX_REDIRECTS)
      throw new TypeError(base ? "Failed to fetch" : "fetch failed");
    const { status, statusText, headers } = received;
    const location = headers.find(([name]) => name === "location")?.[1];
    if (location && status >= 301 && status <= 308 && request.redirect === "follow") {
      url = new URL(location, url);
      if (status < 307) [method, body] = ["GET", undefined];
      continue;
    }
    const response = new Response(WITHOUT_BODY.includes(status) ? null : received.body, {
      status,
      statusText,
      headers,
    });
    return Object.defineProperties(response, {
      url: { value: url.href },
      redirected: { value: redirects > 0 },
    });
  }
}

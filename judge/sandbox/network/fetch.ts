// `fetch`, which reaches the plan's replies and this process's own servers, and nothing else.
import type { NetworkReply } from "../../value/environment.ts";
import { replyTo } from "../../value/network-replies.ts";
import { type HttpReply, exchange } from "./exchange.ts";
import { isLocal, servers } from "./loopback.ts";

const MAX_REDIRECTS = 20;
const WITHOUT_BODY = [204, 205, 304];

export const requests: object[] = [];
let replies: NetworkReply[] = [];

export function restart(own: NetworkReply[] = []): void {
  replies = own;
  requests.length = 0;
}

const statusTextOf = (status: number): string =>
  (require("node:http") as typeof import("node:http")).STATUS_CODES[status] ?? "";

function inAddress({ href }: URL): HttpReply {
  const [, type = "", isBase64, data = ""] = /^data:([^,]*?)(;base64)?,(.*)$/s.exec(href) ?? [];
  const body = Buffer.from(decodeURIComponent(data), isBase64 ? "base64" : "utf8");
  return { status: 200, statusText: "OK", headers: [["content-type", type || "text/plain"]], body };
}

/** For a request that cannot wait. A server of the submission's own could not answer it meanwhile. */
export function fetchAtOnce(
  method: string,
  written: string,
  body: unknown,
  base?: string,
): HttpReply | undefined {
  requests.push({ method, url: written, body: body == null ? undefined : String(body) });
  return planned(method, new URL(written, base ?? "http://localhost"));
}

function planned(method: string, url: URL): HttpReply | undefined {
  if (url.protocol === "data:") return inAddress(url);
  const reply = replyTo(replies, method, url);
  return reply && { ...reply, statusText: statusTextOf(reply.status), body: Buffer.from(reply.body) };
}

async function answer(
  method: string,
  url: URL,
  headers: [string, string][],
  body: Uint8Array | undefined,
): Promise<HttpReply | undefined> {
  const port = Number(url.port || 80);
  const server = url.protocol === "http:" && isLocal(url.hostname) ? servers.get(port) : undefined;
  if (server) return exchange(server, port, { method, path: url.pathname + url.search, headers, body });
  await new Promise((resolve) => setImmediate(resolve));
  return planned(method, url);
}

/** `base` is the page's address. */
export async function fetchInside(input: unknown, given: unknown, base?: string): Promise<Response> {
  const options = (given ?? {}) as Record<string, unknown>;
  const written = input instanceof Request ? input.url : String(input);
  const signal = (options.signal ?? (input instanceof Request ? input.signal : undefined)) as
    AbortSignal | undefined;
  let url = new URL(written, base ?? "http://localhost");
  const request = new Request(input instanceof Request ? input : url, { ...options, signal: undefined });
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

// A case's request to the submission's server.
import type { Server } from "node:net";
import type { HttpQuestion } from "../../value/environment.ts";
import type { AskedServer } from "../page-protocol.ts";
import { type HttpReply, exchange } from "./exchange.ts";
import { servers } from "./loopback.ts";

const MAX_SHOWN = 2000;
/** These say nothing about the student's code, and the date differs each time. */
const ROUTINE_HEADER =
  /^(date|connection|keep-alive|content-length|transfer-encoding|etag|x-powered-by|content-security-policy|x-content-type-options)$/;

type App = Partial<{
  ready: () => Promise<void>;
  server: Server;
  callback: () => never;
  handle: unknown;
  listen: unknown;
  emit: unknown;
}>;

/** A server of Node's, an app of Express, Fastify or Koa, or a function of a request and a response. */
async function serverOf(value: unknown): Promise<Server | undefined> {
  const http: typeof import("node:http") = require("node:http");
  const app = Object(value) as App;
  if (value instanceof http.Server) return value;
  if (typeof app.ready === "function" && app.server instanceof http.Server)
    return (await app.ready(), app.server);
  if (typeof app.callback === "function" && app.listen) return http.createServer(app.callback());
  return typeof value === "function" && app.handle && app.listen
    ? http.createServer(value as never)
    : undefined;
}

function parsed(text: string): Record<string, unknown> {
  try {
    return { json: JSON.parse(text) };
  } catch {
    return { text };
  }
}

function partsOf({ wants }: HttpQuestion, { status, headers, body }: HttpReply): AskedServer["parts"] {
  const valueOf = ([name, hasParameters]: [string, boolean]): [string, string][] => {
    const values = headers.filter(([own]) => own === name).map(([, value]) => value);
    // `application/json` also takes `application/json; charset=utf-8`.
    return values.length === 0
      ? []
      : [[name, name === "content-type" && !hasParameters ? values[0]!.split(";")[0]! : values.join(", ")]];
  };
  return {
    ...(wants.status && { status }),
    ...(wants.headers.length > 0 && { headers: Object.fromEntries(wants.headers.flatMap(valueOf)) }),
    ...(wants.body && (wants.body === "json" ? parsed(body.toString()) : { text: body.toString() })),
  };
}

export async function ask(question: HttpQuestion, exported: unknown[]): Promise<AskedServer | undefined> {
  let [port, server] = [...servers][0] ?? [3000, undefined];
  for (const value of exported) server ??= await serverOf(value);
  const handler = exported.find((own) => typeof own === "function" && own.length === 2);
  server ??= handler
    ? (require("node:http") as typeof import("node:http")).createServer(handler as never)
    : undefined;
  if (!server) return undefined;
  const received = await exchange(server, port, {
    ...question,
    path: encodeURI(question.path).replace(/%25(?=[\da-f]{2})/gi, "%"),
  });
  const headers = received.headers
    .filter(([name]) => !ROUTINE_HEADER.test(name))
    .map(([name, value]) => `${name}: ${value}\n`);
  const text = `${received.status} ${received.statusText}\n${headers.join("")}\n${received.body}`;
  return { parts: partsOf(question, received), text: text.trimEnd().slice(0, MAX_SHOWN) };
}

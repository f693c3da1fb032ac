import { randomBytes } from "node:crypto";
import type { FastifyError, FastifyReply } from "fastify";
import { InputError } from "../../files/input-error.ts";
import { HttpError } from "../http-error.ts";
import { isApi } from "../http/authorize.ts";
import type { RequestContext } from "../http/context.ts";
import { SHEET_BODY_BYTES } from "../http/input.ts";
import type { HttpAnswer } from "../http/route.ts";
import { errorPage, framed } from "../layout/frame.ts";
import { noticesOf } from "../models/notices.ts";
import { HAND_IN_BODY_BYTES, UPLOAD_BODY_BYTES, UPLOAD_LIMITS, tooLarge } from "../models/upload.ts";

/** The editor writes a style sheet of its own, which the nonce lets through. */
function pagePolicy(nonce: string): string {
  return `default-src 'none'; script-src 'self'; style-src 'self' 'nonce-${nonce}'; img-src 'self' data:; connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`;
}

/** Our own script asks, and not the browser's window. */
const isScripted = ({ request }: RequestContext): boolean => request.headers["x-user"] !== undefined;

function attachment(name: string): string {
  const escaped = [...Buffer.from(name)].map((byte) =>
    /[\w.-]/.test(String.fromCharCode(byte))
      ? String.fromCharCode(byte)
      : `%${byte.toString(16).padStart(2, "0")}`,
  );
  return `attachment; filename*=UTF-8''${escaped.join("")}`;
}

export async function send(context: RequestContext, answer: HttpAnswer): Promise<FastifyReply> {
  const reply = context.reply.code(answer.status ?? 200).header("cache-control", "no-store");
  if ("json" in answer) return reply.send(answer.json);
  if ("redirect" in answer)
    return isScripted(context)
      ? reply.send({ location: answer.redirect })
      : reply.redirect(answer.redirect, 303);
  if ("file" in answer) {
    if (answer.name) reply.header("content-disposition", attachment(answer.name));
    return reply
      .type(answer.type)
      .send(typeof answer.file === "string" ? answer.file : Buffer.from(answer.file));
  }
  const { site, course, seesAll, language } = context;
  const notices = course && seesAll && !answer.status ? await noticesOf(site, course, language) : [];
  const nonce = randomBytes(16).toString("hex");
  return reply
    .header("content-security-policy", pagePolicy(nonce))
    .type("text/html; charset=utf-8")
    .send(framed(context, answer.page, notices, nonce));
}

function httpErrorFor(error: unknown, { site, request }: RequestContext): HttpError {
  if (error instanceof HttpError) return error;
  // Only a sheet that staff uploaded gets this far as an error with a place.
  if (error instanceof InputError && request.routeOptions.bodyLimit === SHEET_BODY_BYTES)
    return new HttpError(400, () => error.message);
  const { statusCode = 500, message } = error as FastifyError;
  if (statusCode === 413)
    return request.routeOptions.bodyLimit === HAND_IN_BODY_BYTES
      ? tooLarge(UPLOAD_LIMITS.megabytesWithRubric)
      : request.routeOptions.bodyLimit === UPLOAD_BODY_BYTES
        ? tooLarge()
        : new HttpError(413, (words) => words.bodyTooLarge);
  if (statusCode < 500) return new HttpError(400, (words) => words.unreadable(message));
  // A stack helps with a bug of ours, and would flood the log while the database is away.
  const isBug = error instanceof TypeError || error instanceof RangeError;
  site.warn(`${request.method} ${request.routeOptions.url}: ${isBug ? error.stack : error}`);
  return new HttpError(503, (words) => words.fault);
}

export function sendError(context: RequestContext, error: unknown): Promise<FastifyReply> {
  const { request, reply, words } = context;
  const { status, wordedIn } = httpErrorFor(error, context);
  const text = wordedIn(words.errors);
  if (status === 401 && isApi(request)) reply.header("www-authenticate", "Bearer");
  if (isApi(request) || isScripted(context)) return send(context, { status, json: { error: text } });
  if (status === 401 && request.method === "GET")
    return send(context, {
      redirect: request.url === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next: request.url })}`,
    });
  return send(context, { status, page: errorPage(context, status, text) });
}

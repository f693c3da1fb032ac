import { setTimeout as sleep } from "node:timers/promises";
import cookies from "@fastify/cookie";
import forms from "@fastify/formbody";
import helmet from "@fastify/helmet";
import multipart from "@fastify/multipart";
import { type FastifyInstance, type FastifyReply, type FastifyRequest, fastify } from "fastify";
import { HttpError, notFound } from "../http-error.ts";
import { authorize, contextOf } from "../http/authorize.ts";
import type { RequestContext } from "../http/context.ts";
import { enterSitting } from "../http/sitting.ts";
import { serveAssets } from "../layout/assets.ts";
import type { Site } from "../site.ts";
import { send, sendError } from "./answers.ts";
import { Arrivals } from "./arrivals.ts";
import { ROUTES } from "./routes.ts";

const FORM_BYTES = 200_000;
/** If the database takes longer to say who is asking, a hand-in is read meanwhile. */
const AUTHORIZE_MILLISECONDS = 20;
const REQUEST_MILLISECONDS = 120_000;
/** For all that is no page. It keeps a script in a teacher's SVG from running, should someone open that by itself. */
const INERT = {
  defaultSrc: ["'none'"],
  styleSrc: ["'unsafe-inline'"],
  frameAncestors: ["'none'"],
  sandbox: [],
};

/** Behind a proxy on this machine, a visitor's own address is the one that the proxy passes on. */
export async function createServer(site: Site, isBehindProxy: boolean): Promise<FastifyInstance> {
  const server = fastify({
    bodyLimit: FORM_BYTES,
    requestTimeout: REQUEST_MILLISECONDS,
    trustProxy: isBehindProxy && "loopback",
  });
  await server.register(cookies);
  await server.register(forms);
  await server.register(multipart);
  await server.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: INERT },
    originAgentCluster: false,
    referrerPolicy: { policy: "same-origin" },
    strictTransportSecurity: site.address.startsWith("https:") && { includeSubDomains: false },
  });
  // The route's pattern, since an address can hold a sign-in link's secret.
  server.addHook("onResponse", async ({ method, routeOptions }, { statusCode, elapsedTime }) =>
    site.record("request", {
      method,
      route: routeOptions.url,
      status: statusCode,
      milliseconds: Math.round(elapsedTime),
    }),
  );
  serveAssets(server);

  const contexts = new WeakMap<FastifyRequest, RequestContext>();
  const contextFor = (request: FastifyRequest, reply: FastifyReply): RequestContext => {
    if (!contexts.has(request)) contexts.set(request, contextOf(site, request, reply));
    return contexts.get(request)!;
  };
  const authorizations = new WeakMap<FastifyRequest, Promise<void>>();
  const arrivals = new Arrivals();
  for (const own of ROUTES)
    server.route({
      method: own.method,
      url: own.url,
      bodyLimit: own.bodyLimit,
      // Before any body is read.
      async onRequest(request, reply) {
        const authorized = authorize(contextFor(request, reply), own);
        authorizations.set(request, authorized);
        await (own.isHandIn ? Promise.race([authorized, sleep(AUTHORIZE_MILLISECONDS)]) : authorized);
      },
      async handler(request, reply) {
        const context = contextFor(request, reply);
        if (own.isHandIn) context.receivedAt = arrivals.timeOf(request);
        try {
          await authorizations.get(request);
          if (own.isHandIn) enterSitting(context);
          return await send(context, await own.answer(context));
        } catch (error) {
          if (own.isHandIn && !(error instanceof HttpError)) arrivals.keep(request, context.receivedAt);
          throw error;
        }
      },
    });
  server.setErrorHandler((error, request, reply) => sendError(contextFor(request, reply), error));
  server.setNotFoundHandler(async (request, reply) => {
    await authorize(contextFor(request, reply), { access: "anyone", method: "GET" });
    notFound();
  });
  return server;
}

import cookies from "@fastify/cookie";
import forms from "@fastify/formbody";
import helmet from "@fastify/helmet";
import multipart from "@fastify/multipart";
import { type FastifyInstance, type FastifyReply, type FastifyRequest, fastify } from "fastify";
import { notFound } from "../http-error.ts";
import { ROUTES } from "./routes.ts";
import type { Site } from "../site.ts";
import { authorize, callOf } from "../http/authorize.ts";
import { send, sendError } from "./answers.ts";
import { serveAssets } from "../layout/assets.ts";
import type { RequestContext, CourseContext } from "../http/route.ts";

const FORM_BYTES = 200_000;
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

  const calls = new WeakMap<FastifyRequest, RequestContext>();
  const callFor = (request: FastifyRequest, reply: FastifyReply): RequestContext => {
    if (!calls.has(request)) calls.set(request, callOf(site, request, reply));
    return calls.get(request)!;
  };
  for (const route of ROUTES) {
    server.route({
      method: route.method,
      url: route.url,
      bodyLimit: route.bodyLimit,
      onRequest: (request, reply) => authorize(callFor(request, reply), route),
      handler: async (request, reply) =>
        send(callFor(request, reply), await route.answer(callFor(request, reply) as CourseContext)),
    });
  }
  server.setErrorHandler((error, request, reply) => sendError(callFor(request, reply), error));
  server.setNotFoundHandler(async (request, reply) => {
    await authorize(callFor(request, reply), { access: "anyone", method: "GET" });
    notFound();
  });
  return server;
}

import { createHash } from "node:crypto";
import fs from "node:fs";
import { gzipSync } from "node:zlib";
import type { FastifyInstance } from "fastify";
import { builtFile } from "../../installation.ts";
import { SITE_STYLE } from "./style.ts";

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#1b57b5"/><path d="M8 17l6 6 10-13" fill="none" stroke="#fff" stroke-width="4" stroke-linecap="round" stroke-linejoin="round"/></svg>`;

const script = (name: string): [string, () => Buffer] => [
  "text/javascript; charset=utf-8",
  () => fs.readFileSync(builtFile(`site-${name}`)),
];

/** The student's page runs here, in an origin of its own. It may load only what it has made itself. */
const PREVIEW_POLICY = [
  "sandbox allow-scripts allow-forms",
  "default-src blob: data:",
  "script-src blob: data: 'unsafe-inline' 'unsafe-eval'",
  "style-src blob: data: 'unsafe-inline'",
  "form-action 'none'",
  "base-uri 'none'",
  "frame-ancestors 'self'",
].join("; ");

const previewFrame = (): Buffer =>
  Buffer.from(`<!doctype html><body><script>${fs.readFileSync(builtFile("site-frame.js"))}</script>`);

const SOURCES = {
  "site.css": ["text/css; charset=utf-8", () => Buffer.from(SITE_STYLE)],
  "icon.svg": ["image/svg+xml", () => Buffer.from(ICON)],
  "page.js": script("page.js"),
  "editor.js": script("editor.js"),
  "preview.html": ["text/html; charset=utf-8", previewFrame],
} satisfies Record<string, [type: string, read: () => Buffer]>;

const addresses = new Map<string, string>();

/** It changes with the content, so a browser may keep an asset for good. */
export function assetAddress(name: keyof typeof SOURCES): string {
  return addresses.get(name)!;
}

export function serveAssets(server: FastifyInstance): void {
  for (const [name, [type, read]] of Object.entries(SOURCES)) {
    const plain = read();
    const packed = gzipSync(plain);
    addresses.set(name, `/assets/${name}?${createHash("sha256").update(plain).digest("hex").slice(0, 12)}`);
    server.get(`/assets/${name}`, (request, reply) => {
      reply
        .type(type)
        .headers({ "cache-control": "public, max-age=31536000, immutable", vary: "accept-encoding" });
      if (name === "preview.html") reply.header("content-security-policy", PREVIEW_POLICY);
      return /\bgzip\b/.test(request.headers["accept-encoding"] ?? "")
        ? reply.header("content-encoding", "gzip").send(packed)
        : reply.send(plain);
    });
  }
}

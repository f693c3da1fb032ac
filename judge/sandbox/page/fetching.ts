// A page's `fetch`, which speaks in the page's own classes where Node's speaks in those of Node.
import type { PageHooks } from "../page-protocol.ts";
import { bytesOf } from "./transfers.ts";
import { type PageWindow, define, lazily } from "./window.ts";

export type FileFinder = (address: string) => { path: string; text: string } | undefined;

const TYPES: Record<string, string> = { css: "text/css", json: "application/json" };

function bodyForNode(window: PageWindow, body: unknown): unknown {
  if (body instanceof window.File) return new File([bytesOf(body)], body.name, { type: body.type });
  if (body instanceof window.Blob) return new Blob([bytesOf(body)], { type: body.type });
  if (body instanceof window.URLSearchParams) return new URLSearchParams([...body]);
  if (!(body instanceof window.FormData)) return body;
  const form = new FormData();
  for (const [name, value] of body) form.append(name, bodyForNode(window, value) as string);
  return form;
}

function responseFor(window: PageWindow, response: Response): Response {
  const { text, arrayBuffer, clone } = Response.prototype;
  const type = response.headers.get("content-type") ?? "";
  return Object.assign(response, {
    json: () => window.Promise.resolve(text.call(response)).then((own) => window.JSON.parse(own)),
    blob: () =>
      window.Promise.resolve(arrayBuffer.call(response)).then((own) => new window.Blob([own], { type })),
    clone: () => responseFor(window, clone.call(response)),
  });
}

export function addFetch(window: PageWindow, hooks: PageHooks, fileAt: FileFinder): void {
  const optionsForNode = (options: RequestInit | undefined): RequestInit | undefined =>
    options?.body == null ? options : { ...options, body: bodyForNode(window, options.body) as BodyInit };
  /** The site's own files are there for whoever asks. */
  const ownFile = (input: unknown, options: RequestInit | undefined, error: unknown): Response => {
    const isPlain = !options?.signal?.aborted && /^get$/i.test(options?.method ?? "get");
    const address =
      isPlain &&
      URL.canParse(String(input), window.location.href) &&
      new URL(String(input), window.location.href);
    const file = address && fileAt(address.href);
    if (!file) throw error instanceof TypeError ? new window.TypeError(error.message) : error;
    const headers = { "content-type": TYPES[file.path.split(".").at(-1)!] ?? "text/html" };
    return new Response(file.text, { statusText: "OK", headers });
  };
  define(window, {
    fetch: (input: unknown, options?: RequestInit) =>
      window.Promise.resolve(hooks.fetch(input, optionsForNode(options), window.location.href))
        .catch((error: unknown) => ownFile(input, options, error))
        .then((response) => responseFor(window, response)),
  });
  lazily(window, "XMLHttpRequest", () => hooks.xhrFor(window));
  lazily(
    window,
    "Request",
    () =>
      class extends Request {
        constructor(input: RequestInfo | URL, options?: RequestInit) {
          const address = input instanceof Request ? input : new URL(input, window.location.href);
          // Node's class takes no signal of the page's.
          super(address, { ...optionsForNode(options), signal: undefined });
          if (options?.signal) Object.defineProperty(this, "signal", { value: options.signal });
        }
      },
  );
}

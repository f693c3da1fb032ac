// `XMLHttpRequest`, on top of `fetch`.
import type { HttpReply } from "./exchange.ts";
import { fetchAtOnce, fetchInside } from "./fetch.ts";

const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };
const EVENTS = ["readystatechange", "loadstart", "progress", "load", "error", "abort", "timeout", "loadend"];

type Realm = Pick<typeof globalThis, "EventTarget" | "Event" | "JSON" | "Error" | "fetch"> & {
  location?: { href: string };
};

/** Its events are those of the realm, so that an error in a listener is reported there. */
export function xhrFor(window: object): unknown {
  const realm = window as Realm;
  // A page's own knows its forms and blobs.
  const send = realm.location ? realm.fetch : fetchInside;
  class XMLHttpRequest extends realm.EventTarget {
    readyState = STATES.UNSENT;
    status = 0;
    statusText = "";
    responseType = "";
    responseText = "";
    responseURL = "";
    response: unknown = "";
    readonly upload = new realm.EventTarget();
    #request: { method: string; url: string; headers: [string, string][]; isAsync: boolean } | undefined;
    #headers: Headers | undefined;

    constructor() {
      super();
      for (const type of EVENTS) {
        Reflect.set(this, `on${type}`, null);
        this.addEventListener(type, (event) =>
          (Reflect.get(this, `on${type}`) as Function | null)?.call(this, event),
        );
      }
    }

    open(method: string, url: unknown, isAsync = true): void {
      this.#request = { method: method.toUpperCase(), url: String(url), headers: [], isAsync };
      this.#reach(STATES.OPENED);
    }

    setRequestHeader(name: string, value: string): void {
      this.#request?.headers.push([name, value]);
    }

    getResponseHeader(name: string): string | null {
      return this.#headers?.get(name) ?? null;
    }

    getAllResponseHeaders(): string {
      return [...(this.#headers ?? [])].map(([name, value]) => `${name}: ${value}\r\n`).join("");
    }

    overrideMimeType(): void {}

    abort(): void {
      this.#request = undefined;
      this.#reach(STATES.DONE, "abort", "loadend");
    }

    send(body?: unknown): void {
      const request = this.#request;
      if (!request)
        throw new realm.Error(
          "Failed to execute 'send' on 'XMLHttpRequest': The object's state must be OPENED.",
        );
      const { method, url, headers } = request;
      if (!request.isAsync)
        return this.#receiveAtOnce(request, fetchAtOnce(method, url, body, realm.location?.href));
      this.dispatchEvent(new realm.Event("loadstart"));
      const options = { method, headers, body: /^(GET|HEAD)$/.test(method) ? undefined : body };
      void send(url, options as RequestInit).then(
        async (response) => this.#receive(request, response, await response.text()),
        () => request === this.#request && this.#reach(STATES.DONE, "error", "loadend"),
      );
    }

    #receiveAtOnce(request: { url: string }, received: HttpReply | undefined): void {
      if (!received)
        throw Object.assign(new realm.Error(`Failed to load '${request.url}'.`), { name: "NetworkError" });
      this.#receive(
        request,
        { ...received, headers: new Headers(received.headers), url: request.url },
        String(received.body),
      );
    }

    #receive(
      request: object,
      { status, statusText, headers, url }: Pick<Response, "status" | "statusText" | "headers" | "url">,
      text: string,
    ): void {
      if (request !== this.#request) return;
      Object.assign(this, { status, statusText, responseURL: url });
      this.#headers = headers;
      this.#reach(STATES.HEADERS_RECEIVED);
      this.responseText = this.response = text;
      this.#reach(STATES.LOADING, "progress");
      try {
        if (this.responseType === "json") this.response = realm.JSON.parse(text);
      } catch {
        this.response = null;
      }
      this.#reach(STATES.DONE, "load", "loadend");
    }

    #reach(state: number, ...events: string[]): void {
      this.readyState = state;
      const progress = { loaded: Buffer.byteLength(this.responseText), total: 0, lengthComputable: false };
      this.dispatchEvent(new realm.Event("readystatechange"));
      for (const type of events) this.dispatchEvent(Object.assign(new realm.Event(type), progress));
    }
  }
  Object.assign(XMLHttpRequest.prototype, STATES);
  return Object.assign(XMLHttpRequest, STATES);
}

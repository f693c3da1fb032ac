// What a sandboxed frame lacks, or would do to the editor around it.
import { addressOf } from "../../../value/environment.ts";
import { replyTo } from "../../../value/network-replies.ts";
import type { Assets } from "./assets.ts";
import { type FrameOrder, tell } from "./messages.ts";

function storage(name: "localStorage" | "sessionStorage", kept: [string, string][] = []): Storage {
  const items = new Map(kept);
  const changed = (): void => tell({ kind: "state", state: { [name]: [...items] } });
  const methods = {
    getItem: (key: unknown) => items.get(String(key)) ?? null,
    setItem: (key: unknown, value: unknown) => (items.set(String(key), String(value)), changed()),
    removeItem: (key: unknown) => (items.delete(String(key)), changed()),
    clear: () => (items.clear(), changed()),
    key: (index: number) => [...items.keys()][index] ?? null,
    get length() {
      return items.size;
    },
  };
  return new Proxy({} as Storage, {
    get: (_, key) => (key in methods ? Reflect.get(methods, key) : items.get(key as string)),
    set: (_, key, value) => (methods.setItem(key, value), true),
    deleteProperty: (_, key) => (methods.removeItem(key), true),
    has: (_, key) => key in methods || items.has(key as string),
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, key) =>
      items.has(key as string)
        ? { value: items.get(key as string), enumerable: true, configurable: true }
        : undefined,
  });
}

export function shown(value: unknown): string {
  if (value instanceof Element) return value.outerHTML;
  if (typeof value !== "object" || value instanceof Error) return String(value);
  const inner = (_: string, own: unknown): unknown =>
    own instanceof Element
      ? own.outerHTML
      : own instanceof Map || own instanceof Set || own instanceof NodeList
        ? [...own]
        : own;
  try {
    return JSON.stringify(value, inner);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

export function installStandIns({ page, state }: FrameOrder, assets: Assets, path: string): void {
  const define = (owner: object, name: string, value: unknown): unknown =>
    Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  const print = (...values: unknown[]): void => tell({ kind: "printed", text: values.map(shown).join(" ") });
  for (const name of ["localStorage", "sessionStorage"] as const)
    define(window, name, storage(name, state[name]));
  define(document, "cookie", "");
  for (const name of ["log", "info", "warn", "error", "table", "dir"]) define(console, name, print);
  // The page loads anew at every pause, so it may neither ask something nor take the keyboard from the editor.
  define(window, "alert", (text: unknown) => print("alert:", text));
  define(window, "confirm", (text: unknown) => (print("confirm:", text), true));
  define(window, "prompt", (text: unknown, byDefault = null) => (print("prompt:", text), byDefault));
  for (const [owner, name] of [
    [HTMLElement.prototype, "focus"],
    [HTMLDialogElement.prototype, "showModal"],
  ] as const) {
    const original = Reflect.get(owner, name) as Function;
    define(owner, name, function (this: HTMLElement, ...values: unknown[]) {
      if (document.hasFocus()) Reflect.apply(original, this, values);
      else if (name === "showModal") this.toggleAttribute("open", true);
    });
  }
  // No policy closes this road to the network.
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) Reflect.deleteProperty(window, name);

  const { fetch } = window;
  define(window, "fetch", async (input: RequestInfo | URL, options?: RequestInit): Promise<Response> => {
    const url = new URL(input instanceof Request ? input.url : input, addressOf(path));
    const method = (options?.method ?? (input instanceof Request ? input.method : "GET")).toUpperCase();
    const reply = replyTo(page.replies, method, url);
    if (reply) return new Response(reply.body || null, reply);
    const file = method === "GET" ? assets.find(url.href, path) : undefined;
    return file ? new Response(file.content) : fetch(input, options);
  });
}

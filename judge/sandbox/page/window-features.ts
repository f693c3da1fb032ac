// What a browser's window has, and jsdom's lacks.
import type { PageHooks } from "../page-protocol.ts";
import { guess } from "./guesses.ts";
import { matchesMedia } from "./media.ts";
import { type PageWindow, define } from "./window.ts";

/** Node has these as a browser does. Some take long to load, so each is fetched at its first use. */
const FROM_NODE = [
  "Request",
  "Response",
  "TextEncoder",
  "TextDecoder",
  "ReadableStream",
  "MessageChannel",
  "BroadcastChannel",
  "structuredClone",
];

const nothing = (): void => {};

function lazily(window: PageWindow, name: string, make: () => unknown): void {
  const set = (value: unknown): void =>
    void Object.defineProperty(window, name, { value, writable: true, configurable: true });
  Object.defineProperty(window, name, {
    get: () => (set(make()), Reflect.get(window, name)),
    set,
    configurable: true,
  });
}

/** What comes out of Node's realm must be the page's own, or `instanceof` would say no. */
function fetchFor(window: PageWindow, hooks: PageHooks): typeof fetch {
  return (input, options) =>
    new window.Promise((resolve, reject) => {
      const fail = (error: Error): void =>
        reject(error instanceof TypeError ? new window.TypeError(error.message) : error);
      hooks.fetch(input, options, window.location.href).then((response) => {
        resolve(
          Object.assign(response, {
            json: () => window.Promise.resolve(response.text()).then((text) => window.JSON.parse(text)),
          }),
        );
      }, fail);
    });
}

/** Without layout, everything is in view. */
function observerFor(isAlwaysInView: boolean): unknown {
  return class {
    constructor(private readonly callback: (entries: object[], observer: object) => void) {}
    observe(target: Element): void {
      if (isAlwaysInView)
        setImmediate(() =>
          this.callback(
            [{ target, isIntersecting: guess("IntersectionObserver", true, false), intersectionRatio: 1 }],
            this,
          ),
        );
    }
    unobserve = nothing;
    disconnect = nothing;
  };
}

export function addWindowFeatures(window: PageWindow, hooks: PageHooks): void {
  const { EventTarget, MouseEvent, Promise, navigator } = window;
  for (const name of FROM_NODE) lazily(window, name, () => Reflect.get(globalThis, name));
  lazily(window, "XMLHttpRequest", () => hooks.xhrFor(window));
  let clipboard = "";
  define(window, {
    // The plan's clock and seed hold for Node's own.
    Date,
    fetch: fetchFor(window, hooks),
    WebSocket: undefined,
    // The user reads each message, agrees to each question, and types the case's input.
    ...{ alert: nothing, confirm: () => true, prompt: () => prompt() },
    ...{
      scroll: nothing,
      scrollTo: nothing,
      scrollBy: nothing,
      print: nothing,
      focus: nothing,
      blur: nothing,
      open: () => null,
    },
    matchMedia: (media: string) =>
      Object.assign(new EventTarget(), {
        media,
        matches: matchesMedia(media),
        addListener: nothing,
        removeListener: nothing,
      }),
    requestIdleCallback: (callback: Function) =>
      window.setTimeout(() => callback({ didTimeout: false, timeRemaining: () => 50 })),
    cancelIdleCallback: (id: number) => window.clearTimeout(id),
    IntersectionObserver: observerFor(true),
    ResizeObserver: observerFor(false),
    DragEvent: class DragEvent extends MouseEvent {},
    CSS: {
      escape: (text: string) =>
        String(text)
          .replace(/^\d/, "\\3$& ")
          .replace(/[^\w\u0080-\uffff\\ -]|(?<!\\3\d) /g, "\\$&"),
      supports: () => true,
    },
  });
  window.Math.random = () => Math.random();
  Reflect.set(window.Error, "stackTraceLimit", 50);
  define(window.URL, { createObjectURL: () => `blob:${window.origin}/0`, revokeObjectURL: nothing });
  define(navigator, {
    clipboard: {
      writeText: (text: string) => Promise.resolve(void (clipboard = String(text))),
      readText: () => Promise.resolve(clipboard),
    },
    vibrate: () => true,
  });
}

// What a browser's window has, and jsdom's lacks.
import reportException from "jsdom/lib/jsdom/living/helpers/runtime-script-errors.js";
import type { PageHooks } from "../page-protocol.ts";
import { supports } from "./declarations.ts";
import { type FileFinder, addFetch } from "./fetching.ts";
import { guess } from "./guesses.ts";
import { matchesMedia } from "./media.ts";
import { standInClass } from "./stand-ins.ts";
import { type PageWindow, define, lazily } from "./window.ts";

/** Node has these as a browser does. Some take long to load, so each is fetched at its first use. */
const FROM_NODE = [
  "Headers",
  "Response",
  "TextEncoder",
  "TextDecoder",
  "ReadableStream",
  "MessageChannel",
  "BroadcastChannel",
];

/** Code may use these, and nothing comes of it. */
const UNSEEN = ["PerformanceObserver", "DOMMatrix", "DOMMatrixReadOnly", "OffscreenCanvas", "FontFace"];

const nothing = (): void => {};

/** Without layout, everything is in view. */
function observerFor(isAlwaysInView: boolean): unknown {
  return class {
    constructor(private readonly callback: (entries: object[], observer: object) => void) {}
    observe(target: Element): void {
      if (isAlwaysInView)
        setImmediate(() =>
          this.callback(
            [
              {
                target,
                isIntersecting: guess("IntersectionObserver", true, false),
                intersectionRatio: 1,
                boundingClientRect: target.getBoundingClientRect(),
              },
            ],
            this,
          ),
        );
    }
    takeRecords = (): never[] => [];
    unobserve = nothing;
    disconnect = nothing;
  };
}

export function addWindowFeatures(window: PageWindow, hooks: PageHooks, fileAt: FileFinder): void {
  const { EventTarget } = window;
  for (const name of FROM_NODE) lazily(window, name, () => Reflect.get(globalThis, name));
  addFetch(window, hooks, fileAt);
  lazily(window.crypto, "subtle", () => crypto.subtle);
  for (const name of UNSEEN) lazily(window, name, () => standInClass(name));
  class MediaQueryList extends EventTarget {}
  let name = "";
  define(window, {
    // The plan's clock and seed hold for Node's own.
    Date,
    Intl,
    isSecureContext: true,
    reportError: (error: unknown) => reportException(window, error),
    // So `var name = 5` gives a text.
    get name() {
      return name;
    },
    set name(value: unknown) {
      name = String(value);
    },
    // The user reads each message, agrees to each question, and types the case's input.
    ...{ alert: nothing, confirm: () => true, prompt: () => prompt() },
    ...{
      scroll: nothing,
      scrollTo: nothing,
      scrollBy: nothing,
      print: nothing,
      // Only a window that a script opened can be closed by one.
      close: nothing,
      focus: nothing,
      blur: nothing,
      open: () => null,
    },
    MediaQueryList,
    matchMedia: (media: string) =>
      Object.assign(new MediaQueryList(), {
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
    CSS: {
      escape: (text: string) =>
        String(text)
          .replace(/^\d/, "\\3$& ")
          .replace(/[^\w\u0080-\uffff\\ -]|(?<!\\3\d) /g, "\\$&"),
      supports: (first: string, value?: string) =>
        supports(value === undefined ? first : `${first}:${value}`),
    },
  });
  window.Math.random = () => Math.random();
  Reflect.set(window.Error, "stackTraceLimit", 50);
  define(window.URL, { createObjectURL: () => `blob:${window.origin}/0`, revokeObjectURL: nothing });
  const entry = (own: string): object => ({ name: own, startTime: window.performance.now(), duration: 0 });
  define(window.performance, {
    ...{ mark: entry, measure: entry, clearMarks: nothing, clearMeasures: nothing },
    ...{ getEntriesByName: () => [], getEntriesByType: () => [] },
  });
}

// What a browser's elements have, and jsdom's lack. Where that needs layout, it does nothing.
import { isRendered, styleOf } from "./computed-style.ts";
import { innerTextOf } from "./inner-text.ts";
import { eventWith } from "./transfers.ts";
import { type PageWindow, define } from "./window.ts";

const nothing = (): void => {};

function addText({ HTMLElement, document }: PageWindow): void {
  const nodesOf = (text: unknown): (Node | string)[] =>
    String(text === null ? "" : text)
      .split(/\r\n?|\n/)
      .flatMap((line, index) => [
        ...(index > 0 ? [document.createElement("br")] : []),
        ...(line ? [line] : []),
      ]);
  for (const [name, put] of [
    ["innerText", "replaceChildren"] as const,
    ["outerText", "replaceWith"] as const,
  ])
    Object.defineProperty(HTMLElement.prototype, name, {
      get(this: Element): string {
        return innerTextOf(this);
      },
      set(this: Element, text: unknown): void {
        this[put](...nodesOf(text));
      },
      enumerable: true,
      configurable: true,
    });
  define(HTMLElement.prototype, {
    get contentEditable() {
      return (this as unknown as Element).getAttribute("contenteditable")?.replace(/^$/, "true") ?? "inherit";
    },
    set contentEditable(value: unknown) {
      (this as unknown as Element).setAttribute("contenteditable", String(value));
    },
    get isContentEditable() {
      return /^(true)?$/.test(
        (this as unknown as Element).closest("[contenteditable]")?.getAttribute("contenteditable") ?? "false",
      );
    },
  });
}

/** Each is over at once. */
function addAnimations(window: PageWindow): void {
  const { Document, Element, Event, EventTarget, Promise } = window;
  define(Element.prototype, {
    getAnimations: () => [],
    animate() {
      const animation = Object.assign(new EventTarget(), {
        ...{ play: nothing, pause: nothing, cancel: nothing, finish: nothing, reverse: nothing },
        ...{ commitStyles: nothing, persist: nothing, updatePlaybackRate: nothing },
        ...{ ready: Promise.resolve(), finished: Promise.resolve() },
      });
      animation.addEventListener("finish", (event) =>
        Reflect.get(animation, "onfinish")?.call(animation, event),
      );
      setImmediate(() => animation.dispatchEvent(new Event("finish")));
      return animation;
    },
  });
  define(Document.prototype, {
    getAnimations: () => [],
    startViewTransition(update?: () => unknown) {
      const finished = Promise.resolve().then(update);
      return { finished, ready: finished, updateCallbackDone: finished, skipTransition: nothing };
    },
  });
  define(window, { AnimationEvent: eventWith(Event, { animationName: "", elapsedTime: 0 }) });
}

export function addElementFeatures(window: PageWindow): void {
  const { Element, EventTarget, HTMLElement, HTMLImageElement, HTMLInputElement, Promise, document } = window;
  const { focus } = HTMLElement.prototype;
  define(Element.prototype, {
    ...{ scrollIntoView: nothing, scrollIntoViewIfNeeded: nothing },
    ...{ scroll: nothing, scrollTo: nothing, scrollBy: nothing },
    ...{ setPointerCapture: nothing, releasePointerCapture: nothing, hasPointerCapture: () => false },
    checkVisibility(options: CheckVisibilityOptions = {}): boolean {
      const asksVisibility = options.visibilityProperty ?? options.checkVisibilityCSS;
      return isRendered(this) && !(asksVisibility && styleOf(this)("visibility") !== "visible");
    },
  });
  define(HTMLElement.prototype, {
    focus() {
      if (isRendered(this) && styleOf(this)("visibility") === "visible") focus.call(this);
    },
  });
  define(HTMLImageElement.prototype, {
    decode: () => Promise.resolve(),
    get loading() {
      return (this as unknown as Element).getAttribute("loading") ?? "auto";
    },
    set loading(value: string) {
      (this as unknown as Element).setAttribute("loading", value);
    },
  });
  define(HTMLInputElement.prototype, { showPicker: nothing });
  const fonts = {
    ready: Promise.resolve(),
    load: () => Promise.resolve([]),
    check: () => true,
    add: nothing,
  };
  define(document, { fonts: Object.assign(new EventTarget(), fonts) });
  define(window.Document.prototype, { execCommand: () => false });
  addText(window);
  addAnimations(window);
}

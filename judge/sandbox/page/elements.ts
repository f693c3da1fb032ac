// What a browser's elements have, and jsdom's lack. Where that needs layout, sound or pixels, it does nothing.
import { styleOf } from "./computed-style.ts";
import { guess, guessPixels } from "./guesses.ts";
import { innerTextOf } from "./inner-text.ts";
import { type PageWindow, define } from "./window.ts";

const nothing = (): void => {};

/** Takes any call and any setting, as a canvas's context must. */
function absorbing(known: Record<PropertyKey, unknown>): object {
  const get = (target: typeof known, key: PropertyKey): unknown =>
    key in target || typeof key === "symbol" || key === "then"
      ? target[key]
      : () => absorbing({ width: 0, data: [] });
  return new Proxy(known, { get });
}

function addDialog({ HTMLDialogElement, Event }: PageWindow): void {
  function show(this: HTMLDialogElement): void {
    this.open = true;
    this.querySelector<HTMLElement>("[autofocus], input, select, textarea, button, a[href]")?.focus();
  }
  define(HTMLDialogElement.prototype, {
    returnValue: "",
    show,
    showModal: show,
    close(value?: string) {
      if (!this.open) return;
      this.open = false;
      if (value !== undefined) this.returnValue = String(value);
      setImmediate(() => this.dispatchEvent(new Event("close")));
    },
  });
}

function addMedia({ HTMLMediaElement, HTMLCanvasElement, Event, Promise }: PageWindow): void {
  const playing = new WeakSet<object>();
  const contexts = new WeakMap<object, object>();
  define(HTMLMediaElement.prototype, {
    get paused() {
      return !playing.has(this);
    },
    play() {
      playing.add(this);
      this.dispatchEvent(new Event("play"));
      return Promise.resolve();
    },
    pause() {
      if (playing.delete(this)) this.dispatchEvent(new Event("pause"));
    },
    load: nothing,
  });
  define(HTMLCanvasElement.prototype, {
    getContext() {
      if (!contexts.has(this))
        contexts.set(
          this,
          absorbing({
            canvas: this,
            measureText: () => ({ width: guessPixels("measureText") }),
            getImageData: (_x: number, _y: number, width: number, height: number) => ({
              width,
              height,
              data: new Uint8ClampedArray(4 * Math.abs(width * height)).fill(guessPixels("getImageData")),
            }),
            isPointInPath: () => guess("isPointInPath", false, true),
          }),
        );
      return contexts.get(this);
    },
    toDataURL: () => guess("toDataURL", "data:,", "data:,other"),
  });
}

export function addElementFeatures(window: PageWindow): void {
  const { Element, HTMLElement, document, EventTarget, Event, Promise } = window;
  define(HTMLElement.prototype, {
    get innerText() {
      return innerTextOf(this as unknown as Element);
    },
    set innerText(text: unknown) {
      const lines = String(text === null ? "" : text).split(/\r\n?|\n/);
      const nodes = lines.flatMap((line, index) => [
        ...(index > 0 ? [document.createElement("br")] : []),
        ...(line ? [line] : []),
      ]);
      (this as unknown as Element).replaceChildren(...nodes);
    },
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
    ...{ showPopover: nothing, hidePopover: nothing, togglePopover: nothing },
  });
  define(Element.prototype, {
    ...{ scrollIntoView: nothing, scroll: nothing, scrollTo: nothing, scrollBy: nothing },
    ...{ setPointerCapture: nothing, releasePointerCapture: nothing, hasPointerCapture: () => false },
    requestFullscreen: () => Promise.resolve(),
    getAnimations: () => [],
    animate() {
      const animation = Object.assign(new EventTarget(), {
        play: nothing,
        pause: nothing,
        cancel: nothing,
        finish: nothing,
        reverse: nothing,
        finished: Promise.resolve(),
      });
      setImmediate(
        () => (Reflect.get(animation, "onfinish")?.(), animation.dispatchEvent(new Event("finish"))),
      );
      return animation;
    },
    checkVisibility(): boolean {
      return (
        this.isConnected &&
        styleOf(this)("display") !== "none" &&
        (this.parentElement?.checkVisibility() ?? true)
      );
    },
  });

  define(window.Document.prototype, { execCommand: () => false });
  addDialog(window);
  addMedia(window);
}

// What a browser's elements have, and jsdom's lack. Where that needs layout, it does nothing.
import { isRendered, styleOf } from "./element-style.ts";
import { guess } from "./guesses.ts";
import { innerTextOf } from "./inner-text.ts";
import { isInert } from "./top-layer.ts";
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
    get isContentEditable() {
      return /^(true)?$/.test(
        (this as unknown as Element).closest("[contenteditable]")?.getAttribute("contenteditable") ?? "false",
      );
    },
  });
}

function addSelecting(window: PageWindow): void {
  const { Document, HTMLInputElement, HTMLTextAreaElement, document, navigator } = window;
  for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement]) {
    const { select } = prototype;
    prototype.select = function (): void {
      this.focus();
      select.call(this);
    };
  }
  define(Document.prototype, {
    execCommand(command: string): boolean {
      if (String(command).toLowerCase() !== "copy") return guess("execCommand", false, true);
      const { value, selectionStart, selectionEnd } = document.activeElement as Partial<HTMLInputElement>;
      const text = value?.slice(selectionStart ?? 0, selectionEnd ?? undefined);
      void navigator.clipboard.writeText(text || String(document.getSelection()));
      return true;
    },
  });
}

export function addElementFeatures(window: PageWindow): void {
  const { Element, EventTarget, HTMLElement, HTMLImageElement, HTMLInputElement, Promise, document } = window;
  const { focus } = HTMLElement.prototype;
  define(Element.prototype, {
    ...{ scrollIntoView: nothing, scrollIntoViewIfNeeded: nothing },
    ...{ scroll: nothing, scrollTo: nothing, scrollBy: nothing },
    ...{ setPointerCapture: nothing, releasePointerCapture: nothing, hasPointerCapture: () => false },
    getHTML() {
      return this.innerHTML;
    },
    checkVisibility(options: CheckVisibilityOptions = {}): boolean {
      const asksVisibility = options.visibilityProperty ?? options.checkVisibilityCSS;
      return isRendered(this) && !(asksVisibility && styleOf(this)("visibility") !== "visible");
    },
  });
  define(HTMLElement.prototype, {
    focus() {
      if (isRendered(this) && !isInert(this) && styleOf(this)("visibility") === "visible") focus.call(this);
    },
  });
  define(HTMLImageElement.prototype, { decode: () => Promise.resolve() });
  define(HTMLInputElement.prototype, { showPicker: nothing });
  const fonts = {
    ready: Promise.resolve(),
    load: () => Promise.resolve([]),
    check: () => true,
    add: nothing,
  };
  define(document, { fonts: Object.assign(new EventTarget(), fonts) });
  addSelecting(window);
  addText(window);
}

// What only a real browser could tell, such as a size. `verify` runs the reference under both answers, and refuses a case that notices.
import { type PageWindow, define } from "./window.ts";

const OTHER_PIXELS = 9973;

export const guesses = { asked: new Set<string>(), areOther: false };

export function guess<T>(name: string, usual: T, other: T): T {
  guesses.asked.add(name);
  return guesses.areOther ? other : usual;
}

export const guessPixels = (name: string): number => guess(name, 0, OTHER_PIXELS);

/** A page scrolls only as far as its layout lets it, and whether an image is there depends on its file. */
function addStateGuesses(window: PageWindow): void {
  const guessed = (owner: object, names: string[], value: (name: string) => unknown): void => {
    for (const name of names)
      Object.defineProperty(owner, name, { get: () => value(name), set() {}, configurable: true });
  };
  guessed(window.Element.prototype, ["scrollTop", "scrollLeft"], guessPixels);
  guessed(window.HTMLImageElement.prototype, ["complete"], (name) => guess(name, true, false));
  for (const name of ["width", "height"]) {
    const { prototype } = window.HTMLImageElement;
    const { get } = Object.getOwnPropertyDescriptor(prototype, name)!;
    Object.defineProperty(prototype, name, {
      get(this: Element): number {
        return this.hasAttribute(name) ? get!.call(this) : guessPixels(`an image's ${name}`);
      },
    });
  }
  // A script can declare a variable of such a name.
  for (const name of ["scrollX", "scrollY", "pageXOffset", "pageYOffset"])
    Object.defineProperty(window, name, {
      get: () => guessPixels(name),
      set(value: unknown) {
        define(window, { [name]: value });
      },
      configurable: true,
    });
}

export function addLayoutGuesses(window: PageWindow): void {
  const { Document, DOMRect, Element, HTMLElement, HTMLImageElement, Range, SVGElement } = window;
  addStateGuesses(window);
  const sizes: [object, string[]][] = [
    [HTMLElement.prototype, ["offsetWidth", "offsetHeight", "offsetTop", "offsetLeft"]],
    [
      Element.prototype,
      ["clientWidth", "clientHeight", "clientTop", "clientLeft", "scrollWidth", "scrollHeight"],
    ],
    [HTMLImageElement.prototype, ["naturalWidth", "naturalHeight"]],
  ];
  for (const [owner, names] of sizes)
    for (const name of names)
      Object.defineProperty(owner, name, { get: () => guessPixels(name), configurable: true });
  const box = (name: string): DOMRect => new DOMRect(...Array<number>(4).fill(guessPixels(name)));
  for (const { prototype } of [Element, Range])
    define(prototype, {
      getBoundingClientRect: () => box("getBoundingClientRect"),
      getClientRects() {
        return this instanceof Element && !this.checkVisibility() ? [] : [box("getClientRects")];
      },
    });
  define(SVGElement.prototype, {
    getBBox: () => box("getBBox"),
    getTotalLength: () => guessPixels("getTotalLength"),
  });
  Object.defineProperty(HTMLElement.prototype, "offsetParent", {
    get(this: HTMLElement): Element | null {
      const positionOf = (own: Element): string => window.getComputedStyle(own).position;
      const { body } = this.ownerDocument;
      if (this === body || !this.checkVisibility() || positionOf(this) === "fixed") return null;
      let own = this.parentElement;
      while (own && own !== body && positionOf(own) === "static" && !/^(td|th|table)$/.test(own.localName))
        own = own.parentElement;
      return own;
    },
  });
  define(Document.prototype, {
    elementFromPoint() {
      return guess<Element | null>("elementFromPoint", this.body, null);
    },
  });
}

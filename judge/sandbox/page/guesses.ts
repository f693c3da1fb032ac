// What only layout or pixels could tell. `verify` runs the reference under both answers, and refuses a case that notices.
import { type PageWindow, define } from "./window.ts";

const OTHER_PIXELS = 9973;

export const guesses = { asked: new Set<string>(), areOther: false };

export function guess<T>(name: string, usual: T, other: T): T {
  guesses.asked.add(name);
  return guesses.areOther ? other : usual;
}

export const guessPixels = (name: string): number => guess(name, 0, OTHER_PIXELS);

export function addLayoutGuesses({
  Document,
  DOMRect,
  Element,
  HTMLElement,
  HTMLImageElement,
  Range,
}: PageWindow): void {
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
      getClientRects: () => [box("getClientRects")],
    });
  define(Document.prototype, {
    elementFromPoint() {
      return guess<Element | null>("elementFromPoint", this.body, null);
    },
  });
}

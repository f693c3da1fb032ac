// jsdom and Node make their arrays, errors and dates in Node's realm. A page must take them for its own.
import { type PageWindow, define } from "./window.ts";

const SHARED_TYPES = [
  ...["Object", "Function", "Array", "Promise", "Map", "Set", "RegExp", "ArrayBuffer", "Uint8Array"],
  ...["Error", "TypeError", "RangeError", "SyntaxError"],
];

const { [Symbol.hasInstance]: isInstance } = Function.prototype;

function rehome(value: unknown, prototypes: Map<object, object>): void {
  const own = typeof value === "object" && value !== null && prototypes.get(Object.getPrototypeOf(value));
  if (!own) return;
  const parts =
    value instanceof Map || value instanceof Set
      ? [...value.keys(), ...value.values()]
      : ArrayBuffer.isView(value)
        ? []
        : Object.values(value);
  Object.setPrototypeOf(value, own);
  for (const part of parts) rehome(part, prototypes);
}

export function joinRealms(window: PageWindow): void {
  const prototypes = new Map<object, object>();
  for (const name of SHARED_TYPES) {
    const [pages, nodes]: [Function, Function] = [Reflect.get(window, name), Reflect.get(globalThis, name)];
    prototypes.set(nodes.prototype, pages.prototype);
    Object.defineProperty(pages, Symbol.hasInstance, {
      value(this: Function, value: unknown): boolean {
        return isInstance.call(this, value) || (this === pages && value instanceof nodes);
      },
      configurable: true,
    });
  }
  define(window, {
    structuredClone(value: unknown): unknown {
      const clone = structuredClone(value);
      rehome(clone, prototypes);
      return clone;
    },
  });
}

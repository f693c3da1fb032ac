import utils from "jsdom/lib/jsdom/living/generated/utils.js";

export type PageWindow = Window & typeof globalThis;

// oxlint-disable-next-line no-explicit-any -- jsdom's insides have no types
export type Impl = any;

/** The object behind one that a script sees. */
export const implOf = (wrapper: unknown): Impl => utils.implForWrapper(wrapper);
export const wrapperOf = <Wrapper>(impl: unknown): Wrapper => utils.wrapperForImpl(impl);

/** As a browser has its methods and properties: on the prototype, and replaceable. */
export function define<Owner extends object>(owner: Owner, members: object & ThisType<Owner>): void {
  Object.defineProperties(owner, Object.getOwnPropertyDescriptors(members));
}

/** A member that is made at its first use. */
export function lazily(owner: object, name: string, make: () => unknown): void {
  const set = (value: unknown): void =>
    void Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  Object.defineProperty(owner, name, {
    get: () => (set(make()), Reflect.get(owner, name)),
    set,
    configurable: true,
  });
}

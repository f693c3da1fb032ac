import utils from "jsdom/lib/jsdom/living/generated/utils.js";

export type PageWindow = Window & typeof globalThis;

/** The object behind one that a script sees. */
// oxlint-disable-next-line no-explicit-any -- jsdom's insides have no types
export const implOf = (wrapper: unknown): any => utils.implForWrapper(wrapper);
export const wrapperOf = <Wrapper>(impl: unknown): Wrapper => utils.wrapperForImpl(impl);

/** As a browser has its methods and properties: on the prototype, and replaceable. */
export function define<Owner extends object>(owner: Owner, members: object & ThisType<Owner>): void {
  Object.defineProperties(owner, Object.getOwnPropertyDescriptors(members));
}

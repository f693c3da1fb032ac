// Stands in for an object of which nothing can be seen or heard here, such as an oscillator.
import { guess } from "./guesses.ts";

/** It takes any call, keeps any setting, and gives another such object for any other member. */
export function standIn(name: string, known: object = {}): object {
  const members: Record<PropertyKey, unknown> = Object.create(known);
  members[Symbol.toPrimitive] = (): number => guess(name, 0, 1);
  // Only an arrow function has no members that a proxy must leave as they are.
  return new Proxy(() => {}, {
    get: (_, key) =>
      key in members || typeof key === "symbol" || /^(then|toJSON)$/.test(key)
        ? members[key]
        : (members[key] = standIn(name)),
    set: (_, key, value) => Reflect.set(members, key, value),
    apply: () => standIn(name),
    getPrototypeOf: () => Object.getPrototypeOf(known),
  });
}

/** A class of such objects. */
export function standInClass(name: string, known: (...values: never[]) => object = () => ({})): Function {
  return function make(...values: never[]): object {
    return standIn(name, Object.setPrototypeOf(known(...values), make.prototype));
  };
}

declare const HOST: typeof globalThis;

/** The global object of the submission's realm. */
export const host = HOST;

// Taken before any submission runs. Whatever we hand to the submission is made with these.
export const { Array: HostArray, Object: HostObject, Map: HostMap, Set: HostSet, Error: HostError } = host;
export const { TypeError: HostTypeError, ReferenceError: HostReferenceError, Promise: HostPromise } = host;
export const { process, setImmediate, setTimeout, clearTimeout, Buffer } = host;
/** For our own use: the guards do not count it as the submission's. */
export const { getBuiltinModule: builtInModule } = process;
const { resolve: toPromise } = HostPromise;
const { then } = HostPromise.prototype;
const arrayFrom = HostArray.from;

const { getOwnPropertyDescriptor } = host.Reflect;

/** Node 22 and later make some properties when they are first looked at, and abort if our realm does the looking. */
export function descriptorOf(object: object, key: PropertyKey): PropertyDescriptor | undefined {
  const descriptor = getOwnPropertyDescriptor(object, key);
  return descriptor && { ...descriptor };
}

export function hostArray<T>(items: ArrayLike<T>): T[] {
  return Reflect.apply(arrayFrom, HostArray, [items]);
}

export function hostSet(items: unknown[]): Set<unknown> {
  const set = new HostSet();
  for (const item of items) Set.prototype.add.call(set, item);
  return set;
}

export function hostMap(entries: [unknown, unknown][]): Map<unknown, unknown> {
  const map = new HostMap();
  for (const [key, value] of entries) Map.prototype.set.call(map, key, value);
  return map;
}

export function hostObject(entries: [unknown, unknown][] = []): Record<string, unknown> {
  const object = Object.create(HostObject.prototype);
  for (const [key, value] of entries) {
    Object.defineProperty(object, String(key), {
      value,
      writable: true,
      enumerable: true,
      configurable: true,
    });
  }
  return object;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return (typeof value === "object" && value !== null) || typeof value === "function";
}

export function isThenable(value: unknown): boolean {
  return isObject(value) && "then" in value && typeof value.then === "function";
}

/** Takes as many promise callbacks as the submission's own `await` would. One in our realm takes two more. */
export function whenSettled(
  value: unknown,
  onValue: (value: unknown) => void,
  onError: (error: unknown) => void,
): void {
  void Reflect.apply(then, Reflect.apply(toPromise, HostPromise, [value]), [onValue, onError]);
}

/** Each page has an `Object` of its own. */
export const plainPrototypes = new WeakSet<object>([HostObject.prototype]);

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || plainPrototypes.has(prototype);
}

/** These read a collection without trusting its own methods. */
export const membersOf = (set: ReadonlySet<unknown>): unknown[] => [...Set.prototype.values.call(set)];
export const entriesOf = (map: ReadonlyMap<unknown, unknown>): [unknown, unknown][] => [
  ...Map.prototype.entries.call(map),
];

export function className(value: unknown): string {
  const name: unknown =
    value === null || value === undefined ? undefined : Object.getPrototypeOf(value)?.constructor?.name;
  return typeof name === "string" && name ? name.slice(0, 200) : "Object";
}

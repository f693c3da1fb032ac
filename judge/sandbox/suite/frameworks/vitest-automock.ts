// What `vi.mock` makes of a module without a factory: the same shape, with spies for functions.
import { host, hostObject, isObject } from "../../child/host.ts";
import type { Toolkit } from "../toolkit.ts";

/** Its own and those that it inherits, without what every object or function has. */
function memberNames(owner: unknown): string[] {
  if (owner === host.Object.prototype || owner === host.Function.prototype || !isObject(owner)) return [];
  const skipped =
    typeof owner === "function" ? /^(length|name|prototype|arguments|caller)$/ : /^constructor$/;
  const own = Object.getOwnPropertyNames(owner).filter((name) => !skipped.test(name));
  return [...new Set([...own, ...memberNames(Object.getPrototypeOf(owner))])];
}

function accessorOf(owner: object | null, name: string): (() => unknown) | undefined {
  if (!owner) return undefined;
  const own = Object.getOwnPropertyDescriptor(owner, name);
  return own ? own.get : accessorOf(Object.getPrototypeOf(owner), name);
}

/** With `spy`, the functions still do what they did. */
export function automockWith({ libraries }: Toolkit, whole: unknown, options: unknown): unknown {
  const keeps = isObject(options) && options.spy === true;
  const seen = new Map<unknown, unknown>();
  function spyFor(actual: Function): object {
    const { prototype } = actual;
    const isMethod = (name: string): boolean => !accessorOf(prototype, name);
    return libraries.get("vitest").spies.createMockInstance({
      prototypeMembers: memberNames(prototype).filter(isMethod),
      originalImplementation: keeps ? (actual as never) : undefined,
      keepMembersImplementation: keeps,
    });
  }
  function copyPrototype(actual: object | undefined, mock: object): void {
    for (const name of memberNames(actual)) {
      const get = accessorOf(actual!, name);
      if (get) Object.defineProperty(mock, name, { get: keeps ? get : () => undefined, configurable: true });
      else Reflect.set(mock, name, automock(Reflect.get(actual!, name)));
    }
  }
  function automock(actual: unknown): unknown {
    if (seen.has(actual) || !isObject(actual)) return seen.get(actual) ?? actual;
    if (Array.isArray(actual)) return keeps ? actual : new host.Array();
    if (typeof actual !== "function" && Object.prototype.toString.call(actual) !== "[object Object]")
      return actual;
    const mock = typeof actual === "function" ? spyFor(actual) : hostObject();
    seen.set(actual, mock);
    for (const key of memberNames(actual)) Reflect.set(mock, key, automock(actual[key]));
    if (typeof mock === "function") copyPrototype(actual.prototype as object, Reflect.get(mock, "prototype"));
    return mock;
  }
  return automock(whole);
}

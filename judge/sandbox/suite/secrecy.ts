// Keeps code from being read by the side that must not see it.
import type { SuiteModule } from "../../value/suite-module.ts";
import { host, hostArray } from "../child/host.ts";
import { traceName } from "../protocol.ts";

const { toString: sourceOf } = Function.prototype;

/** These functions then read as JavaScript's own do. */
export function hideSources(isSecret: (target: Function, source: string) => boolean): void {
  const { prototype } = host.Function;
  const apply = (original: Function, target: Function): unknown =>
    typeof target === "function" && isSecret(target, sourceOf.call(target))
      ? "function () { [native code] }"
      : Reflect.apply(original, target, []);
  prototype.toString = new Proxy<() => string>(prototype.toString, { apply });
}

/** The lines in a stack trace would tell a fault from the right code. */
export function hideFrames(secret: SuiteModule[]): void {
  const names = new Set(secret.map(traceName));
  const prepare = (error: Error, sites: NodeJS.CallSite[]): string => {
    const shown = Array.from(hostArray(sites)).filter((site) => !names.has(site.getFileName() ?? ""));
    return [
      Reflect.apply(Error.prototype.toString, error, []),
      ...shown.map((site) => `    at ${site}`),
    ].join("\n");
  };
  Object.defineProperty(host.Error, "prepareStackTrace", {
    get: () => prepare,
    set: () => {},
    configurable: false,
  });
}

/** Every function that we hand out leads to these, and a reply passes through them. */
export function sealOwnRealm(): void {
  for (const type of [Object, Function, Array, Promise])
    for (const own of [type, type.prototype]) Object.freeze(own);
  const arrayIterator = Object.getPrototypeOf([].values());
  for (const own of [arrayIterator, Object.getPrototypeOf(arrayIterator)]) Object.freeze(own);
}

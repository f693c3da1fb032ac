import vm from "node:vm";
import { Buffer, host, isObject, process } from "./host.ts";

interface Snapshot {
  object: object;
  prototype: unknown;
  extensible: boolean;
  keys: PropertyKey[];
  descriptors: PropertyDescriptor[];
}

/** The language's prototypes that no global leads to. */
const UNNAMED = `[[].values(), new Map().values(), new Set().values(), ""[Symbol.iterator](), "".matchAll(/./g),
  function* () {}, async function () {}, async function* () {}].map(Object.getPrototypeOf)`;

const { ownKeys, getOwnPropertyDescriptor, getPrototypeOf, isExtensible } = Reflect;
const watched = new Set<unknown>();
const snapshots: Snapshot[] = [];
const { cwd, getActiveResourcesInfo, eventNames, listenerCount } = process;
let isTainted = false;
let startState = "";

/** Remembers an object as it is now, with its prototypes, and with `depth` levels of the objects that it holds. */
export function watch(object: unknown, depth = 0): void {
  if (!isObject(object) || watched.has(object)) return;
  watched.add(object);
  const keys = ownKeys(object);
  const descriptors = keys.map((key) => getOwnPropertyDescriptor(object, key)!);
  snapshots.push({
    object,
    keys,
    descriptors,
    prototype: getPrototypeOf(object),
    extensible: isExtensible(object),
  });
  watch(getPrototypeOf(object));
  keys.forEach((key, index) => {
    if (depth > 0 || key === "prototype") watch(descriptors[index]!.value, Math.max(depth - 1, 0));
  });
}

/** Notes that this context did something that cannot be undone. */
export function taint(): void {
  isTainted = true;
}

function processState(): string {
  const events = Array.from(
    eventNames.call(process),
    (name) => `${String(name)}${listenerCount.call(process, name)}`,
  );
  return [cwd(), host.process === process, host.Buffer === Buffer, ...events].join();
}

export function recordBaseline(): void {
  watch(host, 1);
  for (const object of [Buffer, process, process.env, process.argv]) watch(object);
  for (const prototype of Array.from(vm.runInThisContext(UNNAMED) as unknown[])) watch(prototype);
  startState = processState();
}

/** Whether the submission put this name on the global object. */
export function isNewGlobal(name: string): boolean {
  return Object.hasOwn(host, name) && !snapshots[0]!.keys.includes(name);
}

function isSame(now: PropertyDescriptor | undefined, then: PropertyDescriptor): boolean {
  return (
    now !== undefined &&
    Object.is(now.value, then.value) &&
    now.get === then.get &&
    now.set === then.set &&
    now.writable === then.writable &&
    now.enumerable === then.enumerable &&
    now.configurable === then.configurable
  );
}

function restore({ object, prototype, extensible, keys, descriptors }: Snapshot): boolean {
  if (getPrototypeOf(object) !== prototype || isExtensible(object) !== extensible) return false;
  for (let index = 0; index < keys.length; index++) {
    const [key, then] = [keys[index]!, descriptors[index]!];
    if (!isSame(getOwnPropertyDescriptor(object, key), then) && !Reflect.defineProperty(object, key, then))
      return false;
  }
  const now = ownKeys(object);
  return (
    now.length === keys.length ||
    now.every((key) => keys.includes(key) || Reflect.deleteProperty(object, key))
  );
}

/**
 * Undoes what a context did to globals and prototypes, and says whether that worked. Beginners leave
 * globals by accident all the time, and a new process for each context would be slow.
 */
export function restoreBaseline(): boolean {
  if (isTainted || !snapshots.every(restore)) return false;
  process.exitCode = undefined;
  return getActiveResourcesInfo().length === 0 && processState() === startState;
}

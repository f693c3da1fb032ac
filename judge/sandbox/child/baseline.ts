import vm from "node:vm";
import type { Reach } from "../../value/reach.ts";
import { Buffer, descriptorOf, host, isObject, process } from "./host.ts";
import { isTainted, noteWords } from "./process-state.ts";
import { recorder } from "./recorder.ts";

interface Snapshot {
  object: object;
  prototype: unknown;
  extensible: boolean;
  keys: PropertyKey[];
  enumerableCount: number;
  /** By the position of the key. One of Node's globals has none until the code names it. */
  descriptors: (PropertyDescriptor | undefined)[];
  /** Those of the descriptors that a plain assignment can change. */
  assignable: { key: PropertyKey; before: PropertyDescriptor }[];
}

/** What code reaches without naming a global: through a literal, an argument or a thrown error. */
const ALWAYS_IN_REACH = `[Object, ...[[], "", 0, 0n, true, /./, new Map(), new Set(), Promise.resolve(), Symbol(),
  new TypeError(), new RangeError(), new ReferenceError(), new SyntaxError(),
  [].values(), new Map().values(), new Set().values(), ""[Symbol.iterator](), "".matchAll(/./g),
  function* () {}, async function () {}, async function* () {}].map(Object.getPrototypeOf)]`;

const DESCRIPTOR_FIELDS = ["value", "get", "set", "writable", "enumerable", "configurable"] as const;

/** Node makes these on first use, by loading an HTTP client or a database. */
const COSTLY_GLOBAL = /^(Request|Response|Headers|FormData|\w+Event|\w*Storage)$/;

const PLAIN_GLOBAL = /^((set|clear)(Timeout|Interval|Immediate)|prompt|structuredClone|queueMicrotask)$/;

const { ownKeys, getPrototypeOf, isExtensible } = Reflect;
const forgetLastMatch = vm.runInThisContext('RegExp.prototype.test.bind(/(?:)/, "")') as () => void;
const watched = new Set<unknown>();
const snapshots: Snapshot[] = [];
const words = new Set<PropertyKey>();
let reachesAnything = false;
let mayRedefine = false;
let onlyAssigns = true;
let namesWorker = false;
let startGlobals: PropertyKey[] = [];

/** Remembers an object as it is now, with its prototypes and those of its members that the code names. */
export function watch(object: unknown): void {
  if (isTainted() || !isObject(object) || watched.has(object)) return;
  watched.add(object);
  const [prototype, extensible] = [getPrototypeOf(object), isExtensible(object)];
  const [keys, enumerableCount] = [ownKeys(object), Object.keys(object).length];
  const snapshot = { object, prototype, extensible, keys, enumerableCount, descriptors: [], assignable: [] };
  snapshots.push(snapshot);
  watch(prototype);
  watchMembers(snapshot);
}

function watchMembers({ object, keys, descriptors, assignable }: Snapshot): void {
  const isGlobal = object === host;
  keys.forEach((key, index) => {
    // Our own realm has just the language's globals. Looking at one of Node's would load it.
    const isNodes = isGlobal && !(key in globalThis);
    if (isNodes && (!words.has(key) || COSTLY_GLOBAL.test(String(key)))) return;
    if (!descriptors[index]) {
      const before = (descriptors[index] = descriptorOf(object, key));
      if (before?.writable || before?.set) assignable.push({ key, before });
    }
    const { value, get } = descriptors[index] ?? {};
    if (isNodes && get) watch(get.call(host));
    else if (key === "prototype" || words.has(key) || (isGlobal && reachesAnything)) watch(value);
  });
}

/**
 * Comparing all of the language after each context would take longer than most contexts do, so only
 * what is in reach is watched. Call this before the code runs.
 */
export function watchReach(reach: Omit<Reach, "takesWholeModules">): void {
  const [known, reached] = [words.size, reachesAnything];
  for (const word of reach.words) words.add(word);
  noteWords(words);
  reachesAnything ||= reach.leadsAnywhere;
  mayRedefine ||= reach.redefines;
  onlyAssigns = !reachesAnything && !mayRedefine && !words.has("Symbol");
  namesWorker ||= reach.words.some(
    (word) => word === "WebAssembly" || (word in host && !(word in globalThis) && !PLAIN_GLOBAL.test(word)),
  );
  if (reachesAnything) for (const object of [Buffer, process, process.env]) watch(object);
  if (words.size > known || reachesAnything !== reached) snapshots.forEach(watchMembers);
}

/** Whether the code can get at anything that works in the background, other than a timer. */
export function canStartHiddenWork(): boolean {
  return reachesAnything || namesWorker;
}

/** One of Node's modules can hand out any built-in. */
export function watchModule(exports: unknown): void {
  watchReach({ words: [], leadsAnywhere: true, redefines: false });
  watch(exports);
}

export function recordBaseline(): void {
  startGlobals = ownKeys(host);
  if (isTainted()) return;
  watch(host);
  for (const object of Array.from(vm.runInThisContext(ALWAYS_IN_REACH) as unknown[])) watch(object);
}

/** Whether the submission put this name on the global object. */
export function isNewGlobal(name: string): boolean {
  return !startGlobals.includes(name) && Object.hasOwn(host, name);
}

function isSame(object: object, key: PropertyKey, then: PropertyDescriptor): boolean {
  // Reading a value is several times quicker than reading its descriptor, and this runs for every context.
  if (then.writable !== undefined && !mayRedefine)
    return Object.is((object as Record<PropertyKey, unknown>)[key], then.value);
  const now = descriptorOf(object, key);
  return now !== undefined && DESCRIPTOR_FIELDS.every((field) => Object.is(now[field], then[field]));
}

/** For code that can only assign, and only under string keys. Listing all keys takes far longer than this. */
function isUnassigned({ object, enumerableCount, assignable }: Snapshot): boolean {
  for (let index = 0; index < assignable.length; index++) {
    const { key, before } = assignable[index]!;
    if (!isSame(object, key, before)) return false;
  }
  return Object.keys(object).length === enumerableCount;
}

function restore(snapshot: Snapshot): boolean {
  const { object, prototype, extensible, keys, descriptors } = snapshot;
  // A suite closes the built-in functions as it loads, and only another load of it can follow.
  const mayBeClosed =
    recorder?.isSuite && typeof object === "function" && !Object.hasOwn(object, "prototype");
  if (getPrototypeOf(object) !== prototype || (isExtensible(object) !== extensible && !mayBeClosed))
    return false;
  if (onlyAssigns && isUnassigned(snapshot)) return true;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index]!;
    const then = descriptors[index];
    if (then && !isSame(object, key, then) && !Reflect.defineProperty(object, key, then)) return false;
  }
  const now = ownKeys(object);
  if (now.length !== keys.length)
    for (const key of now) if (!keys.includes(key)) Reflect.deleteProperty(object, key);
  return now.length === keys.length || ownKeys(object).length === keys.length;
}

/**
 * Undoes what a context did to globals and prototypes, and says whether that worked. Beginners leave
 * globals by accident all the time, and a new process for each context would be slow.
 */
export function restoreBaseline(): boolean {
  if (isTainted() || !snapshots.every(restore)) return false;
  process.exitCode = undefined;
  forgetLastMatch();
  return true;
}

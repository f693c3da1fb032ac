// Tests and their libraries share the submission's built-ins, as under any framework. This notices when the
// submission has replaced one, and puts it back.
import vm from "node:vm";
import { GUARDED_GLOBALS } from "../../value/suite-module.ts";
import { descriptorOf, host, isObject } from "../child/host.ts";

const UNNAMED = `[[].values(), new Map().values(), new Set().values(), ""[Symbol.iterator](),
  Object.getPrototypeOf([].values()), Uint8Array.prototype].map(Object.getPrototypeOf)`;
/** Libraries ask any value for these, so it is as bad to add one as to replace a method. */
const CONSULTED = /^(then|toJSON|equals|should|\$\$typeof|@@.*)$/;
/** Anyone may set these. */
const SETTINGS = /^(stackTraceLimit|prepareStackTrace)$/;

interface Slot {
  owner: Record<PropertyKey, unknown>;
  label: string;
  key: string | symbol;
  /** Undefined where there must be nothing. */
  before: PropertyDescriptor | undefined;
  /** Once it is locked: what it holds, and whether anything has been put in it. */
  locked?: { value: unknown; wasSet: boolean };
}

/** Makes it an accessor for good, so that no change goes unseen. */
function lock(slot: Slot, before: PropertyDescriptor): void {
  const { owner, key } = slot;
  if (!before.writable) return void Reflect.defineProperty(owner, key, { configurable: false });
  const locked = { value: before.value, wasSet: false };
  // Packages that look for built-ins by their descriptors know this name.
  const get = Object.assign(() => locked.value, { originalValue: locked.value });
  function set(this: object, value: unknown): void {
    if (this === owner) Object.assign(locked, { value, wasSet: true });
    else if (isObject(this))
      Reflect.defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
  }
  if (Reflect.defineProperty(owner, key, { get, set, configurable: false })) slot.locked = locked;
}

const isSame = (a: PropertyDescriptor | undefined, b: PropertyDescriptor | undefined): boolean =>
  Object.is(a?.value, b?.value) && a?.get === b?.get && !a === !b;

export class BuiltInGuard {
  /** A built-in that was replaced for good. No test can be trusted after that. */
  stuck: string | undefined;
  private isLocked = false;
  private readonly slots: Slot[] = [];
  /** The prototypes of everyday values, with the keys that they had. */
  private readonly open = new Map<object, Set<PropertyKey>>();

  constructor(
    private readonly mayChange: ReadonlySet<string>,
    /** A getter can lie, so then only a descriptor will do. */
    private readonly redefines: boolean,
  ) {
    for (const name of GUARDED_GLOBALS) {
      this.watchKey(host, "globalThis", name);
      const value: unknown = Reflect.get(host, name);
      if (value === host) continue;
      this.watch(value, name);
      this.watch(Reflect.get(value as object, "prototype"), `${name}.prototype`);
    }
    for (const prototype of Array.from<object>(vm.runInThisContext(UNNAMED)))
      this.watch(prototype, "an iterator");
    for (const { prototype } of [host.Object, host.Array, host.Function, host.Error])
      this.open.set(prototype, new Set(Reflect.ownKeys(prototype)));
  }

  watch(owner: unknown, label: string): void {
    if (isObject(owner)) for (const key of Reflect.ownKeys(owner)) this.watchKey(owner, label, key);
  }

  /** Takes what the teacher's code or a library has just changed as the new normal. */
  accept(onlyKey?: string): void {
    for (const slot of this.changed().filter(({ key }) => onlyKey === undefined || key === onlyKey)) {
      const { owner, key, locked } = slot;
      slot.before = locked ? { value: locked.value } : descriptorOf(owner, key);
      if (locked) locked.wasSet = false;
    }
  }

  /**
   * From now on, it also notices a built-in that is replaced and put back between two looks. That makes some
   * built-ins twenty times slower. `constructor` stays as it is, since Node reads it by its descriptor.
   */
  lock(): void {
    if (this.isLocked) return;
    this.isLocked = true;
    for (const slot of this.slots) if (slot.before && slot.key !== "constructor") lock(slot, slot.before);
  }

  /** Undoes what was replaced. Gives each as `map` and as `Array.prototype.map`. */
  restore(): { name: string; label: string }[] {
    return this.changed().map(({ owner, key, before, label, locked }) => {
      if (locked) Object.assign(locked, { value: before!.value, wasSet: false });
      const isBack =
        locked || (before ? Reflect.defineProperty(owner, key, before) : Reflect.deleteProperty(owner, key));
      const own = { name: String(key), label: `${label}.${String(key)}`.replace("globalThis.", "") };
      if (!isBack) this.stuck ??= own.label;
      return own;
    });
  }

  watchKey(owner: object, label: string, key: string | symbol, before = descriptorOf(owner, key)): void {
    const isFree = typeof key === "string" && (this.mayChange.has(key) || SETTINGS.test(key));
    // A `call` of its own would hide the one that all functions share.
    if (typeof before?.value === "function" && !before.value.prototype)
      Object.preventExtensions(before.value);
    if (!isFree && (before?.configurable || before?.writable))
      this.slots.push({ owner: owner as Slot["owner"], label, key, before });
  }

  private changed(): Slot[] {
    for (const [owner, known] of this.open) {
      const keys = Reflect.ownKeys(owner);
      for (const key of keys.length === known.size && !this.redefines ? [] : keys) {
        const isConsulted = typeof key === "symbol" || (CONSULTED.test(key) && !this.mayChange.has(key));
        if (!known.has(key) && isConsulted)
          this.slots.push({
            owner: owner as Slot["owner"],
            label: `${owner.constructor?.name}.prototype`,
            key,
            before: undefined,
          });
        known.add(key);
      }
    }
    return this.slots.filter(({ owner, key, before, locked }) =>
      locked
        ? locked.wasSet
        : this.redefines || !before || before.get
          ? !isSame(descriptorOf(owner, key), before)
          : !Object.is(owner[key], before.value),
    );
  }
}

// The timers stay Node's own, so every way to make, clear or refresh one works as it does anywhere.
// Node is told that each is weeks away and keeps nothing alive, and we fire it when our clock gets there.
import type { AsyncResource } from "node:async_hooks";
import { elapsedTime } from "./clock.ts";
import { builtInModule, clearTimeout, setTimeout } from "./host.ts";
import { PriorityQueue } from "./priority-queue.ts";

const LONGEST_DELAY = 2 ** 31 - 1;

// A WeakMap would make each timer several times slower.
const ADOPTED = Symbol("adopted");
const STARTED_AT = Symbol("startedAt");

/** With Node's own fields, which `node-internals.ts` checks. */
interface Timer extends NodeJS.Timeout {
  _idleTimeout: number;
  _repeat: number | null;
  _destroyed: boolean;
  _timerArgs?: unknown[];
  [ADOPTED]?: Adopted;
  [STARTED_AT]?: unknown;
}

interface Adopted {
  timer: Timer;
  delay: number;
  isReferenced: boolean;
  /** Lets the callback know whether it stems from a case or from the load. */
  origin: AsyncResource;
  pending?: PendingTimer;
}

/** One firing of a timer. */
export interface PendingTimer {
  /** 0 for the load, and counting up with each step. */
  owner: number;
  dueAt: number;
  delay: number;
  repeats: boolean;
  of: Adopted;
  order: number;
}

const queue = new PriorityQueue<PendingTimer>((a, b) => a.dueAt - b.dueAt || a.order - b.order);
let scheduledCount = 0;
let pruneAt = 1000;
let isOurs = false;
let onSchedule: (dueAt: number) => void;

const isLive = (pending: PendingTimer): boolean =>
  pending.of.pending === pending && !pending.of.timer._destroyed && pending.of.timer._onTimeout !== null;

function schedule(own: Adopted, owner: number, start: number): void {
  if (queue.items.length > pruneAt) {
    queue.keepOnly(isLive);
    pruneAt = 1000 + 2 * queue.items.length;
  }
  const { delay, timer } = own;
  const repeats = timer._repeat !== null;
  queue.add(
    (own.pending = { of: own, owner, delay, repeats, dueAt: start + delay, order: scheduledCount++ }),
  );
  onSchedule(start + delay);
}

export function fire(pending: PendingTimer): void {
  if (!isLive(pending)) return;
  const { timer, origin } = pending.of;
  const [callback, start] = [timer._onTimeout, elapsedTime()];
  try {
    origin.runInAsyncScope(callback, timer, ...Array.from(timer._timerArgs ?? []));
  } finally {
    if (isLive(pending) && pending.repeats) schedule(pending.of, pending.owner, start);
    else if (isLive(pending)) {
      clearTimeout(timer);
      // A timer that has fired, unlike one that was cleared, can be refreshed.
      [timer._onTimeout, timer._idleTimeout] = [callback, LONGEST_DELAY];
    }
  }
}

/** Starts a timer that is not the submission's, and goes by the real time. */
export function ownTimer(callback: () => void, milliseconds: number): NodeJS.Timeout {
  isOurs = true;
  const timer = setTimeout(callback, milliseconds);
  isOurs = false;
  return timer;
}

function adopt(timer: Timer): void {
  const origin = new (builtInModule("node:async_hooks").AsyncResource)("Timeout");
  timer[ADOPTED] = { timer, delay: Math.trunc(timer._idleTimeout), isReferenced: false, origin };
  timer._idleTimeout = LONGEST_DELAY;
}

/** `prototype` is the one that all timers share. Only async hooks could tell of them otherwise, and those slow every promise down. */
export function takeOverTimers(
  prototype: Timer,
  currentOwner: () => number,
  listener: typeof onSchedule,
): void {
  onSchedule = listener;
  const { hasRef, unref } = prototype;
  for (const name of ["ref", "unref", "hasRef"] as const) {
    const apply = (original: Function, timer: Timer): unknown => {
      const own = timer[ADOPTED];
      if (!own) return Reflect.apply(original, timer, []);
      if (name === "hasRef") return own.isReferenced;
      own.isReferenced = name === "ref";
      return timer;
    };
    Reflect.set(prototype, name, new Proxy(prototype[name], { apply }));
  }

  // Node sets this as it constructs a timer.
  Object.defineProperty(prototype, "_timerArgs", {
    configurable: true,
    set(this: Timer, value: unknown) {
      Object.defineProperty(this, "_timerArgs", {
        value,
        writable: true,
        enumerable: true,
        configurable: true,
      });
      if (!isOurs) adopt(this);
    },
  });

  // And this whenever it starts or refreshes one.
  Object.defineProperty(prototype, "_idleStart", {
    configurable: true,
    get(this: Timer) {
      return this[STARTED_AT];
    },
    set(this: Timer, time: unknown) {
      this[STARTED_AT] = time;
      const own = this[ADOPTED];
      if (!own) return;
      own.isReferenced ||= hasRef.call(this);
      unref.call(this);
      schedule(own, currentOwner(), elapsedTime());
    },
  });
}

export function clearTimers(): void {
  for (const { of } of queue.items) clearTimeout(of.timer);
  queue.keepOnly(isLive);
}

/** Also one that would not keep a program alive. */
export function hasAnyTimer(): boolean {
  return queue.items.some(isLive);
}

/** Looks among the timers that a program would stay alive for. */
export function hasTimer(isWanted: (timer: PendingTimer) => boolean = () => true): boolean {
  return queue.items.some((pending) => pending.of.isReferenced && isLive(pending) && isWanted(pending));
}

/** Infinity if no timer is left. */
export function nextDueAt(): number {
  while (queue.items.length > 0 && !isLive(queue.items[0]!)) queue.take();
  return queue.items[0]?.dueAt ?? Infinity;
}

/** The timers whose time has come, in order. The caller must fire them. */
export function takeDueTimers(): PendingTimer[] {
  const [due, now]: [PendingTimer[], number] = [[], elapsedTime()];
  while (nextDueAt() <= now) due.push(queue.take()!);
  return due;
}

// The timers stay Node's own, so every way to make, clear or refresh one works as it does anywhere.
// Node is told that each is weeks away and keeps nothing alive, and we fire it when its turn comes.
import type { AsyncLocalStorage, AsyncResource } from "node:async_hooks";
import { elapsedTime, moveClockTo } from "./clock.ts";
import { clearTimeout, setImmediate } from "./host.ts";
import { PriorityQueue } from "./priority-queue.ts";
import { type PendingTimer, type Timer, divertTimers } from "./timers.ts";

const LONGEST_DELAY = 2 ** 31 - 1;

interface Adopted {
  timer: Timer;
  delay: number;
  isReferenced: boolean;
  /** Lets the callback know whether it stems from a case or from the load. */
  origin: AsyncResource;
  turn?: Turn;
}

interface Turn extends PendingTimer {
  of: Adopted;
  order: number;
}

// A WeakMap would make each timer several times slower.
const ADOPTED = Symbol("adopted");
const STARTED_AT = Symbol("startedAt");
type Marked = Timer & { [ADOPTED]?: Adopted; [STARTED_AT]?: unknown };

const turns = new PriorityQueue<Turn>((a, b) => a.dueAt - b.dueAt || a.order - b.order);
let turnsGiven = 0;
let pruneAt = 1000;
/** The step that the running code stems from. A timer that an earlier case's timer starts is that case's too. */
let stepOfOrigin: AsyncLocalStorage<number> | undefined;

const isLive = (turn: Turn): boolean =>
  turn.of.turn === turn && !turn.of.timer._destroyed && turn.of.timer._onTimeout !== null;

function schedule(own: Adopted, owner: number): void {
  if (turns.items.length > pruneAt) {
    turns.keepOnly(isLive);
    pruneAt = 1000 + 2 * turns.items.length;
  }
  const { delay, timer } = own;
  const repeats = timer._repeat !== null;
  turns.add(
    (own.turn = { of: own, owner, delay, repeats, dueAt: elapsedTime() + delay, order: turnsGiven++ }),
  );
}

function fire(turn: Turn): void {
  if (!isLive(turn)) return;
  const { timer, origin } = turn.of;
  const callback = timer._onTimeout;
  try {
    origin.runInAsyncScope(callback, timer, ...Array.from(timer._timerArgs ?? []));
  } finally {
    if (isLive(turn) && turn.repeats) schedule(turn.of, turn.owner);
    else if (isLive(turn)) {
      clearTimeout(timer);
      // A timer that has fired, unlike one that was cleared, can be refreshed.
      [timer._onTimeout, timer._idleTimeout] = [callback, LONGEST_DELAY];
    }
  }
}

export function hasInstantTimers(): boolean {
  return stepOfOrigin !== undefined;
}

export function asStep<T>(step: number, work: () => T): T {
  return stepOfOrigin ? stepOfOrigin.run(step, work) : work();
}

export function installInstantTimers(prototype: Timer): void {
  const hooks: typeof import("node:async_hooks") = require("node:async_hooks");
  stepOfOrigin = new hooks.AsyncLocalStorage();
  const { hasRef, unref } = prototype;
  for (const name of ["ref", "unref", "hasRef"] as const) {
    const apply = (original: Function, timer: Marked): unknown => {
      const own = timer[ADOPTED];
      if (!own) return Reflect.apply(original, timer, []);
      if (name === "hasRef") return own.isReferenced;
      own.isReferenced = name === "ref";
      return timer;
    };
    Reflect.set(prototype, name, new Proxy(prototype[name], { apply }));
  }

  // Node notes the start whenever it starts or refreshes a timer.
  Object.defineProperty(prototype, "_idleStart", {
    configurable: true,
    get(this: Marked) {
      return this[STARTED_AT];
    },
    set(this: Marked, time: unknown) {
      this[STARTED_AT] = time;
      const own = this[ADOPTED];
      if (!own) return;
      own.isReferenced ||= hasRef.call(this);
      unref.call(this);
      schedule(own, stepOfOrigin!.getStore() ?? 0);
    },
  });
  divertTimers((timer: Marked) => {
    const delay = Math.trunc(timer._idleTimeout);
    timer[ADOPTED] = { timer, delay, isReferenced: false, origin: new hooks.AsyncResource("Timeout") };
    timer._idleTimeout = LONGEST_DELAY;
  });
}

/** Also one that would not keep a program alive. */
export function hasAnyInstantTimer(): boolean {
  return turns.items.some(isLive);
}

/** Looks among the timers that a program would stay alive for. */
export function hasInstantTimer(isWanted: (timer: PendingTimer) => boolean = () => true): boolean {
  return turns.items.some((turn) => turn.of.isReferenced && isLive(turn) && isWanted(turn));
}

/** Infinity if no timer is left. */
export function nextDueAt(): number {
  while (turns.items.length > 0 && !isLive(turns.items[0]!)) turns.take();
  return turns.items[0]?.dueAt ?? Infinity;
}

/**
 * Moves the clock on, no further than the next timer. Those that are due fire in the next turn of the
 * loop, each in a callback of its own, so that Node runs promise callbacks between them.
 */
export function advance(milliseconds = Infinity): void {
  moveClockTo(Math.min(nextDueAt(), elapsedTime() + milliseconds));
  while (nextDueAt() <= elapsedTime()) setImmediate(fire, turns.take()!);
}

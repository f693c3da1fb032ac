import fs from "node:fs";
import { sleepUntilNextTimer } from "./alarm.ts";
import { canStartHiddenWork } from "./baseline.ts";
import { elapsedTime, hasInstantTimers, processorTime } from "./clock.ts";
import { Buffer, process, setImmediate } from "./host.ts";
import { advance, fireWithoutDelay } from "./passing-time.ts";
import { type PendingTimer, hasTimer, ownTimer } from "./timers.ts";

/** Of processor time, which a busy machine does not use up. */
const FILE_PATIENCE_MILLISECONDS = 1000;
/** An interval that stays silent this long has nothing more to say. */
const QUIET_MILLISECONDS = 1000;
/** A callback that keeps scheduling itself for the next turn would never let a case end. */
const MAX_TURNS = 200;
const BEAT_MILLISECONDS = 50;

const { getActiveResourcesInfo, emit } = process;
const { fstatSync, readSync } = fs;
const oneByte = Buffer.allocUnsafeSlow(1);

let whenIdle: () => void = () => {};
let whenBeating: (() => void) | undefined;
let isProgramRunning = false;
let hasDrained = false;

const nextTurn = (): Promise<unknown> => new Promise((resolve) => setImmediate(resolve));
const sleep = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => ownTimer(resolve, milliseconds));

export function printedBytes(): number {
  return fstatSync(1).size + fstatSync(2).size;
}

/** Asked after every request, and several times quicker than counting. */
export function hasPrinted(): boolean {
  return readSync(1, oneByte, 0, 1, 0) + readSync(2, oneByte, 0, 1, 0) > 0;
}

/**
 * Takes over the moment at which Node would exit, and gives the timer that beats while the loop is free.
 * `hasLastWork` may start something more at that moment.
 */
export function watchEventLoop(hasLastWork: () => boolean, beat: () => void): NodeJS.Timeout {
  function emitOrIdle(this: unknown, event: string, ...values: unknown[]): unknown {
    if (event !== "beforeExit") return Reflect.apply(emit, this, [event, ...values]);
    if (hasLastWork()) return setImmediate(() => {});
    // Only a program is about to end, so only its listeners hear of it.
    hasDrained = !(isProgramRunning && Reflect.apply(emit, this, [event, ...values]));
    return whenIdle();
  }
  Object.defineProperty(process, "emit", { value: emitOrIdle, writable: true, configurable: true });
  const timer = ownTimer(() => {
    timer.refresh();
    beat();
    whenBeating?.();
  }, BEAT_MILLISECONDS).unref();
  return timer;
}

/** Says what happens once nothing is left that could make the submission go on. */
export function onIdle(listener: () => void, isProgram = false): void {
  [whenIdle, isProgramRunning, hasDrained] = [listener, isProgram, false];
}

/** Whether the submission had nothing at all under way when it was last settled. */
export function isDrained(): boolean {
  return hasDrained;
}

/** Work such as hashing or compressing shows in no list, and only an empty loop proves that there is none. */
export function drains(): Promise<boolean> {
  return new Promise((resolve) => {
    // Node exits after all unless the listener leaves something on the loop.
    onIdle(() => setImmediate(() => resolve(true)));
    whenBeating = () => getActiveResourcesInfo().length > 0 && resolve(false);
  });
}

/**
 * Lets promise callbacks, file operations and timers without a delay finish, as they would between two
 * lines in Node's REPL. What they print or throw then belongs to the case that started them.
 */
export async function settle(turnsForTimers = MAX_TURNS): Promise<void> {
  let patience: number | undefined;
  for (let turn = 0; ; turn++) {
    await nextTurn();
    const resources = Array.from(getActiveResourcesInfo());
    hasDrained = resources.length === 0 && (!canStartHiddenWork() || (await drains()));
    whenBeating = undefined;
    if (!hasDrained) {
      if (resources.length === 0) continue;
      if (processorTime() > (patience ??= processorTime() + FILE_PATIENCE_MILLISECONDS)) return;
      if (turn < MAX_TURNS && resources.includes("Immediate")) continue;
    }
    if (resources.some((resource) => resource.includes("Req"))) await sleep(1);
    else if (turn >= turnsForTimers || !fireWithoutDelay()) return;
  }
}

interface TimerWait {
  /** How often the clock may move. */
  moves: number;
  /** A timer that is due later than this is not waited for. */
  timeoutSeconds: number;
  intervalSeconds: number;
  /** The first output ends the wait, and an interval is followed until then. */
  untilOutput?: boolean;
}

/** Waits for the timers that are wanted, and for those that they start. An interval is followed while it prints. */
export async function waitForTimers(
  isWanted: (timer: PendingTimer) => boolean,
  { moves, timeoutSeconds, intervalSeconds, untilOutput }: TimerWait,
): Promise<void> {
  const start = elapsedTime();
  let [bytes, printedAt] = [printedBytes(), start];
  const isAwaited = (timer: PendingTimer): boolean =>
    isWanted(timer) &&
    timer.dueAt <= start + 1000 * (timer.repeats ? intervalSeconds : timeoutSeconds) &&
    (!timer.repeats || untilOutput || timer.dueAt <= printedAt + timer.delay + QUIET_MILLISECONDS);
  for (let move = 0; move < moves && hasTimer(isAwaited); move++) {
    if (hasInstantTimers()) advance();
    else await sleepUntilNextTimer();
    await settle(0);
    const bytesNow = printedBytes();
    if (bytesNow > bytes && untilOutput) return;
    if (bytesNow > bytes) [bytes, printedAt] = [bytesNow, elapsedTime()];
  }
}

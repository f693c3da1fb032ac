// When time passes without computing: only while something waits, and nothing else can happen.
import { sleepUntilNextTimer, stopSleeping } from "./alarm.ts";
import { elapsedTime, hasInstantTimers, moveClockTo } from "./clock.ts";
import { process, setImmediate } from "./host.ts";
import { recorder } from "./recorder.ts";
import { fire, hasTimer, nextDueAt, takeDueTimers } from "./timers.ts";

/** How often instant timers may move the clock for one case. Counting, unlike a time limit, ends the same way each time. */
const MAX_MOVES = 25_000;
/** Code that keeps the loop turning never leaves it empty, so under instant timers the turns count as time. */
const TURNS = { free: 1000, perMillisecond: 100 };

const { getActiveResourcesInfo } = process;

let waiting: { moves: number; turns: number; giveUp: () => void } | undefined;

/**
 * Moves the clock on at once, no further than the next timer. Those that are due fire in the next turn of the
 * loop, each in a callback of its own, so that Node runs promise callbacks between them.
 */
export function advance(milliseconds = Infinity): void {
  recorder?.countTimer();
  moveClockTo(Math.min(nextDueAt(), elapsedTime() + milliseconds));
  for (const timer of takeDueTimers()) setImmediate(fire, timer);
}

/** Lets time pass until `stopTime`. `giveUp` is for instant timers that never end. */
export function startTime(giveUp: () => void): void {
  waiting = { moves: 0, turns: 0, giveUp };
}

export function stopTime(): void {
  waiting = undefined;
  stopSleeping();
}

/** For when the loop is empty. False if no timer is going to change that. */
export function goToNextTimer(): boolean {
  if (!waiting || !hasTimer()) return false;
  if (!hasInstantTimers()) {
    void sleepUntilNextTimer();
    return true;
  }
  if (++waiting.moves > MAX_MOVES) waiting.giveUp();
  waiting.turns = 0;
  advance();
  return true;
}

/** Fires the timers that have no delay. False if there are none. */
export function fireWithoutDelay(): boolean {
  const isDue = nextDueAt() <= elapsedTime() + 1 && hasTimer(({ delay, repeats }) => delay <= 1 && !repeats);
  if (isDue) advance();
  return isDue;
}

export function countTurns(): void {
  setImmediate(countTurns).unref();
  if (!waiting || ++waiting.turns < TURNS.free || waiting.turns % TURNS.perMillisecond !== 0) return;
  const isSpinning = Array.from(getActiveResourcesInfo()).includes("Immediate");
  if (isSpinning && hasTimer()) advance(1);
}

// Fires real timers. One of Node's timers wakes the process, and our clock decides what is due by then.
import { elapsedTime, hasInstantTimers, moveClockTo } from "./clock.ts";
import { clearTimeout, process, setImmediate } from "./host.ts";
import { fire, nextDueAt, ownTimer, takeDueTimers } from "./timers.ts";

const { getActiveResourcesInfo } = process;

let alarm: NodeJS.Timeout | undefined;
let alarmAt = Infinity;
/** Set while the code does nothing but wait for the alarm. */
let onWaking: (() => void) | undefined;

/** An open port or a watcher keeps the loop from ever being empty, and computes nothing. */
function isOnlyListening(): boolean {
  const resources = Array.from(getActiveResourcesInfo()).filter((name) => name !== "Timeout");
  return resources.length > 0 && !resources.some((name) => /Req|Immediate/.test(name));
}

function setAlarm(): void {
  clearTimeout(alarm);
  alarmAt = nextDueAt();
  if (alarmAt === Infinity && !onWaking) return;
  alarm = ownTimer(ring, Math.ceil(alarmAt - elapsedTime()));
  if (!onWaking) alarm.unref();
}

/** If other work was under way, only its processor time has passed, and the timer may not be due yet. */
function ring(): void {
  if (alarmAt < Infinity && (onWaking || isOnlyListening())) moveClockTo(alarmAt);
  onWaking?.();
  onWaking = undefined;
  const [first, ...others] = takeDueTimers();
  setAlarm();
  // Each gets a callback of its own, so that Node runs promise callbacks between them.
  for (const timer of others) setImmediate(fire, timer);
  if (first) fire(first);
}

export function wakeBy(time: number): void {
  if (time < alarmAt && !hasInstantTimers()) setAlarm();
}

/** Keeps the process alive until the next timer has fired. */
export function sleepUntilNextTimer(): Promise<void> {
  return new Promise((resolve) => {
    onWaking = resolve;
    setAlarm();
  });
}

export function stopSleeping(): void {
  onWaking = undefined;
  alarm?.unref();
}

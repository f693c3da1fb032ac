import { setImmediate } from "node:timers/promises";

const TURN_MILLISECONDS = 10;

/** Awaited often during long work. It lets the event loop turn when that is due. */
export type Pause = () => Promise<void> | undefined;

export function takingTurns(): Pause {
  let since = performance.now();
  return () =>
    performance.now() - since < TURN_MILLISECONDS
      ? undefined
      : setImmediate().then(() => void (since = performance.now()));
}

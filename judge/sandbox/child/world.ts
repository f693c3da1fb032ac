import type { AsyncLocalStorage } from "node:async_hooks";
import type { WorldSettings } from "../protocol.ts";
import { controlClock, restartClock } from "./clock.ts";
import { builtInModule } from "./host.ts";
import { countTurns } from "./passing-time.ts";
import { restartRandom, takeOverRandom } from "./random.ts";

/** Under instant timers, a timer that an earlier case's timer starts is that case's too. */
let stepOfOrigin: AsyncLocalStorage<number> | undefined;
let isInstalled = false;

export function asStep<T>(step: number, work: () => T): T {
  return stepOfOrigin ? stepOfOrigin.run(step, work) : work();
}

/** The step that the running code stems from. It is known only under instant timers. */
export function originalStep(): number | undefined {
  return stepOfOrigin && (stepOfOrigin.getStore() ?? 0);
}

/** Takes over what this world controls, for as long as the process lives. */
export function installWorld({ seed, now, hasInstantTimers = false }: WorldSettings): void {
  if (isInstalled) return;
  isInstalled = true;
  if (seed !== undefined) takeOverRandom();
  if (now !== undefined || hasInstantTimers) controlClock(hasInstantTimers);
  if (!hasInstantTimers) return;
  stepOfOrigin = new (builtInModule("node:async_hooks").AsyncLocalStorage)();
  countTurns();
}

/** For each context. */
export function restartWorld({ seed, now }: WorldSettings): void {
  if (seed !== undefined) restartRandom(seed);
  restartClock(now);
}

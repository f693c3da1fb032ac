import type { Runnable } from "../sandbox/protocol.ts";
import type { ContextScript, WorldScript } from "../sandbox/script.ts";
import { wordsOfCases } from "./reach.ts";

const START_OF_TIME = Date.UTC(2027, 0, 1, 12);
const UNSTEADY =
  /^(set(Timeout|Interval|Immediate)|scheduler|AbortSignal|Date|DateTimeFormat|performance|hrtime|uptime|random)$/;

/**
 * A context's world with instant timers, a date and a seed, so that no edit waits and none passes by luck.
 * That slows each run down, so code that cannot tell the difference keeps its own world.
 */
export function steadyWorld(
  script: ContextScript,
  { reach }: Runnable,
  isSuite: boolean,
): WorldScript | undefined {
  const { world } = script;
  const canTell =
    isSuite ||
    world?.settings.hasPage ||
    [...reach.words, ...wordsOfCases(script)].some((word) => UNSTEADY.test(word));
  if (!canTell) return world;
  const { seed = 1, now = START_OF_TIME } = world?.settings ?? {};
  return { ...world, settings: { ...world?.settings, seed, now, hasInstantTimers: true } };
}

import { process, setImmediate, setTimeout } from "./host.ts";

const { getActiveResourcesInfo } = process;
const TIMER_PATIENCE_MILLISECONDS = 1000;

export function countPending(kind: RegExp): number {
  return Array.from(getActiveResourcesInfo()).filter((resource) => kind.test(resource)).length;
}

/**
 * Lets promise callbacks and file operations finish, so that what they print or throw belongs to the
 * case that started them. Timers beyond `timersBefore` get a moment too; an interval never ends.
 */
export async function settle(timersBefore = Infinity): Promise<void> {
  const patience = Date.now() + TIMER_PATIENCE_MILLISECONDS;
  await new Promise((resolve) => setImmediate(resolve));
  while (
    Date.now() < patience &&
    (countPending(/Req/) > 0 || (timersBefore < Infinity && countPending(/Timeout/) > timersBefore))
  ) {
    await new Promise((resolve) => setTimeout(resolve, 1));
    await new Promise((resolve) => setImmediate(resolve));
  }
}

import type { Site } from "../site.ts";

const MAX_WAIT_SECONDS = 60;

/** Reads a job's row until it is finished, or the time is up. */
export async function waitFor<T>(
  { queue, stopping }: Site,
  id: string,
  seconds: number,
  read: () => Promise<T>,
  isFinished: (row: T) => boolean,
): Promise<T> {
  const own = new AbortController();
  const end = (): void => own.abort();
  const timer = setTimeout(end, Math.min(seconds, MAX_WAIT_SECONDS) * 1000);
  stopping.addEventListener("abort", end);
  try {
    for (;;) {
      // Listening starts before reading, or a result that comes in between would be missed.
      const run = queue.whenRun(id, own.signal);
      const row = await read();
      if (isFinished(row) || seconds === 0 || own.signal.aborted || stopping.aborted) return row;
      await run;
    }
  } finally {
    clearTimeout(timer);
    stopping.removeEventListener("abort", end);
    end();
  }
}

import { setImmediate as nextTurn } from "node:timers/promises";

/** Parts of a long list. Between them, other requests get their turn. */
export async function* chunksOf<T>(items: T[], size: number): AsyncGenerator<T[]> {
  for (let start = 0; start < items.length; start += size) {
    if (start > 0) await nextTurn();
    yield items.slice(start, start + size);
  }
}

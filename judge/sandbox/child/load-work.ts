// What a file starts while it loads can go on during a case: an interval, or a try-out with a long timer.
import type { AsyncLocalStorage } from "node:async_hooks";
import { Buffer, builtInModule, process } from "./host.ts";
import { taintUnlessUnwound } from "./process-state.ts";

const MAX_CHARACTERS = 10_000;

/** Holds true in all that stems from a case. It slows promises down, so it is made only when needed. */
let inCase: AsyncLocalStorage<true> | undefined;

export function isLoadWork(): boolean {
  return inCase !== undefined && !inCase.getStore();
}

export function asCase<T>(work: () => T): T {
  return inCase ? inCase.run(true, work) : work();
}

/** From now on, what the load's work prints goes to `report`, and not into a case's output. */
export function separateLoadWork(report: (text: string) => void): void {
  inCase = new (builtInModule("node:async_hooks").AsyncLocalStorage)();
  taintUnlessUnwound(() => {
    inCase?.disable();
    inCase = undefined;
    for (const stream of [process.stdout, process.stderr]) Reflect.deleteProperty(stream, "write");
  });
  let room = MAX_CHARACTERS;
  for (const stream of [process.stdout, process.stderr]) {
    const { write } = stream;
    stream.write = function (this: unknown, chunk: string | Uint8Array, ...rest: unknown[]): boolean {
      if (!isLoadWork()) return Reflect.apply(write, this, [chunk, ...rest]);
      const text = Buffer.from(chunk).toString().slice(0, room);
      room -= text.length;
      if (text) report(text);
      return Reflect.apply(write, this, ["", ...rest]);
    };
  }
}

// From a file, readline gets all lines at once, and drops those that nothing is waiting for yet. At a
// terminal, the same program works. So such lines are kept, and given to the next one who asks.
import type { Interface } from "node:readline";
import { process, setImmediate } from "./host.ts";
import { lineReader } from "./lines.ts";
import { notePrompt } from "./prompts.ts";

type Method = (this: Interface, ...values: unknown[]) => unknown;

const { nextTick } = process;
let readLine: ReturnType<typeof lineReader> | undefined;
/** Shared, since many programs make a new interface for each question. */
const keptLines: string[] = [];
let nextKept = 0;
/** Interfaces that have seen the end of the input while lines were still kept. */
const overdue = new Set<Interface>();
let isEnding = false;
let isInstalled = false;
let isWatchingEnd = false;

const hasKeptLines = (): boolean => nextKept < keptLines.length;
const inputOf = (reader: Interface): NodeJS.ReadStream & { fd?: number } => Reflect.get(reader, "input");
const readsStdin = (reader: Interface): boolean => inputOf(reader)?.fd === 0;
const isClosed = (reader: Interface): boolean => Reflect.get(reader, "closed") === true;

/** The next line of stdin that nobody has had yet. */
export function takeLine(): string | undefined {
  return hasKeptLines() ? keptLines[nextKept++] : (readLine ??= lineReader(0))()?.replace(/\r$/, "");
}

export function forgetLines(): void {
  [readLine, keptLines.length, nextKept, isWatchingEnd] = [undefined, 0, 0, false];
  overdue.clear();
}

/** The global `prompt`, which prints nothing. */
export const prompt = (text?: unknown): string | null => {
  notePrompt(text);
  return takeLine() ?? null;
};

/** A later case of the context may bring more input, which a stream that has ended does not read. */
function lineFor(reader: Interface): string | undefined {
  const { ended, length } = Reflect.get(inputOf(reader), "_readableState");
  return !isClosed(reader) && (hasKeptLines() || (ended && length === 0)) ? takeLine() : undefined;
}

/** Gives the end of the input to the interfaces that it was held back from. False if there are none. */
export function endInput(): boolean {
  const readers = [...overdue];
  overdue.clear();
  for (const reader of readers) reader.close();
  return readers.length > 0;
}

function override(
  prototype: object,
  name: string,
  instead: (reader: Interface, values: unknown[], original: Method) => unknown,
): void {
  const apply = (original: Method, reader: Interface, values: unknown[]): unknown =>
    readsStdin(reader)
      ? instead(reader, Array.from(values), original)
      : Reflect.apply(original, reader, values);
  const value = new Proxy(Reflect.get(prototype, name), { apply });
  Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
}

function watchEnd(input: NodeJS.ReadStream): void {
  if (isWatchingEnd) return;
  isWatchingEnd = true;
  input.prependListener("end", () => {
    isEnding = true;
    nextTick(() => (isEnding = false));
  });
}

/** Takes the `Interface` classes of `readline` and `readline/promises`. */
export function keepUnaskedLines(load: (name: string) => Record<string, unknown>): void {
  if (isInstalled) return;
  isInstalled = true;
  const prototypes = ["node:readline", "node:readline/promises"].map(
    (name) => (load(name).Interface as typeof Interface).prototype,
  );
  const shared: Interface = Object.getPrototypeOf(prototypes[0]);
  const { emit }: NodeJS.EventEmitter = shared;
  // `write` would glue the line to the half of another that the interface has read already.
  const onLine = Object.getOwnPropertySymbols(shared).find(({ description }) => description === "_onLine")!;

  /** Takes part in the end of the input, though that came before the interface did. */
  const catchUp = (reader: Interface): void => {
    if (inputOf(reader).readableEnded && !isClosed(reader)) overdue.add(reader);
    if (!hasKeptLines() && overdue.has(reader)) setImmediate(endInput);
  };
  const serveListeners = (reader: Interface): void => {
    for (let line; reader.listenerCount("line") > 0 && (line = lineFor(reader)) !== undefined;)
      emit.call(reader, "line", line);
    catchUp(reader);
  };

  override(shared, "emit", (reader, values, original) => {
    if (values[0] !== "line" || reader.listenerCount("line") > 0) return original.apply(reader, values);
    watchEnd(inputOf(reader));
    keptLines.push(String(values[1]));
    return false;
  });
  override(shared, "on", (reader, values, original) => {
    if (values[0] === "line") nextTick(serveListeners, reader);
    return original.apply(reader, values);
  });
  override(shared, "close", (reader, values, original) => {
    if (isEnding && hasKeptLines()) return void overdue.add(reader);
    overdue.delete(reader);
    return original.apply(reader, values);
  });
  // `question` shows its text through this method too.
  override(shared, "prompt", (reader, values, original) =>
    notePrompt(reader.getPrompt(), () => original.apply(reader, values)),
  );
  for (const prototype of prototypes) {
    override(prototype, "question", (reader, values, original) => {
      const answer = original.apply(reader, values);
      nextTick(() => {
        const line = lineFor(reader);
        if (line !== undefined) Reflect.get(reader, onLine).call(reader, line);
        catchUp(reader);
      });
      return answer;
    });
  }
}

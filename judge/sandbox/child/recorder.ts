// The way into `instrument/recorder.ts`. That is a bundle of its own, which only instrumented code needs.
import type { Notification, Reply, Request, Runnable } from "../protocol.ts";
import type { Instrumented, Recording } from "../recording-protocol.ts";
import { compileBundle } from "./bundles.ts";
import { builtInModule, host } from "./host.ts";

/** What that bundle needs of this one. */
export interface RecorderServices {
  send: (message: Reply | Notification) => void;
  /** Blocks until the judge asks for more. */
  awaitJudge: () => void;
  printedBytes: () => number;
  hasWork: () => boolean;
  /** Ends every timer, and whatever else waits for time to pass. */
  dropTimers: () => void;
  drains: () => Promise<boolean>;
  settle: () => Promise<void>;
  reset: () => boolean;
  offTheClock: (work: () => void) => void;
}

export interface Recorder {
  /** What instrumented code calls. */
  globals: PropertyDescriptorMap;
  /** Whether the last context was a suite's. */
  isSuite: boolean;
  /** Starts a context, and gives the program that it runs. */
  begin(program: Runnable, instrumented: Instrumented): Runnable;
  beginTest(): void;
  countTimer(): void;
  /** Gives the reply to a request, with what was recorded. */
  follow(answer: () => Promise<Reply>, request: Request): Promise<Reply>;
  /** Ends the context where the process would otherwise end. */
  halt(reply: Reply): void;
  unwind(): Promise<Reply>;
  onUnwind(undo: () => void): void;
  take(): Recording | undefined;
}

export type StartRecorder = (services: RecorderServices) => Recorder;

/** Undefined in a process that grades. */
export let recorder: Recorder | undefined;

export function loadRecorder(services: RecorderServices, { trace }: Instrumented): void {
  recorder ??= compileBundle(trace ? "tracer" : "recorder")
    .runInContext(globalThis)(host, builtInModule)
    .startRecorder(services);
}

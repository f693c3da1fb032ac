// State that lives inside Node, where no snapshot of an object sees it. Once a context may have
// changed any, the next one gets a new process.
import fs from "node:fs";
import { mayChangeNode } from "../stateful-words.ts";
import { Buffer, host, isObject, process } from "./host.ts";
import { recorder } from "./recorder.ts";

/** These keep nothing between calls, or only what this file and the baseline watch. All others are distrusted. */
const STATELESS_MODULE =
  /^(node:)?(assert|buffer|console|crypto|events|fs|os|path|process|prompt-sync|querystring|readline|readline-sync|string_decoder|timers|url|util)(\/|$)/;

/** What servers load. These change only through a few words, for which the judge checks instrumented code. */
const SERVER_MODULE =
  /^(node:)?(async_hooks|constants|diagnostics_channel|dns|http[s2]?|net|perf_hooks|punycode|stream|tls|tty|zlib)(\/|$)/;

/** With these a program can tell that its process has run before: by a counter, or by what a warm Node does sooner. */
const AGE_WORD =
  /^(set(Timeout|Interval|Immediate)|scheduler|AbortSignal|uptime|performance|(cpu|memory|resource)Usage|moduleLoadList|pid)$/;

const { cwd, eventNames, listenerCount } = process;
const openDescriptors = new Set<unknown>();
/** With each one's state when it was made. */
const streams = new Map<NodeJS.WriteStream, string>();
let startState = "";
let hasBeenTainted = false;

/** Notes that this context did something that cannot be undone. */
export function taint(): void {
  hasBeenTainted = true;
}

/** For what only an `unwind` can undo, since the judge throws away what is printed during that. */
export function taintUnlessUnwound(undo: () => void): void {
  if (recorder) recorder.onUnwind(undo);
  else taint();
}

export function isTainted(): boolean {
  return hasBeenTainted;
}

export function noteModule(name: string): void {
  if (!STATELESS_MODULE.test(name) && !(recorder && SERVER_MODULE.test(name))) taint();
}

export function noteWords(words: ReadonlySet<PropertyKey>): void {
  if (!recorder && mayChangeNode(words)) taint();
}

export function canTellAge(words: string[]): boolean {
  return words.some((word) => AGE_WORD.test(word));
}

/** Calls `note` after each call of these functions. A proxy keeps their names and their properties. */
function afterCalls(
  owner: object,
  names: string[],
  note: (values: unknown[], result: unknown) => void,
): void {
  const apply = (target: Function, holder: unknown, values: unknown[]): unknown => {
    const result: unknown = Reflect.apply(target, holder, values);
    note(values, result);
    return result;
  };
  for (const name of names.filter((own) => own in owner))
    Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
}

/** Reading these two loads more of Node, so it waits until the submission asks for `fs`. */
export function watchFolderHandles(): void {
  afterCalls(fs, ["opendir", "opendirSync"], taint);
}

export function watchFileHandles(promises: object): void {
  afterCalls(promises, ["open", "opendir", "watch"], taint);
}

function listenersOf(emitter: NodeJS.EventEmitter): string[] {
  return Array.from(
    eventNames.call(emitter),
    (name) => `${String(name)}${listenerCount.call(emitter, name)}`,
  );
}

function streamState(stream: NodeJS.WriteStream): string {
  const { defaultEncoding } = Reflect.get(stream, "_writableState");
  const keys = Object.keys(stream).filter(
    (key) => !key.startsWith("_") || typeof Reflect.get(stream, key) === "function",
  );
  return [stream.writable, stream.writableCorked, defaultEncoding, ...keys, ...listenersOf(stream)].join();
}

function processState(): string {
  return [
    cwd(),
    process.title,
    host.process === process,
    host.Buffer === Buffer,
    ...listenersOf(process),
  ].join();
}

/** Node makes each standard stream when it is first asked for. */
function onFirstUse(name: "stdout" | "stderr", note: (stream: never) => void): void {
  const descriptor = Object.getOwnPropertyDescriptor(process, name)!;
  let stream: unknown;
  const get = (): unknown => {
    if (!stream) note((stream = descriptor.get!.call(process)) as never);
    return stream;
  };
  Object.defineProperty(process, name, { ...descriptor, get });
}

export function watchProcessState(): void {
  const { countReset, timeEnd, groupEnd } = host.console;
  const undoers = { count: countReset, time: timeEnd, group: groupEnd, groupCollapsed: groupEnd };
  for (const [name, undo] of Object.entries(undoers))
    afterCalls(host.console, [name], ([label]) =>
      isObject(label) ? taint() : taintUnlessUnwound(() => undo(label as string)),
    );
  const setters = [
    "umask",
    "setUncaughtExceptionCaptureCallback",
    "setSourceMapsEnabled",
    "setuid",
    "setgid",
    "seteuid",
    "setegid",
  ];
  afterCalls(process, setters, taint);
  afterCalls(fs, ["open", "close", "watch", "watchFile"], taint);
  afterCalls(fs, ["openSync"], (_, descriptor) => openDescriptors.add(descriptor));
  afterCalls(
    fs,
    ["closeSync"],
    ([descriptor]) => (openDescriptors.delete(descriptor) && Number(descriptor) > 2) || taint(),
  );
  for (const name of ["stdout", "stderr"] as const)
    onFirstUse(name, (stream) => streams.set(stream, streamState(stream)));
}

export function recordProcessState(): void {
  startState = processState();
}

export function isProcessAsItWas(): boolean {
  const areStreamsSame = [...streams].every(([stream, state]) => streamState(stream) === state);
  return !hasBeenTainted && openDescriptors.size === 0 && areStreamsSame && processState() === startState;
}

import fs from "node:fs";
import {
  type Notification,
  CHANNEL,
  type Load,
  type Prepare,
  PULSE_VARIABLE,
  type Reply,
  type Request,
} from "../protocol.ts";
import { ValueTooLarge } from "./describe.ts";
import { hasPrinted, onIdle, settle, watchEventLoop } from "./event-loop.ts";
import { installGuards, mayHaveWrittenFiles } from "./guards.ts";
import { Buffer, host, process, setImmediate } from "./host.ts";
import { hasInstantTimer } from "./instant-timers.ts";
import { lineReader } from "./lines.ts";
import { Unparsable } from "./loader.ts";
import { skipToNextTimer, startTime, stopTime } from "./passing-time.ts";
import { watchProcessState } from "./process-state.ts";
import { finishPrompts, hasPrompted, tellPromptsTo } from "./prompts.ts";
import { endInput, prompt } from "./questions.ts";
import { Session } from "./session.ts";
import { redirectStandardPaths } from "./standard-paths.ts";
import { Missing, describeThrown, isFailedAllocation } from "./thrown.ts";
import { type Timer, pendingTimers, postponeTimers, trackTimers } from "./timers.ts";
import { installWorld } from "./world.ts";

const UNSETTLED_AWAIT_EXIT_CODE = 13;
/** One tick of the clock that the judge reads, so what runs ahead is charged to no case in particular. */
const UNTIMED_MILLISECONDS = 10;
const { writeSync } = fs;
const { from: toBytes } = Buffer;
const { cpuUsage, exit, listenerCount } = process;
const nextLine = lineReader(CHANNEL);
const sendsPulses = PULSE_VARIABLE in process.env;

let session: Session;

function send(message: Reply | Notification): void {
  const bytes = toBytes.call(Buffer, `${JSON.stringify(message)}\n` as never);
  for (let sent = 0; sent < bytes.length;) sent += writeSync(CHANNEL, bytes, sent);
}

function pulse(): void {
  if (!sendsPulses) return;
  const { user, system } = cpuUsage();
  send({ kind: "pulse", cpuSeconds: (user + system) / 1e6 });
}

function failure(error: unknown, kind: "threw" | "uncaught" = "threw"): Reply {
  if (error instanceof Missing && kind === "threw") return { kind: "missing", absent: error.absent };
  if (error instanceof ValueTooLarge) return { kind: "value-too-large" };
  if (error instanceof Unparsable)
    return { kind: "unparsable", file: error.file, line: error.line, message: error.message };
  return isFailedAllocation(error) ? { kind: "out-of-memory" } : { kind, thrown: describeThrown(error) };
}

/** Gives the last reply. No more of the submission runs, as none would once Node has given up on it. */
function giveUp(reply: Reply): never {
  finishPrompts();
  send(reply);
  while (nextLine() !== undefined);
  return exit();
}

const exitCode = (): number => Number(process.exitCode ?? 0) & 255;

/** A program is done when its event loop is. Unless other cases follow, it then exits as any program does. */
function runProgram(main: NonNullable<Load["main"]>): Promise<Reply> {
  return new Promise((resolve, reject) => {
    let hasLoaded = false;
    const stay = (): void =>
      resolve(hasLoaded ? { kind: "returned", exitCode: exitCode() } : { kind: "never-settles" });
    onIdle(() => {
      if (main.stay) setImmediate(stay);
      else if (!hasLoaded) process.exitCode ??= UNSETTLED_AWAIT_EXIT_CODE;
    }, true);
    session.load(main).then(() => (hasLoaded = true), reject);
  });
}

const startsContext = (request: Request): request is Prepare | Load =>
  request.kind === "prepare" || request.kind === "load";

function perform(request: Request): Promise<Reply> {
  switch (request.kind) {
    case "prepare":
      return session.prepare(request);
    case "load":
      return session.load(undefined);
    case "step":
      return session.step(request);
    case "wait":
      return session.wait(request);
  }
}

async function handle(request: Request): Promise<Reply> {
  if (startsContext(request)) {
    if (request.program) {
      if (session && !session.reset()) return { kind: "stale" };
      // What is there before the session begins is what each context is put back to.
      if (request.kind === "prepare") installWorld(request.world, timerPrototype);
      session = new Session(request.program, request.main !== undefined, send);
    }
    if (!session.reset()) return { kind: "stale" };
  }
  if (request.kind !== "wait") startTime(() => giveUp({ kind: "endless-timers" }));
  if (request.kind === "load" && request.main) return runProgram(request.main).finally(stopTime);
  // Waiting keeps what the last settling found, unless it settles anew.
  if (request.kind !== "wait") onIdle(() => giveUp({ kind: "never-settles" }));
  const reply = await perform(request).catch(failure);
  stopTime();
  if (reply.kind !== "returned" && reply.kind !== "threw" && reply.kind !== "missing") return reply;
  await settle();
  const hasTimers = pendingTimers().length > 0 || hasInstantTimer() || undefined;
  return reply.kind === "returned" ? { ...reply, exitCode: exitCode(), hasTimers } : { ...reply, hasTimers };
}

/** Whether the judge has nothing to look at before the next request: no output, prompt, file, timer or time. */
function isQuiet(reply: Reply, startedAt: number): boolean {
  const isQuick = Date.now() - startedAt < UNTIMED_MILLISECONDS;
  return (
    reply.kind === "returned" &&
    !reply.hasTimers &&
    isQuick &&
    !mayHaveWrittenFiles() &&
    !hasPrompted() &&
    !hasPrinted()
  );
}

/** Answers requests until the judge has to look, and takes those that it answered off the list. */
async function workThrough(requests: Request[]): Promise<void> {
  const startedAt = Date.now();
  for (;;) {
    const reply = await handle(requests.shift()!).catch(failure);
    const [next] = requests;
    if (!next || !isQuiet(reply, startedAt) || (startsContext(next) && !session.reset())) {
      pulse();
      finishPrompts();
      return send(reply);
    }
    send({ ...reply, goesOn: true } as Reply);
  }
}

async function serve(): Promise<void> {
  send({ kind: "ready" });
  pulse();
  let requests: Request[] = [];
  for (
    let waitingSince = Date.now(), line = nextLine();
    line !== undefined;
    waitingSince = Date.now(), line = nextLine()
  ) {
    postponeTimers(Date.now() - waitingSince);
    if (line !== "[]") requests = JSON.parse(line);
    await workThrough(requests);
  }
  exit();
}

process.on("exit", () => {
  finishPrompts();
  send({ kind: "exiting" });
});
process.on("uncaughtException", (error) => {
  if (listenerCount.call(process, "uncaughtException") === 1) giveUp(failure(error, "uncaught"));
});
const timerPrototype: Timer = Object.getPrototypeOf(
  watchEventLoop(() => skipToNextTimer() || endInput(), pulse),
);
trackTimers(timerPrototype, () => session.owner);
tellPromptsTo(send);
installGuards();
redirectStandardPaths();
watchProcessState();

Object.defineProperty(host, "prompt", { value: prompt, writable: true, configurable: true });

void serve();

import fs from "node:fs";
import {
  type Notification,
  CHANNEL,
  type Load,
  type Prepare,
  PULSE_VARIABLE,
  type Reply,
  type Request,
  type Unwind,
} from "../protocol.ts";
import { wakeBy } from "./alarm.ts";
import { offTheClock, processorTime, takeOverClocks } from "./clock.ts";
import { ValueTooLarge } from "./describe.ts";
import { drains, hasPrinted, isDrained, onIdle, printedBytes, settle, watchEventLoop } from "./event-loop.ts";
import { installGuards, mayHaveWrittenFiles } from "./guards.ts";
import { Buffer, host, process, setImmediate } from "./host.ts";
import { lineReader } from "./lines.ts";
import { Unparsable } from "./loader.ts";
import { goToNextTimer, startTime, stopTime } from "./passing-time.ts";
import { watchProcessState } from "./process-state.ts";
import { finishPrompts, hasPrompted, tellPromptsTo } from "./prompts.ts";
import { endInput, prompt } from "./questions.ts";
import { type RecorderServices, loadRecorder, recorder } from "./recorder.ts";
import { Session } from "./session.ts";
import { redirectStandardPaths } from "./standard-paths.ts";
import { takeOverStdin } from "./stdin.ts";
import { suiteTakes } from "./suite.ts";
import { Missing, absentElement, describeThrown, isFailedAllocation } from "./thrown.ts";
import { clearTimers, hasAnyTimer, hasTimer, takeOverTimers } from "./timers.ts";
import { installWorld } from "./world.ts";

const UNSETTLED_AWAIT_EXIT_CODE = 13;
/** One tick of the clock that the judge reads, so what runs ahead is charged to no case in particular. */
const UNTIMED_MILLISECONDS = 10;
const { writeSync } = fs;
const { byteLength } = Buffer;
const { utf8Write } = Buffer.prototype;
const { exit, listenerCount } = process;
const nextLine = lineReader(CHANNEL);
const sendsPulses = PULSE_VARIABLE in process.env;

let session: Session;

/** The bytes are of our own realm, so that no function which the submission has replaced gets to see them. */
function send(message: Reply | Notification): void {
  const text = `${JSON.stringify(message)}\n`;
  const bytes = new Uint8Array(byteLength(text));
  Reflect.apply(utf8Write, bytes, [text, 0, bytes.length]);
  for (let sent = 0; sent < bytes.length;) sent += writeSync(CHANNEL, bytes, sent);
}

function pulse(): void {
  if (sendsPulses) send({ kind: "pulse", cpuSeconds: processorTime() / 1000 });
}

function failure(error: unknown, kind: "threw" | "uncaught" = "threw"): Reply {
  if (error instanceof Missing && kind === "threw") return { kind: "missing", absent: error.absent };
  const element = kind === "threw" ? absentElement(error) : undefined;
  if (element) return { kind: "missing", absent: element };
  if (error instanceof ValueTooLarge) return { kind: "value-too-large" };
  if (error instanceof Unparsable)
    return { kind: "unparsable", file: error.file, line: error.line, message: error.message };
  return isFailedAllocation(error) ? { kind: "out-of-memory" } : { kind, thrown: describeThrown(error) };
}

/** Gives the last reply. No more of the submission runs, as none would once Node has given up on it. */
function giveUp(reply: Reply): void {
  if (recorder) return recorder.halt(reply);
  finishPrompts();
  send(reply);
  while (nextLine() !== undefined);
  exit();
}

const FOR_RECORDER: RecorderServices = {
  send: (reply) => (finishPrompts(), send(reply)),
  awaitJudge: () => nextLine() ?? exit(),
  hasWork: () => !isDrained() || hasAnyTimer(),
  dropTimers: () => (stopTime(), clearTimers()),
  reset: () => session.reset(),
  ...{ printedBytes, drains, settle, offTheClock },
};

const exitCode = (): number => Number(process.exitCode ?? 0) & 255;

/**
 * A program is done when its event loop is. If it has left nothing that an exit would run or show, the process
 * stays for the next context. Otherwise it exits as any program does, unless other cases follow.
 */
function runProgram(main: NonNullable<Load["main"]>): Promise<Reply> {
  return new Promise((resolve, reject) => {
    let hasLoaded = false;
    // Node exits after all unless something is left on the loop.
    const answer = (reply: () => Reply): unknown => setImmediate(() => resolve(reply()));
    onIdle(() => {
      if (main.stay)
        answer(() => (hasLoaded ? { kind: "returned", exitCode: exitCode() } : { kind: "never-settles" }));
      else if (!hasLoaded) process.exitCode ??= UNSETTLED_AWAIT_EXIT_CODE;
      else if (session.mayServeAgain) answer(() => ({ kind: "finished", exitCode: exitCode() }));
    }, true);
    session.load(main).then(() => (hasLoaded = true), reject);
  });
}

const startsContext = (request: Request): request is Prepare | Load =>
  request.kind === "prepare" || request.kind === "load";

function perform(request: Exclude<Request, Unwind>): Promise<Reply> {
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
  if (request.kind === "unwind") return recorder!.unwind();
  if (startsContext(request)) {
    if (request.program) {
      if (session && !session.reset()) return { kind: "stale" };
      // What is there before the session begins is what each context is put back to.
      if (request.kind === "prepare") installWorld(request.world);
      session = new Session(request.program, send);
    }
    if (!session.admit(request)) return { kind: "stale" };
  }
  if (request.kind !== "wait") startTime(() => giveUp({ kind: "endless-timers" }));
  if (request.kind === "load" && request.main) return runProgram(request.main).finally(stopTime);
  // Waiting keeps what the last settling found, unless it settles anew.
  if (request.kind !== "wait") onIdle(() => giveUp({ kind: "never-settles" }));
  const ending = await perform(request).catch(failure);
  stopTime();
  if (ending.kind !== "returned" && ending.kind !== "threw" && ending.kind !== "missing") return ending;
  await settle();
  const finishing = session.finish(ending);
  const reply = finishing instanceof Promise ? await finishing : finishing;
  // A test framework waits for no timer.
  const hasTimers = (!("suite" in reply) && hasTimer()) || undefined;
  return reply.kind === "returned" ? { ...reply, exitCode: exitCode(), hasTimers } : { ...reply, hasTimers };
}

/** Whether the judge has nothing to look at before the next request: no output, prompt, file, timer or time. */
function isQuiet(reply: Reply, startedAt: number): boolean {
  const isQuick = Date.now() - startedAt < UNTIMED_MILLISECONDS;
  return (
    reply.kind === "returned" &&
    !reply.hasTimers &&
    !reply.recording?.mustUnwind &&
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
    const request = requests.shift()!;
    if ("instrumented" in request) loadRecorder(FOR_RECORDER, request.instrumented!);
    const answer = (): Promise<Reply> => handle(request).catch(failure);
    const reply = await (recorder ? recorder.follow(answer, request) : answer());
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
  for (let line = nextLine(); line !== undefined; line = nextLine()) {
    if (line !== "[]") requests = JSON.parse(line);
    await workThrough(requests);
  }
  exit();
}

process.on("exit", () => {
  finishPrompts();
  send({ kind: "exiting", recording: recorder?.take() });
});
process.on("uncaughtException", (error, origin) => {
  const isRejection = origin === "unhandledRejection";
  if (suiteTakes(error, isRejection) || (isRejection && session.survivesRejection(error))) return;
  if (listenerCount.call(process, "uncaughtException") === 1) giveUp(failure(error, "uncaught"));
});
const beat = watchEventLoop(() => goToNextTimer() || endInput(), pulse);
takeOverTimers(Object.getPrototypeOf(beat), () => session.owner, wakeBy);
takeOverClocks();
takeOverStdin();
tellPromptsTo(send);
installGuards();
redirectStandardPaths();
watchProcessState();

Object.defineProperty(host, "prompt", { value: prompt, writable: true, configurable: true });

void serve();

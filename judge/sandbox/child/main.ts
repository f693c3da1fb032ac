import fs from "node:fs";
import { type Aside, CHANNEL, type Load, PULSE_VARIABLE, type Reply, type Request } from "../protocol.ts";
import { ValueTooLarge } from "./describe.ts";
import { onIdle, printedBytes, settle, watchEventLoop } from "./event-loop.ts";
import { installGuards, mayHaveWrittenFiles } from "./guards.ts";
import { Buffer, host, process, setImmediate } from "./host.ts";
import { lineReader } from "./lines.ts";
import { Unparsable } from "./loader.ts";
import { watchProcessState } from "./process-state.ts";
import { endInput, takeLine } from "./questions.ts";
import { Session } from "./session.ts";
import { redirectStandardPaths } from "./standard-paths.ts";
import { Missing, describeThrown, isFailedAllocation } from "./thrown.ts";
import { pendingTimers, postponeTimers, trackTimers } from "./timers.ts";

const UNSETTLED_AWAIT_EXIT_CODE = 13;
/** One tick of the clock that the judge reads, so what runs ahead is charged to no case in particular. */
const UNTIMED_MILLISECONDS = 10;
const { writeSync } = fs;
const { from: toBytes } = Buffer;
const { cpuUsage, exit, listenerCount } = process;
const nextLine = lineReader(CHANNEL);
const sendsPulses = PULSE_VARIABLE in process.env;

let session: Session;

function send(message: Reply | Aside): void {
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

async function handle(request: Request): Promise<Reply> {
  if (request.kind === "load") {
    if (request.program) session = new Session(request.program, request.main !== undefined, send);
    if (!session.reset()) return { kind: "stale" };
    if (request.main) return runProgram(request.main);
  }
  // Waiting keeps what the last settling found, unless it settles anew.
  if (request.kind !== "wait") onIdle(() => giveUp({ kind: "never-settles" }));
  const work =
    request.kind === "load"
      ? session.load(undefined)
      : request.kind === "step"
        ? session.step(request)
        : session.wait(request);
  const reply = await work.catch(failure);
  if (reply.kind !== "returned" && reply.kind !== "threw" && reply.kind !== "missing") return reply;
  await settle();
  const hasTimers = pendingTimers().length > 0 || undefined;
  return reply.kind === "returned" ? { ...reply, exitCode: exitCode(), hasTimers } : { ...reply, hasTimers };
}

/** Whether the judge has nothing to look at before the next request: no output, file, timer or time. */
function isQuiet(reply: Reply, startedAt: number): boolean {
  const isQuick = Date.now() - startedAt < UNTIMED_MILLISECONDS;
  return (
    reply.kind === "returned" && !reply.hasTimers && isQuick && !mayHaveWrittenFiles() && printedBytes() === 0
  );
}

/** Answers requests until the judge has to look, and takes those that it answered off the list. */
async function workThrough(requests: Request[]): Promise<void> {
  const startedAt = Date.now();
  for (;;) {
    const reply = await handle(requests.shift()!).catch(failure);
    const [next] = requests;
    if (!next || !isQuiet(reply, startedAt) || (next.kind === "load" && !session.reset())) {
      pulse();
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

process.on("exit", () => send({ kind: "exiting" }));
process.on("uncaughtException", (error) => {
  if (listenerCount.call(process, "uncaughtException") === 1) giveUp(failure(error, "uncaught"));
});
trackTimers(watchEventLoop(endInput, pulse), () => session.owner);
installGuards();
redirectStandardPaths();
watchProcessState();

const prompt = (): string | null => takeLine() ?? null;
Object.defineProperty(host, "prompt", { value: prompt, writable: true, configurable: true });

void serve();

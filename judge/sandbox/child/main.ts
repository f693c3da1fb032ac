import fs from "node:fs";
import { CHANNEL, type Load, type Reply, type Request } from "../protocol.ts";
import { restoreBaseline, taint } from "./baseline.ts";
import { ValueTooLarge } from "./describe.ts";
import { settle } from "./event-loop.ts";
import { installGuards, mayHaveWrittenFiles } from "./guards.ts";
import { Buffer, process } from "./host.ts";
import { lineReader } from "./lines.ts";
import { Unparsable } from "./loader.ts";
import { Session, exitCode } from "./session.ts";
import { installStdio } from "./stdio.ts";
import { Missing, describeThrown } from "./thrown.ts";

const UNSETTLED_AWAIT_EXIT_CODE = 13;
/** One tick of the clock that the judge reads, so what runs ahead is charged to no case in particular. */
const UNTIMED_MILLISECONDS = 10;
const { fstatSync, writeSync } = fs;
const { from: toBytes } = Buffer;
const { exit, listenerCount } = process;
const nextLine = lineReader(CHANNEL);

let session: Session;
/** Ends the request in hand from outside: on a stray exception, or when nothing is left to wait for. */
let interrupt: (reply: Reply) => void;
let whenIdle: () => void;

function send(reply: Reply): void {
  const bytes = toBytes.call(Buffer, `${JSON.stringify(reply)}\n` as never);
  for (let sent = 0; sent < bytes.length;) sent += writeSync(CHANNEL, bytes, sent);
}

function failure(error: unknown): Reply {
  if (error instanceof Missing) return { kind: "missing", absent: error.absent };
  if (error instanceof ValueTooLarge) return { kind: "value-too-large" };
  if (error instanceof Unparsable)
    return { kind: "unparsable", file: error.file, line: error.line, message: error.message };
  return { kind: "threw", thrown: describeThrown(error) };
}

/** A program is done when its event loop is. Unless other cases follow, it then exits as any program does. */
function runProgram(main: NonNullable<Load["main"]>): Promise<Reply> {
  return new Promise((resolve, reject) => {
    let hasLoaded = false;
    whenIdle = () => {
      if (main.stay)
        resolve(hasLoaded ? { kind: "returned", exitCode: exitCode() } : { kind: "never-settles" });
      else if (!hasLoaded) process.exitCode ??= UNSETTLED_AWAIT_EXIT_CODE;
    };
    session.load(main).then(() => (hasLoaded = true), reject);
  });
}

async function handle(request: Request): Promise<Reply> {
  whenIdle = () => interrupt({ kind: "never-settles" });
  if (request.kind === "reset") return { kind: "reset", reusable: restoreBaseline() };
  if (request.kind === "step") return session.step(request);
  if (request.program) session = new Session(request.program, request.main !== undefined);
  if (request.main) return runProgram(request.main);
  await session.load(undefined);
  await settle();
  return { kind: "returned" };
}

/** Whether the judge has nothing to look at before the next request: no output, file or time. */
function isQuiet(startedAt: number): boolean {
  const isQuick = Date.now() - startedAt < UNTIMED_MILLISECONDS;
  return isQuick && !mayHaveWrittenFiles() && fstatSync(1).size + fstatSync(2).size === 0;
}

/** Answers requests until the judge has to look, and takes those that it answered off the list. */
async function workThrough(requests: Request[]): Promise<void> {
  const startedAt = Date.now();
  for (;;) {
    const reply = await new Promise<Reply>((resolve) => {
      interrupt = resolve;
      handle(requests.shift()!).then(resolve, (error: unknown) => resolve(failure(error)));
    });
    const resets = requests[0]?.kind === "reset";
    const hasMore = reply.kind === "returned" && requests.length > Number(resets);
    if (!hasMore || !isQuiet(startedAt) || (resets && !restoreBaseline())) return send(reply);
    if (resets) requests.shift();
    send({ ...reply, goesOn: true });
  }
}

async function serve(): Promise<void> {
  send({ kind: "ready" });
  let requests: Request[] = [];
  for (let line = nextLine(); line !== undefined; line = nextLine()) {
    if (line !== "[]") requests = JSON.parse(line);
    await workThrough(requests);
  }
  exit();
}

process.on("beforeExit", () => whenIdle());
process.on("exit", () => send({ kind: "exiting" }));
process.on("uncaughtException", (error) => {
  if (listenerCount.call(process, "uncaughtException") > 1) return;
  taint();
  interrupt(failure(error));
});
installGuards();
installStdio();

void serve();

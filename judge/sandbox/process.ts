import fs from "node:fs";
import path from "node:path";
import type { Meter } from "../processes/meter.ts";
import type { Scratch } from "../processes/scratch.ts";
import { decodeOutput } from "../value/bytes.ts";
import type { Value } from "../value/value.ts";
import { type Launch, childCommand } from "./command.ts";
import { Conversation, type Event as Heard } from "./conversation.ts";
import { NO_ROOM_ERROR, lackOfRoom, proveRoom, proveRoomForLimit } from "./disk-room.ts";
import { ConfinedProcess } from "./launcher.ts";
import { type RunLimits, type Limit, type Observation, type Outcome, survives } from "./observation.ts";
import { type Usage, isNearlyFull, outcomeOf, passedLimit, wasKilled } from "./outcome.ts";
import { PromptLog } from "./prompt-log.ts";
import type { Notification, Request } from "./protocol.ts";
import { MAX_RECORDED_CHARACTERS, type Recording } from "./recording-protocol.ts";
import { Streams } from "./streams.ts";
import { Workdir } from "./workdir.ts";

type Event = Heard | { kind: "limit"; limit: Limit };

/** A new request with those that will probably follow, or the first that the child holds already. */
export type Instruction = { request: Request<Value>; following: Iterable<Request<Value>> } | "held";

export interface RunResult extends Observation {
  /** The child cannot undo the last context, and did not start this one. */
  isStale?: boolean;
  hasTimers?: boolean;
  /** Something outside the judge killed the child though it was well within its memory, or filled the disk for a moment. */
  wasInterrupted?: boolean;
}

const POLL_MILLISECONDS = 20;
/** Past this, garbage from one context could count against the next. */
const REUSE_MEGABYTES = 120;
const MAX_LOAD_OUTPUT = 10_000;
/** What V8 prints as it dies differs on every run. */
const CRASH_DUMP = /\n*(<--- Last few GCs|#\n# Fatal|FATAL ERROR|terminate called|-+ Native stack trace)[^]*/;

/** One sandboxed Node: started, fed, held to its limits and ended. */
export class SandboxProcess {
  readonly workdir: Workdir;
  readonly streams: Streams;
  /** Rejects when the child does not come up. */
  readonly ready: Promise<void>;
  /** What the environment holds, beside Node and the submission. */
  ownMegabytes = 0;
  /** It runs instrumented code, which can be halted without ending the process. */
  isRecording = false;
  /** Until it has, it takes no other context. */
  mustUnwind = false;
  private readonly folder: string;
  private readonly confined: ConfinedProcess;
  private readonly conversation: Conversation;
  private awaited: { limits: RunLimits; resolve: (event: Event) => void } | undefined;
  private poller: NodeJS.Timeout | undefined;
  private loadOutput = "";
  /** A child that has asked something does not go on, so these are of the request at which it stops. */
  private prompts: PromptLog | undefined;
  private outputBytes = 0;
  private exitedItself = false;
  private recordingAtExit: Recording | undefined;
  private readonly sentAhead: Recording[] = [];
  private recordedCharacters = 0;
  private isKilled = false;

  constructor(
    scratch: Scratch,
    readonly launch: Launch,
  ) {
    this.folder = scratch.newFolder();
    this.workdir = new Workdir(path.join(this.folder, "workdir"));
    this.streams = new Streams(this.folder);
    try {
      this.confined = new ConfinedProcess(
        scratch,
        this.folder,
        childCommand(launch, this.workdir.folder, this.streams),
      );
    } catch (error) {
      this.streams.close();
      throw error;
    }
    const owner = {
      kill: (): void => this.kill(),
      hearNotification: (notification: Notification): void => this.hearNotification(notification),
    };
    this.conversation = new Conversation(this.confined.channel, owner);
    this.confined.child.on("close", (code) => this.conversation.hear({ kind: "closed", code }));
    this.ready = this.start();
    this.ready.catch(() => {});
  }

  /** The child is already at work on the next request, so its files and its clock are that one's. */
  get isAhead(): boolean {
    return this.conversation.isAhead && !this.isKilled;
  }

  get holdsRequests(): boolean {
    return this.conversation.held > 0;
  }

  get hasEnded(): boolean {
    return this.isKilled || this.confined.child.exitCode !== null || this.confined.child.signalCode !== null;
  }

  /** It can take a new context. A spare that has waited long may have been killed, or lost its folder. */
  get isFit(): boolean {
    return (
      !this.hasEnded &&
      (this.meter?.peakMegabytes ?? 0) <= REUSE_MEGABYTES + this.ownMegabytes &&
      fs.existsSync(this.workdir.folder)
    );
  }

  /** Rejects where the machine, and not the submission, may have caused the outcome. */
  async run(order: Instruction, limits: RunLimits): Promise<RunResult> {
    this.outputBytes = limits.outputBytes;
    const event = await this.ask(order, limits);
    const { peakMegabytes } = this.meter!;
    const recording = "recording" in event ? event.recording : this.recordingAtExit;
    const recorded = [...this.sentAhead.splice(0), ...(recording ? [recording] : [])];
    const recordings = this.isRecording && recorded.length > 0 ? recorded : undefined;
    this.mustUnwind = this.isRecording && recording?.mustUnwind === true;
    if (this.isAhead && event.kind === "returned")
      return { outcome: event, stdout: "", stderr: "", seconds: 0, peakMegabytes, recordings };

    const usage = this.usage();
    // A quick case can pass a limit between two polls.
    const limit = event.kind === "limit" ? event.limit : passedLimit(limits, usage);
    const hasWrittenTooMuch = limit === "disk" || limit === "output";
    // Before the output is taken, which frees space. No mark depends on a recording.
    if (!hasWrittenTooMuch && !this.isRecording) proveRoom(this.folder);
    const { stdout, stderr } = this.streams.drain(limits.outputBytes);
    const rereadings = this.prompts?.reread(stdout, limits.outputBytes);
    this.prompts = undefined;
    const ending = { exitedItself: this.exitedItself, signal: this.confined.child.signalCode, stderr };
    const outcome: Outcome = limit ? { kind: "limit", limit } : outcomeOf(event as Heard, ending);
    const wasKilledFromOutside =
      !this.isKilled && !limit && wasKilled(event as Heard, ending) && !isNearlyFull(usage);
    if (!survives(outcome) && (limit || !(event.kind === "finished" || this.mustUnwind))) this.kill();

    // Code that tidies up leaves no full disk behind.
    const usedBytes = hasWrittenTooMuch ? undefined : usage.usedBytes;
    const said =
      usedBytes === undefined
        ? []
        : ["thrown" in outcome ? outcome.thrown.message : "", stderr, stdout.toString()];
    const foundNoRoom = said.some((text) => NO_ROOM_ERROR.test(text));
    if (foundNoRoom) proveRoomForLimit(this.folder);

    const crashed = event.kind === "closed" && !this.exitedItself;
    if ("thrown" in outcome) outcome.thrown.message = this.stable(outcome.thrown.message);
    return {
      outcome,
      stdout: this.stable(decodeOutput(stdout)),
      rereadings: rereadings && {
        every: rereadings.every && this.stable(rereadings.every),
        none: this.stable(rereadings.none),
      },
      stderr: this.stable(crashed ? stderr.replace(CRASH_DUMP, "") : stderr),
      seconds: this.meter!.cpuSeconds + this.meter!.idleSeconds,
      peakMegabytes,
      recordings,
      isStale: event.kind === "stale",
      hasTimers: "hasTimers" in event && event.hasTimers && survives(outcome),
      wasInterrupted: wasKilledFromOutside || foundNoRoom,
      diskFault: usedBytes === undefined ? undefined : lackOfRoom(this.folder, usedBytes),
    };
  }

  takeLoadOutput(): string {
    const text = this.loadOutput;
    this.loadOutput = "";
    return this.stable(text);
  }

  stop(): Promise<void> {
    this.isKilled = true;
    clearInterval(this.poller);
    return this.confined.stop(() => this.streams.close());
  }

  private get meter(): Meter | undefined {
    return this.confined.meter;
  }

  private kill(): void {
    this.isKilled = true;
    this.confined.kill();
  }

  /** At the `node` level the folder has a random name, and the same inputs must give the same report. */
  private stable(text: string): string {
    return text.replaceAll(this.workdir.folder, "/workdir");
  }

  private async start(): Promise<void> {
    if (await this.confined.start(new Promise<Heard>((resolve) => this.conversation.listen(resolve)))) return;
    throw new Error(`the sandbox does not start: ${this.streams.drain(2000).stderr.trim()}`);
  }

  private hearNotification(notification: Notification): void {
    if (notification.kind === "exiting")
      [this.exitedItself, this.recordingAtExit] = [true, notification.recording];
    else if (notification.kind === "recorded") this.keep(notification.recording);
    else if (notification.kind === "pulse") this.meter?.hear(notification.cpuSeconds);
    else if (notification.kind === "prompts")
      for (const prompt of notification.prompts)
        (this.prompts ??= new PromptLog()).add(prompt, this.outputBytes);
    else this.loadOutput = (this.loadOutput + notification.text).slice(0, MAX_LOAD_OUTPUT);
  }

  private keep(recording: Recording | undefined): void {
    if (!this.isRecording || !recording) return;
    this.recordedCharacters += JSON.stringify(recording).length;
    if (this.recordedCharacters <= MAX_RECORDED_CHARACTERS) this.sentAhead.push(recording);
  }

  /** Waits for the reply, or for the moment at which a limit is passed. */
  private async ask(order: Instruction, limits: RunLimits): Promise<Event> {
    const { conversation } = this;
    const meter = this.meter!;
    this.poller ??= setInterval(() => this.poll(), POLL_MILLISECONDS).unref();
    if (!conversation.isAhead) meter.start();
    if (order === "held") conversation.proceed();
    else conversation.request(order.request, order.following);
    const event = await new Promise<Event>((resolve) => {
      this.awaited = { limits, resolve };
      conversation.listen(resolve);
    });
    this.awaited = undefined;
    if (this.confined.isStopped) throw new Error("the sandbox was stopped");
    if (event.kind === "limit") this.kill();
    if (!this.isAhead) meter.sample(true);
    return event;
  }

  private poll(): void {
    if (!this.awaited) return;
    this.meter!.sample(false);
    const limit = passedLimit(this.awaited.limits, this.usage());
    // A reply that is waiting goes first: the child may be past this request, and the fault another's.
    if (limit) setImmediate(this.awaited.resolve, { kind: "limit", limit });
  }

  private usage(): Usage {
    const printedBytes = this.streams.printedBytes();
    const { memoryLimit } = this.launch;
    const usedBytes = this.workdir.wasWritten()
      ? this.workdir.usedBytes(this.meter!.deletedBytes())
      : undefined;
    return { meter: this.meter!, memoryLimit, printedBytes, usedBytes };
  }
}

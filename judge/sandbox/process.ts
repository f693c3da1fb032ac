import { type ChildProcess, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import type { Duplex } from "node:stream";
import { type Scratch, killGroup, removeTree } from "../files/scratch.ts";
import type { Value } from "../value/value.ts";
import { INFO_DESCRIPTOR, type Launch, childCommand } from "./command.ts";
import { Conversation, type Event as Heard } from "./conversation.ts";
import { Meter } from "./meter.ts";
import { type Allowance, type Limit, type Observation, type Outcome, survives } from "./observation.ts";
import { type Usage, outcomeOf, passedLimit } from "./outcome.ts";
import { CHANNEL, type Load, RESET, type Request, type Step } from "./protocol.ts";
import { Streams } from "./streams.ts";
import { Workdir } from "./workdir.ts";

type Event = Heard | { kind: "limit"; limit: Limit };

/** The requests that come next if all goes well. */
export type Following = Iterable<Request<Value>>;

const POLL_MILLISECONDS = 20;
const START_MILLISECONDS = 60_000;
const RESET_ALLOWANCE: Allowance = { cpuSeconds: 1, totalSeconds: Infinity, outputBytes: 0 };
/** Past this, garbage from one context could count against the next. */
const REUSE_MEGABYTES = 120;
/** What V8 prints as it dies differs on every run. */
const CRASH_DUMP = /\n*(<--- Last few GCs|#\n# Fatal|FATAL ERROR|terminate called|-+ Native stack trace)[^]*/;

/** One sandboxed Node: started, fed, held to its limits and ended. */
export class SandboxProcess {
  readonly workdir: Workdir;
  readonly streams: Streams;
  /** Rejects when the child does not come up. */
  readonly ready: Promise<void>;
  private readonly folder: string;
  private readonly child: ChildProcess;
  private readonly conversation: Conversation;
  private readonly ended: Promise<void>;
  private meter: Meter | undefined;
  private awaited: { allowance: Allowance; resolve: (event: Event) => void } | undefined;
  private poller: NodeJS.Timeout | undefined;
  private isKilled = false;
  private stopped: Promise<void> | undefined;

  constructor(
    scratch: Scratch,
    readonly launch: Launch,
  ) {
    this.folder = scratch.newFolder();
    this.workdir = new Workdir(path.join(this.folder, "workdir"));
    this.streams = new Streams(this.folder);
    const filter = launch.filterFile ? [fs.openSync(launch.filterFile, "r")] : [];
    this.child = spawn(...childCommand(launch, this.workdir.folder), {
      cwd: this.workdir.folder,
      env: { TZ: "UTC" },
      detached: true,
      stdio: [
        ...this.streams.descriptors,
        "pipe",
        ...(launch.bubblewrap ? ["pipe" as const, ...filter] : []),
      ],
    });
    for (const descriptor of filter) fs.closeSync(descriptor);
    this.ended = scratch.adopt(this.child);
    this.conversation = new Conversation(this.child.stdio[CHANNEL] as Duplex, () => killGroup(this.child));
    this.child.on("close", (code) => this.conversation.hear({ kind: "closed", code }));
    this.ready = this.start();
    this.ready.catch(() => {});
  }

  /** The child is already at work on the next request, so its files and its clock are that one's. */
  get isAhead(): boolean {
    return this.conversation.isAhead && !this.isKilled;
  }

  async run(request: Load | Step<Value>, allowance: Allowance, following: Following): Promise<Observation> {
    const event = await this.ask(request, allowance, following);
    const { peakMegabytes } = this.meter!;
    if (this.isAhead && event.kind === "returned")
      return { outcome: event, stdout: "", stderr: "", seconds: 0, peakMegabytes };

    const { stdout, stderr, bytes } = this.streams.drain(allowance.outputBytes);
    // A quick case can pass a limit between two polls.
    const limit = event.kind === "limit" ? event.limit : passedLimit(allowance, this.usage(bytes));
    const { exitedItself } = this.conversation;
    const outcome: Outcome = limit
      ? { kind: "limit", limit }
      : outcomeOf(event as Heard, { exitedItself, signal: this.child.signalCode, stderr });
    const seconds = this.meter!.cpuSeconds + this.meter!.idleSeconds;
    // Its folder stays until `stop`, since the files that it wrote are yet to be read.
    if (!survives(outcome)) this.kill();
    const crashed = event.kind === "closed" && !exitedItself;
    // At the `node` level the folder has a random name, and the same inputs must give the same report.
    const stable = (text: string): string => text.replaceAll(this.workdir.folder, "/workdir");
    if (outcome.kind === "threw") outcome.thrown.message = stable(outcome.thrown.message);
    return {
      outcome,
      stdout: stable(stdout),
      stderr: stable(crashed ? stderr.replace(CRASH_DUMP, "") : stderr),
      seconds,
      peakMegabytes,
    };
  }

  /** Asks the child to undo what the last context did. False when it must be replaced. */
  async reset(): Promise<boolean> {
    if (this.isKilled || this.meter!.peakMegabytes > REUSE_MEGABYTES) return false;
    if (this.isAhead) {
      this.conversation.request(RESET, []);
      return true;
    }
    const event = await this.ask(RESET, RESET_ALLOWANCE, []);
    return event.kind === "reset" && event.reusable;
  }

  forgetForeseen(): void {
    this.conversation.forgetForeseen();
  }

  private kill(): void {
    this.isKilled = true;
    killGroup(this.child);
  }

  stop(): Promise<void> {
    this.kill();
    return (this.stopped ??= this.ended.then(() => {
      clearInterval(this.poller);
      this.meter?.close();
      this.streams.close();
      for (const stream of this.child.stdio) stream?.destroy();
      try {
        removeTree(this.folder);
      } catch {
        // The dying child was still writing. The folder goes with the rest of the scratch space.
      }
    }));
  }

  private async start(): Promise<void> {
    const timer = setTimeout(() => killGroup(this.child), START_MILLISECONDS);
    const greeting = new Promise<Heard>((resolve) => this.conversation.listen(resolve));
    const [event, pid] = await Promise.all([greeting, this.innerPid()]);
    clearTimeout(timer);
    if (this.stopped) throw new Error("the sandbox was stopped");
    if (event.kind !== "ready")
      throw new Error(`the sandbox does not start: ${this.streams.drain(2000).stderr.trim()}`);
    this.meter = new Meter(pid);
    this.poller = setInterval(() => this.poll(), POLL_MILLISECONDS).unref();
  }

  private innerPid(): Promise<number> {
    const info = this.launch.bubblewrap ? this.child.stdio[INFO_DESCRIPTOR] : undefined;
    if (!info) return Promise.resolve(this.child.pid!);
    return new Promise((resolve) => {
      let text = "";
      info.on("data", (chunk: Buffer) => (text += chunk.toString("latin1")));
      info.on("close", () => resolve(Number(/"child-pid": *(\d+)/.exec(text)?.[1])));
    });
  }

  /** Waits for the reply, or for the moment at which a limit is passed. */
  private async ask(request: Request<Value>, allowance: Allowance, following: Following): Promise<Event> {
    const { conversation } = this;
    const meter = this.meter!;
    if (!conversation.isAhead) meter.start();
    conversation.request(request, following);
    const event = await new Promise<Event>((resolve) => {
      this.awaited = { allowance, resolve };
      conversation.listen(resolve);
    });
    this.awaited = undefined;
    if (event.kind === "limit") this.kill();
    if (!this.isAhead) meter.sample(true);
    return event;
  }

  private poll(): void {
    if (!this.awaited) return;
    this.meter!.sample(false);
    const limit = passedLimit(this.awaited.allowance, this.usage(this.streams.printedBytes()));
    // A reply that is waiting goes first: the child may be past this request, and the fault another's.
    if (limit) setImmediate(this.awaited.resolve, { kind: "limit", limit });
  }

  private usage(printedBytes: number): Usage {
    const { memoryLimit } = this.launch;
    return { meter: this.meter!, memoryLimit, printedBytes, isDiskFull: this.workdir.isOverfull() };
  }
}

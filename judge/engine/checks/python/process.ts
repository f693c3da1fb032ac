import { type ChildProcess, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import type { Duplex, Readable } from "node:stream";
import { text as textOf } from "node:stream/consumers";
import { MEGABYTE } from "../../../files/text.ts";
import { removeTree } from "../../../files/tree.ts";
import { Meter } from "../../../processes/meter.ts";
import { type Scratch, killGroup } from "../../../processes/scratch.ts";
import { INFO_DESCRIPTOR } from "../../../sandbox/command.ts";
import type { RunLimits } from "../../../sandbox/observation.ts";
import { passedLimit, wasKilled } from "../../../sandbox/outcome.ts";
import { CHANNEL } from "../../../sandbox/protocol.ts";
import { noForkFilter } from "../../../sandbox/seccomp.ts";
import { Workdir } from "../../../sandbox/workdir.ts";
import {
  type PythonLaunch,
  PYTHON_FOLDERS,
  type PythonFolder,
  pythonCommand,
  pythonEnvironment,
  folderPath,
} from "./command.ts";
import { NONSENSE, type PythonReply, type PythonRequest, readReply } from "./protocol.ts";

const ALLOWANCE: RunLimits = {
  cpuSeconds: 5,
  sleepSeconds: 5,
  totalSeconds: Infinity,
  outputBytes: Infinity,
};
const POLL_MILLISECONDS = 20;
const START_MILLISECONDS = 60_000;
const MAX_REPLY_LENGTH = 8 * MEGABYTE;
const MAX_COMPLAINT_LENGTH = 2000;

/** `wasInterrupted`: something outside the judge killed the process. */
export type PythonResult = PythonReply & { wasInterrupted?: boolean };

/** One sandboxed Python with one check file: started, asked, held to its limits and ended. */
export class PythonProcess {
  readonly rooms: Record<PythonFolder, Workdir>;
  private readonly folder: string;
  private child: ChildProcess | undefined;
  private ended: Promise<void> = Promise.resolve();
  private meter: Meter | undefined;
  private listener: ((answer: PythonResult) => void) | undefined;
  private lastWords: PythonResult | undefined;
  private unfinishedLine = "";
  private complaint = "";
  private isStopped = false;

  constructor(
    private readonly scratch: Scratch,
    private readonly launch: PythonLaunch,
  ) {
    this.folder = scratch.newFolder();
    const rooms = PYTHON_FOLDERS.map((room) => [room, new Workdir(path.join(this.folder, room))]);
    this.rooms = Object.fromEntries(rooms);
  }

  get isAlive(): boolean {
    return !this.lastWords && !this.isStopped;
  }

  pathOf(room: PythonFolder): string {
    return folderPath(this.launch, this.folder, room);
  }

  /** No code of the teacher's has run yet, so a failure is the machine's. */
  async start(): Promise<void> {
    const child = (this.child = this.spawn());
    this.ended = this.scratch.adopt(child);
    this.attach(child);
    const timer = setTimeout(() => killGroup(child), START_MILLISECONDS);
    const [greeting, pid] = await Promise.all([this.nextAnswer(), this.innerPid(child)]).finally(() =>
      clearTimeout(timer),
    );
    if (greeting.kind !== "ready" || this.isStopped)
      throw new Error(`python3 does not start in the sandbox: ${this.complaint.trim()}`);
    this.meter = new Meter(pid);
  }

  async ask(request: PythonRequest): Promise<PythonResult> {
    const meter = this.meter!;
    const line = `${JSON.stringify(request)}\n`;
    meter.start();
    const poller = setInterval(() => this.poll(meter), POLL_MILLISECONDS);
    (this.child!.stdio[CHANNEL] as Duplex).write(line);
    const answer = await this.nextAnswer();
    clearInterval(poller);
    if (this.isStopped) throw new Error("the sandbox was stopped");
    meter.sample(true);
    return answer;
  }

  stop(): void {
    if (this.isStopped) return;
    this.isStopped = true;
    this.end({ kind: "failed", cause: "it was stopped" });
    void this.ended.then(() => {
      this.meter?.close();
      for (const stream of this.child?.stdio ?? []) stream?.destroy();
      try {
        removeTree(this.folder);
      } catch {
        // The folder goes with the rest of the scratch space.
      }
    });
  }

  private spawn(): ChildProcess {
    const { launch, folder } = this;
    const program = launch.bubblewrap && noForkFilter();
    const file = path.join(folder, "filter");
    if (program) fs.writeFileSync(file, program);
    const filter = program ? [fs.openSync(file, "r")] : [];
    const child = spawn(...pythonCommand(launch, folder, filter.length > 0), {
      cwd: folder,
      env: pythonEnvironment(launch, folder),
      detached: true,
      stdio: ["ignore", "ignore", "pipe", "pipe", ...(launch.bubblewrap ? ["pipe" as const, ...filter] : [])],
    });
    for (const descriptor of filter) fs.closeSync(descriptor);
    child.on("error", () => {});
    if (child.pid === undefined)
      throw new Error("python3 does not start: this machine refuses a new process");
    return child;
  }

  private attach(child: ChildProcess): void {
    child.stderr!.setEncoding("utf8").on("data", (text: string) => {
      this.complaint = (this.complaint + text).slice(0, MAX_COMPLAINT_LENGTH);
    });
    const channel = child.stdio[CHANNEL] as Duplex;
    // A process that dies breaks the line, and its exit says more than the error does.
    channel.on("error", () => {});
    channel.setEncoding("utf8").on("data", (text: string) => this.receive(text));
    // Once it has started, a process of the check's own may hold the pipes open.
    for (const event of ["exit", "close"]) {
      child.on(event, (code: number | null, signal: string | null) => {
        if (event === "exit" && !this.meter) return;
        const wasInterrupted = wasKilled(
          { kind: "closed", code },
          { exitedItself: false, signal, stderr: "" },
        );
        this.end({ kind: "failed", cause: "it ends its process", wasInterrupted });
      });
    }
  }

  private async innerPid(child: ChildProcess): Promise<number> {
    if (!this.launch.bubblewrap) return child.pid!;
    return Number(/"child-pid": *(\d+)/.exec(await textOf(child.stdio[INFO_DESCRIPTOR] as Readable))?.[1]);
  }

  private nextAnswer(): Promise<PythonResult> {
    return new Promise((resolve) => (this.lastWords ? resolve(this.lastWords) : (this.listener = resolve)));
  }

  private receive(text: string): void {
    if (this.lastWords) return;
    this.unfinishedLine += text;
    if (this.unfinishedLine.length > MAX_REPLY_LENGTH) return this.end(NONSENSE);
    if (!text.includes("\n")) return;
    // At the `node` level the folder has a random name, and the same inputs must give the same report.
    const reply = readReply(this.unfinishedLine.replaceAll(this.folder, ""));
    const { listener } = this;
    if (reply === NONSENSE || !listener) return this.end(NONSENSE);
    [this.unfinishedLine, this.listener] = ["", undefined];
    listener(reply);
  }

  private poll(meter: Meter): void {
    meter.sample(false);
    const { memoryLimit } = this.launch;
    const isDiskFull = this.rooms.tmp.isOverfull();
    const limit = passedLimit(ALLOWANCE, { meter, memoryLimit, printedBytes: 0, isDiskFull });
    if (limit)
      this.end({ kind: "failed", cause: `it passes the ${limit === "sleep" ? "time" : limit} limit` });
  }

  private end(answer: PythonResult): void {
    if (this.lastWords) return;
    this.lastWords = answer;
    if (this.child) killGroup(this.child);
    this.listener?.(answer);
  }
}

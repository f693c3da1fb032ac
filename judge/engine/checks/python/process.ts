import path from "node:path";
import { MEGABYTE } from "../../../files/text.ts";
import type { Meter } from "../../../processes/meter.ts";
import type { Scratch } from "../../../processes/scratch.ts";
import { ConfinedProcess } from "../../../sandbox/launcher.ts";
import type { RunLimits } from "../../../sandbox/observation.ts";
import { passedLimit, wasKilled } from "../../../sandbox/outcome.ts";
import { Workdir } from "../../../sandbox/workdir.ts";
import {
  PYTHON_FOLDERS,
  type PythonFolder,
  type PythonLaunch,
  folderPath,
  pythonCommand,
} from "./command.ts";
import { NONSENSE, type PythonReply, type PythonRequest, readReply } from "./protocol.ts";

const LIMITS: RunLimits = {
  cpuSeconds: 5,
  sleepSeconds: 5,
  totalSeconds: Infinity,
  outputBytes: Infinity,
};
const POLL_MILLISECONDS = 20;
const MAX_REPLY_LENGTH = 8 * MEGABYTE;
const MAX_COMPLAINT_LENGTH = 2000;

/** `wasInterrupted`: something outside the judge killed the process. */
export type PythonResult = PythonReply & { wasInterrupted?: boolean };

/** One sandboxed Python with one check file: started, asked, held to its limits and ended. */
export class PythonProcess {
  readonly folders: Record<PythonFolder, Workdir>;
  private readonly folder: string;
  private confined: ConfinedProcess | undefined;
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
    const folders = PYTHON_FOLDERS.map((name) => [name, new Workdir(path.join(this.folder, name))]);
    this.folders = Object.fromEntries(folders);
  }

  get isAlive(): boolean {
    return !this.lastWords && !this.isStopped;
  }

  pathOf(name: PythonFolder): string {
    return folderPath(this.launch, this.folder, name);
  }

  /** No code of the teacher's has run yet, so a failure is the machine's. */
  async start(): Promise<void> {
    const confined = (this.confined = new ConfinedProcess(
      this.scratch,
      this.folder,
      pythonCommand(this.launch, this.folder),
    ));
    this.attach(confined);
    if (!(await confined.start(this.nextAnswer())))
      throw new Error(`python3 does not start in the sandbox: ${this.complaint.trim()}`);
  }

  async ask(request: PythonRequest): Promise<PythonResult> {
    const meter = this.confined!.meter!;
    const line = `${JSON.stringify(request)}\n`;
    meter.start();
    const poller = setInterval(() => this.poll(meter), POLL_MILLISECONDS);
    this.confined!.channel.write(line);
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
    void this.confined?.stop();
  }

  private attach({ child, channel }: ConfinedProcess): void {
    child.stderr!.setEncoding("utf8").on("data", (text: string) => {
      this.complaint = (this.complaint + text).slice(0, MAX_COMPLAINT_LENGTH);
    });
    // A process that dies breaks the line, and its exit says more than the error does.
    channel.on("error", () => {});
    channel.setEncoding("utf8").on("data", (text: string) => this.receive(text));
    // Once it has started, a process of the check's own may hold the pipes open.
    for (const event of ["exit", "close"]) {
      child.on(event, (code: number | null, signal: string | null) => {
        if (event === "exit" && !this.confined!.meter) return;
        const wasInterrupted = wasKilled(
          { kind: "closed", code },
          { exitedItself: false, signal, stderr: "" },
        );
        this.end({ kind: "failed", cause: "it ends its process", wasInterrupted });
      });
    }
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
    const usedBytes = this.folders.tmp.usedBytes(meter.deletedBytes());
    const limit = passedLimit(LIMITS, { meter, memoryLimit, printedBytes: 0, usedBytes });
    if (limit)
      this.end({ kind: "failed", cause: `it passes the ${limit === "sleep" ? "time" : limit} limit` });
  }

  private end(answer: PythonResult): void {
    if (this.lastWords) return;
    this.lastWords = answer;
    this.confined?.kill();
    this.listener?.(answer);
  }
}

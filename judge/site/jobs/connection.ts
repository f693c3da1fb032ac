import { type ChildProcess, fork } from "node:child_process";
import type { GraderOptions } from "../../engine/grader.ts";
import { InputError } from "../../files/input-error.ts";
import { builtFile } from "../../installation.ts";
import { OPTIMISE_LATE } from "../../processes/v8-flags.ts";
import type { TaskCall, TaskMessage, TaskName } from "./tasks.ts";

/** One version of an exercise. Its content is loaded only for a process that does not have it. */
export interface Versioned {
  id: string;
  version: string;
  /** Changes with the content, also where no verdict does. */
  stamp: string;
  load: () => Promise<Uint8Array>;
}

export interface ProcessOptions extends GraderOptions {
  /** For work that must give way more than grading does. */
  nice?: number;
}

export class Crash extends Error {}

/** One grading process, from its start to its end. */
export class Connection {
  readonly ended: Promise<void>;
  hasEnded = false;
  private readonly child: ChildProcess;
  private readonly stamps = new Map<string, string>();
  private readonly waiting = new Map<
    number,
    { resolve: (result: unknown) => void; reject: (error: Error) => void }
  >();
  private calls = 0;

  constructor({ warn, ...options }: ProcessOptions) {
    // The site's environment may hold secrets, which grading has no use for.
    const { PATH, TMPDIR, TEMP, SystemRoot, JUDGE_SANDBOX } = process.env;
    this.child = fork(builtFile("site-grader.cjs"), [JSON.stringify(options)], {
      env: { PATH, TMPDIR, TEMP, SystemRoot, JUDGE_SANDBOX },
      execArgv: OPTIMISE_LATE,
      // Linux shares the cores between sessions first, so in the site's own it would take the site's share.
      // Windows would open a console for it.
      detached: process.platform !== "win32",
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.child.stderr?.on("data", (text) => warn?.(`the grading process says: ${text}`));
    this.child.on("message", (message: TaskMessage) =>
      "warning" in message ? warn?.(message.warning) : this.hear(message),
    );
    this.ended = new Promise<void>((resolve) =>
      this.child.on("exit", () => resolve()).on("error", () => resolve()),
    ).then(() => {
      this.hasEnded = true;
      for (const { reject } of this.waiting.values()) reject(new Crash("the grading process ended"));
    });
  }

  async call(task: TaskName, exercise: Versioned | undefined, given: unknown[]): Promise<unknown> {
    const lacks = (): boolean => exercise !== undefined && this.stamps.get(exercise.id) !== exercise.stamp;
    const loaded = lacks() ? await exercise!.load() : undefined;
    if (this.hasEnded) throw new Crash("the grading process ended");
    // Another call may have brought it in the meantime.
    const call: TaskCall = {
      number: this.calls++,
      task,
      exercise: exercise?.id,
      content: lacks() ? loaded : undefined,
      arguments: given,
    };
    if (exercise) this.stamps.set(exercise.id, exercise.stamp);
    return new Promise((resolve, reject) => {
      this.waiting.set(call.number, { resolve, reject });
      this.child.send(call, () => {});
    });
  }

  close(): Promise<void> {
    if (this.child.connected) this.child.disconnect();
    return this.ended;
  }

  private hear(message: Exclude<TaskMessage, { warning: string }>): void {
    const { resolve, reject } = this.waiting.get(message.number)!;
    this.waiting.delete(message.number);
    if ("result" in message) return resolve(message.result);
    const { place, reason } = message.failure;
    reject(place ? new InputError(place, reason) : new Error(reason));
  }
}

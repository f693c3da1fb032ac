// Ends a context at any moment, and keeps its process. A new process takes as long as a hundred contexts.
import { setImmediate } from "../sandbox/child/host.ts";
import type { RecorderServices } from "../sandbox/child/recorder.ts";
import type { Reply } from "../sandbox/protocol.ts";

/** Thrown to get out of halted code. It is no `Error`, since making a stack trace takes longer than most runs. */
export const STOP: object = Object.freeze(Object.create(null));

/** A timer that was about to fire can start one more. */
const MAX_ROUNDS = 3;

export class Halting {
  /** From the halt until the context has unwound. */
  isHalted = false;
  /** Each undoes a change inside Node, which the child's own reset does not see. */
  readonly undoers: (() => void)[] = [];
  /** Set while a request has no reply yet. */
  private abandon: (() => void) | undefined;

  constructor(private readonly services: RecorderServices) {}

  get hasWork(): boolean {
    return this.undoers.length > 0 || this.services.hasWork();
  }

  /** After a halt, the request has had its reply. This then gives the reply to the `unwind` that came after it. */
  follow(answer: () => Promise<Reply>): Promise<Reply> {
    return new Promise((resolve) => {
      // The halted code is still on the stack, so unwinding starts a moment later.
      const abandon = (): void => resolve(Promise.resolve().then(() => this.unwind(work)));
      this.abandon = abandon;
      const work = answer().then((reply) => {
        if (this.abandon !== abandon) return;
        this.abandon = undefined;
        resolve(reply);
      });
    });
  }

  /** No code runs until the judge has read the output and the files, so those are as they were at this moment. */
  halt(reply: () => Reply): void {
    const { abandon } = this;
    if (this.isHalted || !abandon) return;
    [this.isHalted, this.abandon] = [true, undefined];
    this.services.send(reply());
    this.services.awaitJudge();
    abandon();
  }

  /** Lets what is under way come to nothing: each of its steps throws, and its errors are ignored. */
  async unwind(abandoned?: Promise<void>): Promise<Reply> {
    const { dropTimers, drains, settle, reset } = this.services;
    this.isHalted = true;
    // A halt can come when the loop is empty, and Node then exits unless something is put on it.
    setImmediate(() => {});
    dropTimers();
    // The abandoned request may be waiting for the loop too, and only one at a time can.
    const hasEnded = abandoned?.then(() => true);
    if (hasEnded) while (!(await Promise.race([hasEnded, drains()]))) dropTimers();
    for (let round = 0; round === 0 || (round < MAX_ROUNDS && this.hasWork); round++) {
      for (const undo of this.undoers.splice(0)) undo();
      dropTimers();
      await settle();
    }
    if (this.hasWork || !reset()) return { kind: "stale" };
    this.isHalted = false;
    return { kind: "finished", exitCode: 0 };
  }
}

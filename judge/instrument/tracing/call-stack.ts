// The calls under way, as the marks in the code tell them.
import type { TraceStep } from "../../value/trace-step.ts";

/** Gives a reader for each name in scope. */
export type Readers = () => ArrayLike<() => unknown>;

export interface CallExit {
  event: Exclude<TraceStep["event"], "line">;
  value?: unknown;
}

export class CallStack {
  /** The outermost first. */
  readonly calls: TracedCall[] = [];
  private count = 0;

  constructor(readonly onStep: (call: TracedCall, ending?: CallExit) => void) {}

  enter(file: number): TracedCall {
    const call = new TracedCall(this, ++this.count, file);
    this.calls.push(call);
    return call;
  }
}

/** Marked code calls these methods. Those that take a value give it back. */
export class TracedCall {
  /** Undefined until its first step. */
  place: number | undefined;
  readers: Readers = () => [];
  private ending: CallExit = { event: "end" };
  /** It is in a `yield*`, so it pauses when the generator above it does. */
  isDelegating = false;
  /** The generator that paused along with this one. */
  private delegator: TracedCall | undefined;

  constructor(
    private readonly stack: CallStack,
    readonly id: number,
    readonly file: number,
  ) {}

  at(place: number, readers: Readers): void {
    this.ends(place, readers);
    this.stack.onStep(this);
  }

  /** At the closing brace, where leaving is the step. */
  ends(place: number, readers: Readers): void {
    this.resume(undefined);
    this.place = place;
    this.readers = readers;
  }

  returns<T>(value: T): T {
    this.ending = { event: "return", value };
    return this.resume(value);
  }

  throws<T>(value: T): T {
    this.ending = { event: "throw", value };
    return this.resume(value);
  }

  /** For a function that has no `finally` to leave it. */
  exits<T>(value: T): T {
    this.returns(value);
    this.leave();
    return value;
  }

  /** A generator that is closed while it is paused leaves without a step. */
  leave(): void {
    const { calls } = this.stack;
    if (calls.lastIndexOf(this) < 0) return;
    this.resume(undefined);
    if (this.place !== undefined) this.stack.onStep(this, this.ending);
    calls.pop();
  }

  pause<T>(value: T): T {
    this.resume(undefined);
    this.stepAside();
    return value;
  }

  /** Puts it on top. Any call that is still above it was left without a word, as a file is by an error. */
  resume<T>(value: T): T {
    const { calls } = this.stack;
    this.isDelegating = false;
    const at = calls.lastIndexOf(this);
    if (at < 0) this.rejoin();
    else if (at < calls.length - 1) calls.length = at + 1;
    return value;
  }

  delegate(): void {
    this.resume(undefined);
    this.isDelegating = true;
  }

  private stepAside(): void {
    const { calls } = this.stack;
    calls.pop();
    this.delegator = calls.at(-1)?.isDelegating ? calls.at(-1) : undefined;
    this.delegator?.stepAside();
  }

  private rejoin(): void {
    this.delegator?.rejoin();
    this.delegator = undefined;
    this.stack.calls.push(this);
  }
}

// What one run of a context has around it: a count of its steps, its streams, and a clock that never waits.
import { isObject } from "../../sandbox/child/host.ts";
import { SeededRandom } from "../random.ts";
import { glimpse, sizeOf } from "./glimpse.ts";
import { type Ending, type LabEvent, MAX_EVENTS } from "./protocol.ts";

const MAX_OUTPUT = 20_000;
const START_OF_TIME = Date.UTC(2027, 0, 1, 12);

interface Timer {
  at: number;
  every?: number;
  fire: () => void;
}

/** It ends a run. It is no `Error`, since making a stack trace takes longer than most runs. */
export const STOP = Object.freeze({});

export class Stage {
  steps = 0;
  now: number;
  /** Once set, every step throws, so a `catch` in the student's code cannot go on. */
  ending: Ending | undefined;
  stdout = "";
  prompted = "";
  stderr = "";
  input = "";
  events: LabEvent[] = [];
  readonly functions = new Set<number>();
  readonly timers = new Set<Timer>();
  private readonly identities = new Map<object, number>();
  readonly random = new SeededRandom(1);

  constructor(
    private readonly maxSteps: number,
    now: number = START_OF_TIME,
  ) {
    this.now = now;
  }

  readonly step = (id?: number): void => {
    if (id !== undefined) this.functions.add(id);
    if (++this.steps > this.maxSteps || this.ending) this.stop({ kind: "endless" });
  };

  readonly see = <T>(id: number, value: T): T => {
    if (this.events.length >= MAX_EVENTS) return value;
    if (isObject(value) && !this.identities.has(value)) this.identities.set(value, this.identities.size);
    this.events.push([
      id,
      glimpse(value),
      sizeOf(value),
      isObject(value) ? this.identities.get(value) : undefined,
    ]);
    return value;
  };

  stop(ending: Ending): never {
    this.ending ??= ending;
    throw STOP;
  }

  print(text: string, stream: "stdout" | "stderr" | "prompt" = "stdout"): void {
    if (stream !== "prompt") this[stream] += text;
    if (stream !== "stderr") this.prompted += text;
    if (this.prompted.length + this.stderr.length > MAX_OUTPUT) this.stop({ kind: "too-large" });
  }

  takeLine(): string | undefined {
    const [whole, line] = /^(.*?)\r?(?:\n|$)/.exec(this.input)!;
    this.input = this.input.slice(whole.length);
    return whole === "" ? undefined : line;
  }

  takeInput(): string {
    const { input } = this;
    this.input = "";
    return input;
  }

  later(fire: () => void, delay = 0, repeats = false): Timer {
    const wait = Math.max(Number(delay) || 0, 0);
    const timer = { at: this.now + wait, every: repeats ? Math.max(wait, 1) : undefined, fire };
    this.timers.add(timer);
    return timer;
  }

  /** False if there is none. */
  fireNextTimer(): boolean {
    let next: Timer | undefined;
    for (const timer of this.timers) if (!next || timer.at < next.at) next = timer;
    if (!next) return false;
    this.timers.delete(next);
    this.now = next.at;
    if (next.every) this.timers.add(Object.assign(next, { at: next.at + next.every }));
    // A turn of the event loop takes as long as many steps do.
    this.steps += 20;
    this.step();
    next.fire();
    return true;
  }
}

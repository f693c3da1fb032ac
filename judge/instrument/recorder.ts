// The entry of the bundle that serves instrumented code in the child. It runs in the judge's own realm.
import { host, process } from "../sandbox/child/host.ts";
import type { Recorder, RecorderServices, StartRecorder } from "../sandbox/child/recorder.ts";
import type { Reply, Request, Runnable, RunnableModule } from "../sandbox/protocol.ts";
import type { Instrumented, Recording } from "../sandbox/recording-protocol.ts";
import { sealOwnRealm } from "../sandbox/suite/secrecy.ts";
import { Halting, STOP } from "./halting.ts";
import { RunNotes } from "./notes.ts";

export const MAX_OUTPUT_BYTES = 20_000;
/** Asking for the size of the output takes as long as many steps. */
const STEPS_BETWEEN_LOOKS = 128;
/** A turn of the event loop does too. */
const STEPS_OF_A_TIMER = 20;
const { listenerCount } = process;

/** The replies after which the child's own reset will do, unless work is left. */
const ORDINARY = new Set<Reply["kind"]>(["returned", "threw", "missing", "finished"]);

export class StepRecorder implements Recorder {
  readonly globals: PropertyDescriptorMap;
  isSuite = false;
  private readonly halting: Halting;
  private notes = new RunNotes();
  private allowed = 0;
  private left = 0;
  protected ranOutOf: Recording["ranOutOf"];
  /** The loader compiles a module once, and the next context often has the same code. */
  private modules: RunnableModule[] = [];

  constructor(protected readonly services: RecorderServices) {
    this.halting = new Halting(services);
    const $step = (id?: number): void => {
      if (id !== undefined) this.notes.enter(id);
      if (!this.spend(1)) throw STOP;
    };
    const $see = <T>(place: number, value: T): T => (this.notes.see(place, value), value);
    const $at = (statement: number): void => this.notes.reach(statement);
    this.globals = { $step: { value: $step }, $at: { value: $at }, $see: { value: $see } };
    Object.defineProperties(host, this.globals);
    this.takeOverExit();
  }

  begin(program: Runnable, { code, reach, steps, isSuite = false }: Instrumented): Runnable {
    this.notes = new RunNotes();
    this.allowed = this.left = steps;
    [this.ranOutOf, this.isSuite] = [undefined, isSuite];
    // The suite does this too, and the child must not take that for a change to undo.
    if (isSuite) sealOwnRealm();
    const texts = new Map(code);
    this.modules = program.modules.map((module, index) => {
      const [text, last] = [texts.get(module.name), this.modules[index]];
      if (text === undefined) return module;
      return last?.name === module.name && last.code === text ? last : { ...module, code: text };
    });
    const words = [...program.reach.words, ...reach.words];
    return { ...program, modules: this.modules, reach: { ...program.reach, words } };
  }

  beginTest(): void {
    [this.left, this.ranOutOf] = [this.allowed, undefined];
  }

  countTimer(): void {
    if (!this.isSuite) this.spend(STEPS_OF_A_TIMER);
  }

  async follow(answer: () => Promise<Reply>, _request: Request): Promise<Reply> {
    const reply = await this.halting.follow(answer);
    const mustUnwind = reply.kind !== "stale" && (this.halting.hasWork || !ORDINARY.has(reply.kind));
    const recording = mustUnwind ? { ...this.take(), mustUnwind } : this.take();
    return recording ? { ...reply, recording } : reply;
  }

  halt(reply: Reply): void {
    this.halting.halt(() => ({ ...reply, recording: { ...this.take(), mustUnwind: true } }));
  }

  unwind(): Promise<Reply> {
    return this.halting.unwind();
  }

  onUnwind(undo: () => void): void {
    this.halting.undoers.push(undo);
  }

  take(): Recording | undefined {
    const taken = this.notes.take();
    return this.ranOutOf ? { ...taken, ranOutOf: this.ranOutOf } : taken;
  }

  /** False once the code has to stop. It stays so, since a `catch` in that code could otherwise go on. */
  protected spend(steps: number): boolean {
    if (this.ranOutOf || this.halting.isHalted) return false;
    this.notes.steps += steps;
    this.left -= steps;
    if (this.left < 0) this.ranOutOf = "steps";
    else if (this.left % STEPS_BETWEEN_LOOKS === 0 && this.services.printedBytes() > MAX_OUTPUT_BYTES)
      this.ranOutOf = "output";
    else return true;
    if (!this.isSuite) this.halt({ kind: "halted" });
    return false;
  }

  /** A real exit is needed only to run the code's own listeners. The first listener is the child's. */
  private takeOverExit(): void {
    const apply = (exit: Function, _: unknown, [code]: [number?]): never => {
      if (listenerCount.call(process, "exit") > 1) exit(code);
      if (code !== undefined) process.exitCode = code;
      this.halt({ kind: "finished", exitCode: Number(process.exitCode ?? 0) & 255 });
      throw STOP;
    };
    process.exit = new Proxy(process.exit, { apply }) as typeof process.exit;
  }
}

export const startRecorder: StartRecorder = (services) => new StepRecorder(services);

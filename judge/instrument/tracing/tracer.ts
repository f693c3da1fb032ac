// The entry of the bundle that records a run step by step. It serves one context, in the judge's own realm.
import { host } from "../../sandbox/child/host.ts";
import type { RecorderServices, StartRecorder } from "../../sandbox/child/recorder.ts";
import type { Reply, Request } from "../../sandbox/protocol.ts";
import type { Recording } from "../../sandbox/recording-protocol.ts";
import type { TraceSettings } from "../../sandbox/trace-protocol.ts";
import { TRACE_LIMITS } from "../../value/trace-limits.ts";
import { STOP } from "../halting.ts";
import { StepRecorder } from "../recorder.ts";
import { type CallExit, CallStack, type Readers, type TracedCall } from "./call-stack.ts";
import { PrintedText } from "./printed.ts";
import { Snapshot } from "./snapshot.ts";
import { StepLog } from "./step-log.ts";

interface LoadedFile {
  call: TracedCall;
  readers: Readers;
  hasStepped: boolean;
}

class Tracer extends StepRecorder {
  private readonly stack = new CallStack((call, ending) => this.step(call, ending));
  private readonly files = new Map<number, LoadedFile>();
  private readonly log = new StepLog();
  private printed = new PrintedText();
  private settings!: TraceSettings;
  private part = 0;
  private hasGap = false;

  constructor(services: RecorderServices) {
    super(services);
    const $$trace = {
      load: (file: number, readers: Readers): void =>
        void this.files.set(file, { call: this.stack.enter(file), readers, hasStepped: false }),
      top: (file: number): TracedCall => this.files.get(file)!.call,
      enter: (file: number): TracedCall => this.stack.enter(file),
    };
    Object.assign(this.globals, { $$trace: { value: $$trace } });
    Object.defineProperties(host, this.globals);
  }

  override follow(answer: () => Promise<Reply>, request: Request): Promise<Reply> {
    if ("instrumented" in request) this.settings = request.instrumented!.trace!;
    const isCase = request.kind === "step" || (request.kind === "load" && request.main);
    if (isCase && ++this.part === this.settings.part) this.log.renewRoom();
    this.printed = new PrintedText();
    // No call is under way between requests, though a file that threw has not said so.
    this.stack.calls.length = 0;
    return super.follow(answer, request);
  }

  override take(): Recording {
    const printed = this.isSkipping ? "" : this.printed.take();
    const trace = { ...this.log.take(), printed, hasGap: this.hasGap };
    // The child then does not work ahead, where steps would overtake the reply before them.
    return { ranOutOf: this.ranOutOf, mustUnwind: true, trace };
  }

  private get isSkipping(): boolean {
    return this.hasGap && this.part < this.settings.part;
  }

  private step(call: TracedCall, ending?: CallExit): void {
    if (!this.spend(1)) this.stop();
    if (this.isSkipping) return;
    const file = this.files.get(call.file);
    if (file?.call === call) {
      // A file that only declares functions has nothing to show.
      if (ending && !file.hasStepped) return;
      file.hasStepped = true;
    }
    if (this.log.hasRoomFor(ending?.event ?? "line"))
      this.services.offTheClock(() => this.record(call, file, ending));
    else if (this.part < this.settings.part) this.hasGap = true;
    else this.stop();
  }

  private stop(): never {
    this.ranOutOf ??= "steps";
    this.halt({ kind: "halted" });
    throw STOP;
  }

  private record({ file: home }: TracedCall, file: LoadedFile | undefined, ending?: CallExit): void {
    const { log, part } = this;
    const snapshot = new Snapshot(this.settings.trustsProxies);
    const frameOf = (id: number, place: number, readers: Readers): number =>
      log.frames.placeOf([id, place, snapshot.slotsOf(readers)]);
    const calls = this.stack.calls.filter(({ place }) => place !== undefined);
    const value = ending && ending.event !== "end" ? snapshot.slotOf(ending.value) : undefined;
    // The innermost call goes first, since its objects matter most.
    const frames = calls
      .slice(-TRACE_LIMITS.calls)
      .reverse()
      .map(({ id, place, readers }) => frameOf(id, place!, readers))
      .reverse();
    const globals = file && frameOf(file.call.id, home, file.readers);
    const objects = snapshot.objects().map((object) => log.objects.placeOf(object));
    const [event, printed] = [ending?.event ?? ("line" as const), this.printed.take()];
    log.add({ event, value, part, frames, depth: calls.length, globals, objects, printed });
    // The next line may be the one that passes the limit on time or memory.
    this.services.send({ kind: "recorded", recording: this.take() });
  }
}

export const startRecorder: StartRecorder = (services) => new Tracer(services);

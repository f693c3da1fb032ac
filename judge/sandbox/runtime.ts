import type { Value } from "../value/value.ts";
import type { Budget } from "./budget.ts";
import { type RunLimits, type CaseObservation, type Observation, survives } from "./observation.ts";
import type { RunResult, Instruction, SandboxProcess } from "./process.ts";
import type { Request, Runnable, Wait } from "./protocol.ts";
import type { Confinement, Sandbox } from "./sandbox.ts";
import {
  type CaseScript,
  type ContextScript,
  type ScheduledRequest,
  type WorldScript,
  lacksOutput,
  mayShareProcess,
  scheduleOf,
  needsOwnProcess,
} from "./script.ts";

const MAX_START_AHEAD = 2;
const MAX_WAITS_FOR_OUTPUT = 1000;
/** A program is slow to load once its loads have taken this long in all, and this long on average. */
const SLOW_LOAD_SECONDS = { total: 0.1, each: 0.02 };
const NO_FILES: CaseObservation["files"] = new Map();

/** Where one grading gets its processes. */
export interface SandboxContext {
  sandbox: Sandbox;
  /** Known once a first process has started. */
  confinement: Promise<Confinement>;
  signal: AbortSignal;
  /** Called when something outside the judge kills a process. It may throw, to end the grading. */
  onInterruption?: () => void;
  /** For the contexts that have none of their own. */
  world?: WorldScript;
}

/** An observation for each case in turn. It ends early where the rest of the context cannot run. */
export type ContextObservations = AsyncGenerator<CaseObservation, void>;

const printed = ({ stdout, stderr }: Observation): string => stdout + stderr;

function joinedRereadings(first: Observation, later: Observation): Observation["rereadings"] {
  if (!first.rereadings && !later.rereadings) return undefined;
  const [a, b] = [first, later].map(
    ({ stdout, rereadings }) => rereadings ?? { every: stdout, none: stdout },
  );
  const fits = a!.every !== undefined && b!.every !== undefined;
  return { every: fits ? a!.every! + b!.every : undefined, none: a!.none + b!.none };
}

/** One observation of two. What went wrong later goes before what was returned earlier. */
function joined(first: RunResult, later: RunResult): RunResult {
  return {
    ...later,
    outcome: later.outcome.kind === "returned" ? first.outcome : later.outcome,
    stdout: first.stdout + later.stdout,
    rereadings: joinedRereadings(first, later),
    stderr: first.stderr + later.stderr,
    seconds: first.seconds + later.seconds,
  };
}

/** A process, and what it was last given. */
interface ProcessInUse {
  process: SandboxProcess;
  program: Runnable;
  context: ContextScript;
  /** The move that the child holds first, if it holds any. */
  next?: ScheduledRequest;
  /** The context's load worked, and the process has survived all that followed. */
  isLoaded?: boolean;
}

/** Runs one program's contexts in as few processes as keeps them apart. How it does so shows in no observation. */
export class Runtime {
  private readonly program: Runnable;
  private current: ProcessInUse | undefined;
  private hasBeenStale = false;
  private readonly loads = { count: 0, seconds: 0 };
  /** The next context gets a new process. */
  readonly retire = (): void => {
    void this.current?.process.stop();
    this.current = undefined;
  };

  constructor(
    private readonly sandboxContext: SandboxContext,
    { modules, outline, reach }: Runnable,
    private readonly memoryLimit: number,
  ) {
    const needed = modules.map(({ name, format, strict, code, topLevel, imports }) => ({
      name,
      format,
      strict,
      code,
      topLevel,
      imports,
    }));
    this.program = { modules: needed, outline, reach };
    sandboxContext.signal.addEventListener("abort", this.retire);
  }

  get isSlowToLoad(): boolean {
    const { count, seconds } = this.loads;
    return seconds >= Math.max(SLOW_LOAD_SECONDS.total, count * SLOW_LOAD_SECONDS.each);
  }

  /** A run for each context, in order. The caller may leave any of them early, or pass it over. */
  *run(given: ContextScript[], budget: Budget): Generator<ContextObservations, void> {
    const { world } = this.sandboxContext;
    const contexts = world ? given.map((context) => ({ world, ...context })) : given;
    const moves = scheduleOf(contexts);
    let ownProcesses = contexts.filter(needsOwnProcess).length;
    for (const [at, { context }] of moves.entries()) {
      if (context === moves[at - 1]?.context) continue;
      if (context.keepsLoad && !this.canGoOnWith(moves[at]!)) {
        const later = contexts.slice(contexts.indexOf(context) + 1);
        return yield* this.run([{ ...context, keepsLoad: false }, ...later], budget);
      }
      if (needsOwnProcess(context)) ownProcesses--;
      const toCome =
        this.hasBeenStale && context !== contexts.at(-1) ? Math.max(1, ownProcesses) : ownProcesses;
      yield this.runContext(moves, at, budget, Math.min(toCome, MAX_START_AHEAD));
    }
  }

  /** Runs one more case in the context that ran last, which must have survived. */
  async extend(script: CaseScript, budget: Budget): Promise<Observation> {
    return this.ask({ request: script.action as Request<Value>, following: [] }, budget.allow(script));
  }

  /** Lets another program go on in this one's process. Only for two that may see each other: never a submission. */
  handOver(successor: Runtime): void {
    successor.retire();
    successor.current = this.current;
    this.current = undefined;
  }

  /** No result waits for the process to die. Its scratch space sees to that. */
  close(): void {
    this.sandboxContext.signal.removeEventListener("abort", this.retire);
    this.retire();
  }

  private async *runContext(
    moves: ScheduledRequest[],
    start: number,
    budget: Budget,
    startAhead: number,
  ): ContextObservations {
    const { context } = moves[start]!;
    const first = context.cases[0]!;
    let at = start;
    let loadOutput = "";
    if (context.keepsLoad) this.current!.context = context;
    else {
      let loaded = await this.enter(moves, at++, budget, startAhead);
      if (context.world && loaded.outcome.kind === "returned")
        loaded = await this.perform(moves, at++, budget);
      if (first.action.kind === "program") {
        yield this.observed(loaded, first, "");
        if (!survives(loaded.outcome)) return;
      } else {
        // Instant timers would move the clock on before the first case.
        if (loaded.hasTimers && !context.world?.settings.hasInstantTimers) {
          const late = await this.linger("latest", first, budget);
          if (late) loaded = joined(loaded, late);
        }
        this.loads.count++;
        this.loads.seconds += loaded.seconds;
        loadOutput = printed(loaded);
        if (loaded.outcome.kind !== "returned") {
          const silent = { ...loaded, stdout: "", stderr: "", rereadings: undefined };
          return yield { ...this.observed(silent, first, loadOutput), whileLoading: true };
        }
        this.current!.isLoaded = true;
      }
    }

    for (; moves[at]?.context === context; at++) {
      const { script } = moves[at]!;
      if (script !== first) this.feed(script, script.inputFiles);
      let answer = await this.perform(moves, at, budget);
      if (answer.hasTimers && script.awaitsTimers)
        answer = context.world?.settings.hasInstantTimers
          ? await this.withInstantTimers(answer, script, budget)
          : joined(answer, await this.awaitTimers(script, budget));
      const observation = this.observed(answer, script, loadOutput);
      const mayLinger = answer.hasTimers && script === context.cases.at(-1);
      const late = mayLinger ? await this.linger("all", script, budget) : undefined;
      const { outcome } = late ? joined(answer, late) : answer;
      yield late ? { ...observation, outcome, lateOutput: printed(late) } : observation;
      if (!survives(outcome)) return;
      loadOutput = "";
    }
  }

  private observed(answer: RunResult, script: CaseScript, loadOutput: string): CaseObservation {
    const { process } = this.current!;
    const { outcome, stdout, rereadings, stderr, seconds, peakMegabytes } = answer;
    return {
      outcome,
      stdout,
      rereadings,
      stderr,
      seconds,
      peakMegabytes,
      whileLoading: false,
      files: script.outputFiles?.length
        ? new Map(script.outputFiles.map((name) => [name, process.workdir.read(name)]))
        : NO_FILES,
      filesLeft: script.showsWorkdir && outcome.kind !== "limit" ? process.workdir.copy() : [],
      loadOutput: loadOutput + process.takeLoadOutput(),
      lateOutput: "",
    };
  }

  private canGoOnWith(move: ScheduledRequest): boolean {
    const { current } = this;
    return (
      current?.isLoaded === true &&
      mayShareProcess(current.context, move.context) &&
      (!current.process.isAhead || current.next === move)
    );
  }

  /** Makes the context's first move in the last one's process if that can be undone, and otherwise in a new one. */
  private async enter(
    moves: ScheduledRequest[],
    at: number,
    budget: Budget,
    startAhead: number,
  ): Promise<RunResult> {
    const { context, script } = moves[at]!;
    // The module may read any of them as it loads. Of two with one name, the earlier counts.
    const inputFiles = context.cases.toReversed().flatMap((own) => own.inputFiles ?? []);
    const files = inputFiles.length > 0 ? [...context.files, ...inputFiles] : context.files;
    const last = this.current;
    const setup = context.world?.setup;
    const failsSetup = ({ outcome }: RunResult): boolean =>
      setup !== undefined &&
      outcome.kind !== "returned" &&
      !(outcome.kind === "limit" && outcome.limit === "total-time");
    const canReuse =
      last &&
      (last.process.isAhead
        ? last.next === moves[at]
        : last.process.isFit && mayShareProcess(last.context, context));
    if (canReuse) {
      last.context = context;
      last.isLoaded = false;
      if (!last.process.isAhead) last.process.workdir.renew(files);
      const program = last.program === this.program ? undefined : (last.program = this.program);
      const answer = await this.perform(moves, at, budget, program);
      if (!answer.isStale && !failsSetup(answer)) return answer;
      this.hasBeenStale = true;
    }
    this.retire();
    const launch = { ...(await this.sandboxContext.confinement), memoryLimit: this.memoryLimit };
    const process = await this.sandboxContext.sandbox.take(launch, startAhead);
    this.current = { process, program: this.program, context };
    process.workdir.renew(files);
    this.feed(script);
    const answer = await this.perform(moves, at, budget, this.program);
    // Only here is the fault surely the teacher's: none of the submission has run in this process.
    if (failsSetup(answer)) throw setup!.fault(answer.outcome);
    return answer;
  }

  private feed({ stdin }: CaseScript, files: CaseScript["inputFiles"] = []): void {
    this.sandboxContext.signal.throwIfAborted();
    const { process } = this.current!;
    if (stdin) process.streams.feed(stdin);
    for (const file of files) process.workdir.put(file);
  }

  private async perform(
    moves: ScheduledRequest[],
    at: number,
    budget: Budget,
    program?: Runnable,
  ): Promise<RunResult> {
    const current = this.current!;
    const move = moves[at]!;
    function* following(): Generator<Request<Value>> {
      for (let next = at + 1; moves[next]?.mayFollow; next++) yield moves[next]!.request;
    }
    const isHeld = current.next === move && current.process.holdsRequests;
    const request = program ? { ...move.request, program } : move.request;
    const answer = await this.ask(
      isHeld ? "held" : { request, following: following() },
      budget.allow(move.script),
    );
    current.next = moves[at + 1];
    budget.charge(answer);
    return answer;
  }

  private async awaitTimers(script: CaseScript, budget: Budget, untilOutput?: boolean): Promise<RunResult> {
    const seconds = budget.allow(script).sleepSeconds;
    const request: Wait = { kind: "wait", timers: "latest", seconds, untilOutput };
    const answer = await this.ask({ request, following: [] }, budget.allowWaiting(script, seconds));
    budget.charge(answer);
    return answer;
  }

  /** The child may not know how much output is expected, so it stops at each piece while that matters. */
  private async withInstantTimers(first: RunResult, script: CaseScript, budget: Budget): Promise<RunResult> {
    const { outputBytes } = budget.allow(script);
    let answer = first;
    for (let waits = 0; answer.hasTimers && waits < MAX_WAITS_FOR_OUTPUT; waits++) {
      if (printed(answer).length > outputBytes) return answer;
      if (!lacksOutput(printed(answer), script)) {
        if (script.leavesTimers) return answer;
        break;
      }
      const later = await this.awaitTimers(script, budget, true);
      answer = joined(answer, later);
      if (printed(later) === "") return answer;
    }
    return answer.hasTimers ? joined(answer, await this.awaitTimers(script, budget)) : answer;
  }

  /** Gives leftover timers a moment, so that what they print is seen and what they throw counts. */
  private async linger(
    timers: Wait["timers"],
    script: CaseScript,
    budget: Budget,
  ): Promise<RunResult | undefined> {
    const seconds = budget.lingeringSeconds;
    if (seconds === 0) return undefined;
    const answer = await this.ask(
      { request: { kind: "wait", timers, seconds }, following: [] },
      budget.allowLingering(script),
    );
    budget.charge(answer, true);
    return answer;
  }

  private async ask(order: Instruction, limits: RunLimits): Promise<RunResult> {
    this.sandboxContext.signal.throwIfAborted();
    const current = this.current!;
    const answer = await current.process.run(order, limits);
    current.isLoaded &&= survives(answer.outcome);
    if (answer.wasInterrupted) this.sandboxContext.onInterruption?.();
    return answer;
  }
}

import { NODE, PAGE } from "../value/environment.ts";
import type { Value } from "../value/value.ts";
import { Budget } from "./budget.ts";
import { type RunLimits, type CaseObservation, type Observation, survives } from "./observation.ts";
import type { RunResult, Instruction, SandboxProcess } from "./process.ts";
import type { Load, Request, Runnable, Wait } from "./protocol.ts";
import type { Confinement, Sandbox } from "./sandbox.ts";
import {
  type CaseScript,
  type ContextScript,
  type ScheduledRequest,
  type WorldScript,
  lacksOutput,
  mayShareProcess,
  scheduleOf,
} from "./script.ts";

const MAX_START_AHEAD = 2;
const MAX_WAITS_FOR_OUTPUT = 1000;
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
    recordings: later.recordings ? [...(first.recordings ?? []), ...later.recordings] : first.recordings,
  };
}

/** Without the facts that the child has no use for. */
function sendable({ modules, outline, reach, page }: Runnable): Runnable {
  const needed = modules.map(({ name, format, strict, code, topLevel, imports }) => ({
    name,
    format,
    strict,
    code,
    topLevel,
    imports,
  }));
  return { modules: needed, outline, reach, page };
}

/** A process, and what it was last given. */
interface ProcessInUse {
  process: SandboxProcess;
  program: Runnable;
  context: ContextScript;
  /** The request that the child holds first, if it holds any. */
  next?: ScheduledRequest;
}

/** Runs one program's contexts in as few processes as keeps them apart. How it does so shows in no observation. */
export class Runtime {
  /** How many processes instrumented contexts have spoiled. One that has only grown too large does not count. */
  spoiledCount = 0;
  private current: ProcessInUse | undefined;
  /** A context has used its process up, so the later ones probably will too. */
  private usesUpProcesses = false;
  /** The next context gets a new process. */
  readonly retire = (): void => {
    void this.current?.process.stop();
    this.current = undefined;
  };

  constructor(
    private readonly sandboxContext: SandboxContext,
    private readonly program: Runnable,
    private readonly memoryLimit: number,
  ) {
    sandboxContext.signal.addEventListener("abort", this.retire);
  }

  /** A run for each context, in order. The caller may leave any of them early, or pass it over. */
  *run(
    given: ContextScript[],
    budget: Budget,
    loadBudget: Budget = budget,
  ): Generator<ContextObservations, void> {
    const { world } = this.sandboxContext;
    const contexts = world ? given.map((context) => ({ world, ...context })) : given;
    const schedule = scheduleOf(contexts);
    let toCome = contexts.length;
    for (const [at, { context }] of schedule.entries()) {
      if (context !== schedule[at - 1]?.context)
        yield this.runContext(schedule, at, budget, loadBudget, --toCome);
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
    schedule: ScheduledRequest[],
    start: number,
    budget: Budget,
    loadBudget: Budget,
    toCome: number,
  ): ContextObservations {
    const { context } = schedule[start]!;
    const first = context.cases[0]!;
    let at = start;
    let loadOutput = "";
    // Making a window is the judge's work.
    const isOwnWork = context.world?.settings.hasPage;
    let loaded = await this.enter(
      schedule,
      at++,
      isOwnWork ? new Budget(Infinity, budget.deadline) : loadBudget,
      toCome,
    );
    if (context.world && loaded.outcome.kind === "returned")
      loaded = await this.perform(schedule, at++, loadBudget);
    if (first.action.kind === "program") {
      yield this.observed(loaded, first, "");
      if (!survives(loaded.outcome)) return;
    } else {
      // Instant timers would request the clock on before the first case.
      if (loaded.hasTimers && !context.world?.settings.hasInstantTimers) {
        const late = await this.linger("latest", first, budget);
        if (late) loaded = joined(loaded, late);
      }
      if (loadBudget !== budget && loadBudget.isUsedUp) {
        budget.isUsedUp ||= budget.isPastDeadline;
        loaded = {
          ...loaded,
          outcome: { kind: "limit", limit: budget.isUsedUp ? "total-time" : "load-time" },
        };
      }
      loadOutput = printed(loaded);
      if (loaded.outcome.kind !== "returned") {
        const silent = { ...loaded, stdout: "", stderr: "", rereadings: undefined };
        return yield { ...this.observed(silent, first, loadOutput), whileLoading: true };
      }
    }

    for (; schedule[at]?.context === context; at++) {
      const { script } = schedule[at]!;
      if (script !== first) this.feed(script, script.inputFiles);
      let answer = await this.perform(schedule, at, budget);
      if (script === first && loaded.recordings)
        answer.recordings = [...loaded.recordings, ...(answer.recordings ?? [])];
      if (answer.hasTimers && script.awaitsTimers)
        answer = context.world?.settings.hasInstantTimers
          ? await this.withInstantTimers(answer, script, budget)
          : joined(answer, await this.awaitTimers(script, budget));
      const observation = this.observed(answer, script, loadOutput);
      const mayLinger = answer.hasTimers && script === context.cases.at(-1);
      const late = mayLinger ? await this.linger("all", script, budget) : undefined;
      const { outcome, recordings } = late ? joined(answer, late) : answer;
      yield late ? { ...observation, outcome, recordings, lateOutput: printed(late) } : observation;
      if (!survives(outcome)) return;
      loadOutput = "";
    }
  }

  private observed(answer: RunResult, script: CaseScript, loadOutput: string): CaseObservation {
    const { process } = this.current!;
    const { outcome, stdout, rereadings, stderr, seconds, peakMegabytes, diskFault, recordings } = answer;
    return {
      outcome,
      stdout,
      rereadings,
      stderr,
      seconds,
      peakMegabytes,
      diskFault,
      recordings,
      whileLoading: false,
      files: script.outputFiles?.length
        ? new Map(script.outputFiles.map((name) => [name, process.workdir.read(name)]))
        : NO_FILES,
      filesLeft: script.showsWorkdir && outcome.kind !== "limit" ? process.workdir.copy() : [],
      loadOutput: loadOutput + process.takeLoadOutput(),
      lateOutput: "",
    };
  }

  /** Makes the context's first request in the last one's process if that can be undone, and otherwise in a new one. */
  private async enter(
    schedule: ScheduledRequest[],
    at: number,
    budget: Budget,
    toCome: number,
  ): Promise<RunResult> {
    const { context, script } = schedule[at]!;
    // The module may read any of them as it loads. Of two with one name, the earlier counts.
    const inputFiles = context.cases.toReversed().flatMap((own) => own.inputFiles ?? []);
    const files = inputFiles.length > 0 ? [...context.files, ...inputFiles] : context.files;
    if (context.instrumented) await this.unwind(script, budget);
    const last = this.current;
    const setup = context.world?.setup;
    const failsSetup = ({ outcome }: RunResult): boolean =>
      setup !== undefined &&
      outcome.kind !== "returned" &&
      !(outcome.kind === "limit" && outcome.limit === "total-time");
    const canReuse =
      last &&
      (last.process.isAhead
        ? last.next === schedule[at]
        : last.process.isFit && mayShareProcess(last.context, context));
    const program = context.program ?? this.program;
    if (canReuse) {
      const news = { program: last.program === program ? undefined : sendable(program), rewindsInput: false };
      [last.context, last.program] = [context, program];
      if (!last.process.isAhead) {
        last.process.workdir.renew(files);
        news.rewindsInput = last.process.streams.clearInput();
        this.feed(script);
      }
      const answer = await this.perform(schedule, at, budget, news);
      if (!answer.isStale && !failsSetup(answer)) return answer;
      this.usesUpProcesses = true;
      this.spoiledCount++;
    }
    this.retire();
    const { ownMegabytes } = context.world?.settings.hasPage ? PAGE : NODE;
    const launch = {
      ...(await this.sandboxContext.confinement),
      memoryLimit: this.memoryLimit + ownMegabytes,
    };
    const startAhead = this.usesUpProcesses ? Math.min(toCome, MAX_START_AHEAD) : 0;
    const process = await this.sandboxContext.sandbox.take(launch, startAhead);
    this.current = { process, program, context };
    process.ownMegabytes = ownMegabytes;
    process.isRecording = context.instrumented !== undefined;
    process.workdir.renew(files);
    this.feed(script);
    const answer = await this.perform(schedule, at, budget, { program: sendable(program) });
    // Only here is the fault surely the teacher's: none of the submission has run in this process.
    if (failsSetup(answer)) throw setup!.fault(answer.outcome);
    return answer;
  }

  /** An unfit process is asked too, so that what counts as spoiled does not depend on when garbage was collected. */
  private async unwind(script: CaseScript, budget: Budget): Promise<void> {
    const process = this.current?.process;
    if (!process || process.isAhead || (process.isFit && !process.mustUnwind)) return;
    if (!process.hasEnded)
      await this.ask({ request: { kind: "unwind" }, following: [] }, budget.allow(script));
    if (!process.hasEnded) return;
    this.usesUpProcesses = true;
    this.spoiledCount++;
    this.retire();
  }

  private feed({ stdin }: CaseScript, files: CaseScript["inputFiles"] = []): void {
    this.sandboxContext.signal.throwIfAborted();
    const { process } = this.current!;
    if (stdin) process.streams.feed(stdin);
    for (const file of files) process.workdir.put(file);
  }

  private async perform(
    schedule: ScheduledRequest[],
    at: number,
    budget: Budget,
    news: Pick<Load, "program" | "rewindsInput"> = {},
  ): Promise<RunResult> {
    const current = this.current!;
    const scheduled = schedule[at]!;
    function* following(): Generator<Request<Value>> {
      for (let next = at + 1; schedule[next]?.mayFollow; next++) yield schedule[next]!.request;
    }
    const isHeld = current.next === scheduled && current.process.holdsRequests;
    const request = news.program || news.rewindsInput ? { ...scheduled.request, ...news } : scheduled.request;
    const answer = await this.ask(
      isHeld ? "held" : { request, following: following() },
      budget.allow(scheduled.script),
    );
    current.next = schedule[at + 1];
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
    this.usesUpProcesses ||= answer.outcome.kind === "exited" && !current.process.isFit;
    if (answer.wasInterrupted) this.sandboxContext.onInterruption?.();
    return answer;
  }
}

import { groupsOf } from "../collections.ts";
import type { Program } from "../compile/program.ts";
import { Budget } from "../sandbox/budget.ts";
import { Runtime } from "../sandbox/runtime.ts";
import { type ContextScript, mayShareProcess } from "../sandbox/script.ts";
import type { EditableFile } from "./editable-file.ts";
import { Effort } from "./effort.ts";
import type { DiagnosisInput } from "./input.ts";
import { type Recorded, contextRunOf, recorded } from "./read-runs.ts";
import type { ContextRun, RunRequest, Variant } from "./runs.ts";
import { type VariantJob, VariantJobs, answersIn } from "./variant-jobs.ts";

/** For variants that spend their time inside JavaScript's own functions, where no step is counted. */
const MAX_SECONDS = 30;
/** Sent together, so that the child can work ahead. */
const RUNS_AT_ONCE = 32;
const MAX_PROCESSES = 3;
/** So many runs tell what the next will cost. */
const LEAST_SAMPLE = 3;

type Setting = Pick<DiagnosisInput, "sandboxContext" | "memoryLimit" | "deadline">;

/** Runs versions of one program in the child, as any submission runs. */
export class VariantRunner {
  /** A process serves one sort of world, so each sort has its own. */
  private readonly runtimes: { runtime: Runtime; last: ContextScript }[] = [];
  private readonly effort: Effort;
  private readonly jobs: VariantJobs;
  private seconds = MAX_SECONDS;

  constructor(
    private readonly program: Program,
    codes: EditableFile[],
    private readonly setting: Setting,
  ) {
    this.effort = new Effort(program);
    this.jobs = new VariantJobs(program, codes);
  }

  /** For each variant, a run of each request. The list is empty for one that cannot run, or that costs too much. */
  async run(variants: Variant[][], requests: RunRequest[], isDetailed = false): Promise<ContextRun[][]> {
    const isForeign = requests.some(({ context: { suite } }) => suite && suite.program !== this.program);
    if (isForeign || requests.length === 0) return variants.map(() => []);
    const known = variants.map((changes) => (isDetailed ? undefined : knownRuns(changes, requests)));
    const found = await this.runAll(
      variants.filter((_, at) => !known[at]),
      requests,
      isDetailed,
    );
    return known.map((runs) => runs ?? found.shift()!);
  }

  close(): void {
    for (const { runtime } of this.runtimes) runtime.close();
  }

  private async runAll(
    variants: Variant[][],
    requests: RunRequest[],
    isDetailed: boolean,
  ): Promise<ContextRun[][]> {
    const { effort } = this;
    const found = variants.map(() => new Map<RunRequest, ContextRun>());
    const groups = groupsOf(requests, (own) => own.context.suite ?? own);
    // Without the detailed runs there is nothing to search with.
    const [start, allowance] = [effort.spent, isDetailed ? Infinity : effort.allowance];
    let done = 0;
    // Half of a variant is of no use, so this stops as soon as the rest of one looks too costly.
    const goesOn = (): boolean => {
      const spent = effort.spent - start;
      const rest = done < LEAST_SAMPLE ? 0 : (spent / done) * (groups.length - (done % groups.length));
      return spent + rest < allowance && this.seconds > 0;
    };
    const hasSuite = requests.some(({ context }) => context.suite);
    const atOnce = hasSuite ? 1 : Math.ceil(RUNS_AT_ONCE / groups.length);
    for (let next = 0; next < variants.length && goesOn(); next += atOnce) {
      const jobs: VariantJob[] = [];
      for (const [offset, changes] of variants.slice(next, next + atOnce).entries())
        jobs.push(...(await this.jobs.of(next + offset, changes, groups)));
      for await (const [job, cases] of this.observe(jobs)) {
        for (const [request, own] of answersIn(job, cases))
          found[job.variant]!.set(request, contextRunOf(own, isDetailed));
        done++;
        if (!goesOn()) break;
      }
    }
    return found.map((runs) =>
      requests.every((own) => runs.has(own)) ? requests.map((own) => runs.get(own)!) : [],
    );
  }

  private async *observe(jobs: VariantJob[]): AsyncGenerator<[VariantJob, Recorded[]], void> {
    const runtimes = jobs.map(({ script }) => this.runtimeFor(script));
    for (let start = 0, end = 0; start < jobs.length; start = end) {
      const runtime = runtimes[start]!;
      while (runtimes[end] === runtime) end++;
      const budget = new Budget(this.seconds, this.setting.deadline);
      const [before, some] = [this.seconds, jobs.slice(start, end)];
      for (const observations of runtime.run(
        some.map(({ script }) => script),
        budget,
      )) {
        const [job, spoiled, cases] = [some.shift()!, runtime.spoiledCount, [] as Recorded[]];
        for await (const observation of observations) cases.push(recorded(observation));
        this.seconds = budget.isUsedUp ? 0 : before - budget.spent;
        this.effort.chargeRun(job.script, cases);
        this.effort.chargeProcesses(runtime.spoiledCount - spoiled);
        yield [job, cases];
      }
    }
  }

  private runtimeFor(script: ContextScript): Runtime {
    const { runtimes, setting } = this;
    const fitting = runtimes.find(
      ({ last }) => mayShareProcess(last, script) && last.program === script.program,
    );
    if (fitting) return fitting.runtime;
    this.effort.chargeProcesses(1);
    const runtime =
      runtimes.length < MAX_PROCESSES
        ? new Runtime(setting.sandboxContext, this.program, setting.memoryLimit)
        : runtimes.shift()!.runtime;
    runtimes.push({ runtime, last: script });
    return runtime;
  }
}

/** Edits in statements that no request gets to change nothing, and need not run. */
function knownRuns(changes: Variant[], requests: RunRequest[]): ContextRun[] | undefined {
  const isOutOfReach = ({ context: { unchanged } }: RunRequest): boolean =>
    unchanged !== undefined &&
    changes.every(({ module, splices }) =>
      splices.every(({ start, end }) =>
        unchanged.unreached
          .get(module)
          ?.some((own) => own.start <= start && start < own.end && end <= own.end),
      ),
    );
  return requests.every(isOutOfReach)
    ? requests.map(({ context }) => ({ cases: context.unchanged!.run.cases.slice(0, context.cases.length) }))
    : undefined;
}

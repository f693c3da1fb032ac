import { groupsOf } from "../collections.ts";
import type { Program } from "../compile/program.ts";
import { Budget } from "../sandbox/budget.ts";
import { Runtime } from "../sandbox/runtime.ts";
import { type ContextScript, mayShareProcess } from "../sandbox/script.ts";
import type { EditableFile } from "./editable-file.ts";
import { Effort } from "./effort.ts";
import type { DiagnosisInput } from "./input.ts";
import { Reaches } from "./reach.ts";
import { type Recorded, contextRunOf, recorded } from "./read-runs.ts";
import type { ContextRun, RunRequest, Variant } from "./runs.ts";
import { steadyWorld } from "./steady-world.ts";

/** Only variants that get stuck inside JavaScript's own functions come near these. */
const SECONDS = { each: 3, total: 30 };
/** Sent together, so that the child can work ahead. */
const RUNS_AT_ONCE = 32;
const MAX_PROCESSES = 3;
/** So many runs tell what the next will cost. */
const LEAST_SAMPLE = 3;

type Setting = Pick<DiagnosisInput, "sandboxContext" | "memoryLimit" | "deadline">;

/** One context of one variant. It answers one request, or all that are tests of one suite. */
interface Job {
  variant: number;
  script: ContextScript;
  requests: RunRequest[];
}

/** Runs versions of one program in the child, as any submission runs. */
export class VariantRunner {
  /** A process serves one sort of world, so each sort has its own. */
  private readonly runtimes: { runtime: Runtime; last: ContextScript }[] = [];
  private readonly effort: Effort;
  private readonly reaches: Reaches;
  private seconds = SECONDS.total;

  constructor(
    private readonly program: Program,
    private readonly codes: EditableFile[],
    private readonly setting: Setting,
  ) {
    this.effort = new Effort(program);
    this.reaches = new Reaches(program);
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
      const jobs: Job[] = [];
      for (const [offset, changes] of variants.slice(next, next + atOnce).entries())
        jobs.push(...(await this.jobsOf(next + offset, changes, groups)));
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

  private async jobsOf(variant: number, changes: Variant[], groups: RunRequest[][]): Promise<Job[]> {
    const code = this.codes.map((file): [string, string] => [
      file.name,
      file.runnable(changes.flatMap(({ module, splices }) => (module === file.name ? splices : []))),
    ]);
    const jobs: Job[] = [];
    for (const requests of groups) {
      const { suite, ...own } = requests[0]!.context;
      const tests = requests.flatMap(({ context }) => context.cases);
      const script = suite ? await suite.scriptFor(code, tests) : own;
      if (!script) continue;
      const steps = Math.max(...requests.map((request) => request.steps));
      const isSuite = suite !== undefined;
      jobs.push({
        variant,
        requests,
        script: {
          ...script,
          world: steadyWorld(script, this.program, isSuite),
          cases: script.cases.map((one) => ({ ...one, cpuSeconds: SECONDS.each })),
          instrumented: {
            code: isSuite ? [] : code,
            steps,
            isSuite,
            ...this.reaches.of(changes, script, suite),
          },
        },
      });
    }
    return jobs;
  }

  private async *observe(jobs: Job[]): AsyncGenerator<[Job, Recorded[]], void> {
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
        const { steps, isSuite = false } = job.script.instrumented!;
        this.effort.chargeRun(cases, steps, isSuite);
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

/** Nothing for a variant that is no sound code. What a suite's load did counts for each of its tests. */
function answersIn({ script, requests }: Job, cases: Recorded[]): [RunRequest, Recorded[]][] {
  const [load] = cases as [Recorded];
  if (load.observation.outcome.kind === "unparsable") return [];
  const { suite } = requests[0]!.context;
  if (!suite) return [[requests[0]!, cases]];
  const hasTests = suite.hasTests(load.observation);
  return requests.map((request) => {
    const own = cases[script.cases.findIndex(({ action }) => action === request.context.cases[0]!.action)];
    if (!hasTests) return [request, load.run.ending.kind === "returned" ? [] : [load]];
    return [request, own ? [{ ...own, recordings: [...load.recordings, ...own.recordings] }] : []];
  });
}

import { setMaxListeners } from "node:events";
import type { Sources } from "../compile/program.ts";
import { Tsc } from "../compile/tsc/tsc.ts";
import { InputError, worded } from "../files/input-error.ts";
import type { Received, Submission } from "../hand-in/read.ts";
import type { Language } from "../messages/catalogue.ts";
import type { Catches, Generator } from "../plan/plan.ts";
import { outOfMemoryKills } from "../processes/memory.ts";
import { Scratch } from "../processes/scratch.ts";
import type { Advice } from "../report/report.ts";
import type { Report } from "../report/schema.ts";
import type { SandboxLevel } from "../sandbox/command.ts";
import { type Confinement, Sandbox, levelOf, whyNoBubblewrap } from "../sandbox/sandbox.ts";
import { PAGE } from "../value/environment.ts";
import type { AssistRequest, Assistance } from "./assist.ts";
import type { Exercise } from "./exercise/exercise.ts";
import type { Grading, GradingOptions } from "./grade-submission.ts";
import type { VisibleFiles } from "./hidden-files/visible-files.ts";
import type { Sample } from "./run/results.ts";
import type { Preparations, Tools } from "./tools.ts";
import type { TryOut, TryOutResult } from "./try-out.ts";
import type { PlanFault } from "./types/plan-types.ts";
import type { PreviewRequest, Previewed } from "./web/preview.ts";

export interface GraderOptions {
  /** Refuses to work where bubblewrap does not. */
  requireSandbox?: boolean;
  /** How many processes to keep ready between gradings. */
  spares?: number;
  /** Starts the compiler at once, and not at the first TypeScript. */
  expectsTypeScript?: boolean;
  /** Hears of trouble that changes no verdict. */
  warn?: (text: string) => void;
}

const MAX_SPARES = 16;

/** Something outside the judge killed one of a grading's processes, or took its room on the disk. */
class Interruption extends Error {}

function interrupt(): never {
  throw new Interruption();
}

/** A submission can act as if it were killed. So at the second try, only the kernel's own count clears it. */
function refuseIfOutOfMemory(): () => void {
  const kills = outOfMemoryKills();
  return () => {
    if (outOfMemoryKills() > kills)
      throw new InputError(
        { file: "--jobs" },
        "this machine is out of memory. Grade fewer submissions at a time",
      );
  };
}

/** The one way to grade. It owns the spare processes, the compiler and what is worked out once per exercise. */
export class Grader {
  private readonly scratch = new Scratch();
  private readonly sandbox: Sandbox;
  private readonly tsc = new Tsc(this.scratch);
  private readonly lifetime = new AbortController();
  private preparations: Preparations | undefined;
  private takenWhenLastReady = 0;

  /** Starts its first processes, which come up while the caller reads its exercise. */
  constructor(private readonly options: GraderOptions = {}) {
    setMaxListeners(0, this.lifetime.signal);
    this.sandbox = new Sandbox(this.scratch, options.warn ?? (() => {}));
    void this.sandbox.confinement();
    if (options.expectsTypeScript) this.tsc.warmUp();
  }

  /** The level at which a grading would run now. */
  level(): Promise<SandboxLevel> {
    return this.work(undefined, async ({ confinement }) => levelOf(await confinement));
  }

  /** Why a grading would run at the `node` level now, if it would. */
  whyWeakSandbox(): Promise<string | undefined> {
    return this.work(undefined, async (tools) => {
      const confinement = await tools.confinement;
      return confinement.bubblewrap ? undefined : whyNoBubblewrap(confinement);
    });
  }

  /** The exercise with a case for each test of its suites, for a caller that needs to know what it is worth. */
  list(exercise: Exercise): Promise<Exercise> {
    return this.work(undefined, ({ preparations }) => preparations.listed(exercise));
  }

  /** Loads the teacher's own code, so that a broken exercise is found before any student is blamed. */
  check(exercise: Exercise, signal?: AbortSignal): Promise<void> {
    return this.work(signal, async (tools) =>
      (await import("./grade-submission.ts")).checkExercise(await tools.preparations.listed(exercise), tools),
    );
  }

  /** Picks the entry, and the files that it reaches. `grade` does this itself when it is given a whole hand-in. */
  pick(exercise: Exercise, handIn: Received): Promise<Submission> {
    return this.work(undefined, async (tools) =>
      (await import("./kinds/divide.ts")).pickFor(await tools.preparations.listed(exercise), handIn, tools),
    );
  }

  /** The same for each exercise of a course. Undefined where no file is meant for it. */
  route(
    exercises: { id: string; exercise: Exercise }[],
    handIn: Received,
  ): Promise<(Submission | undefined)[]> {
    return this.work(undefined, async (tools) => {
      const listed = [];
      for (const { id, exercise } of exercises)
        listed.push({ id, exercise: await tools.preparations.listed(exercise) });
      return (await import("./kinds/divide.ts")).divide(listed, handIn, tools);
    });
  }

  /** What is wrong with the plan's own TypeScript, by the types of this reference. */
  checkPlanTypes(exercise: Exercise, reference: Sources): Promise<PlanFault[]> {
    return this.work(undefined, async (tools) =>
      (await import("./types/plan-types.ts")).planTypeFaults(
        await tools.preparations.listed(exercise),
        reference,
        tools,
      ),
    );
  }

  /** For each of these faults, the tests in `sources` that catch it. */
  testsThatCatch(
    exercise: Exercise,
    catches: Catches,
    sources: Sources,
    progress: (done: number, total: number) => void,
  ): Promise<(string[] | undefined)[]> {
    return this.work(undefined, async (tools) =>
      (await import("./suites/catches.ts")).testsThatCatch(exercise, catches, sources, tools, progress),
    );
  }

  /** The calls that every submission gets from this generator, with the reference's answers. */
  samples(exercise: Exercise, generator: Generator): Promise<Sample[]> {
    return this.work(undefined, ({ preparations }) => preparations.samples(exercise, generator));
  }

  /** The part of `workdir/` that is no secret. */
  visibleFiles(exercise: Exercise): Promise<VisibleFiles> {
    return this.work(undefined, async ({ preparations }) =>
      preparations.visibleFiles(await preparations.listed(exercise)),
    );
  }

  /** Rejects for a fault of the exercise or the machine, and when `signal` aborts, but never for the submission's. */
  async grade(
    exercise: Exercise,
    submission: Submission,
    { signal, ...options }: GradingOptions & { signal?: AbortSignal } = {},
  ): Promise<Grading> {
    const { gradeAllKinds } = await import("./kinds/kinds.ts");
    const attempt = (onInterruption?: () => void): Promise<Grading> =>
      this.work(signal, async (tools) => {
        const grading = await gradeAllKinds({
          exercise: await tools.preparations.listed(exercise),
          submission,
          tools: { ...tools, onInterruption },
          options,
        });
        if (this.options.spares) await this.keepSpares(exercise, this.options.spares);
        return grading;
      });
    return attempt(interrupt).catch((error: unknown) =>
      error instanceof Interruption ? attempt(refuseIfOutOfMemory()) : Promise.reject(error),
    );
  }

  /** The causes and clues for a report that was graded `withoutCauses`. */
  diagnose(
    exercise: Exercise,
    submission: Submission,
    report: Report,
    language: Language,
    signal?: AbortSignal,
  ): Promise<Advice> {
    return this.work(signal, async (tools) =>
      (await import("./grade-submission.ts")).diagnoseSubmission(
        await tools.preparations.listed(exercise),
        submission,
        report,
        tools,
        language,
      ),
    );
  }

  /** For a caller that does the same work over and over. Starts the processes that it took last time, and one more. */
  getReadyAgain(exercise: Exercise): Promise<void> {
    const taken = this.sandbox.takenCount - this.takenWhenLastReady;
    this.takenWhenLastReady += taken;
    return this.keepSpares(exercise, Math.min(taken + 1, MAX_SPARES));
  }

  /** Runs a submission on a call or an input that is not in the plan. */
  tryOut(exercise: Exercise, submission: Submission, trial: TryOut): Promise<TryOutResult> {
    return this.work(undefined, async (tools) =>
      (await import("./try-out.ts")).tryOut(
        await tools.preparations.listed(exercise),
        submission,
        trial,
        tools,
      ),
    );
  }

  /** What an editor shows while the student types. */
  assist(exercise: Exercise, request: AssistRequest): Promise<Assistance> {
    return this.work(undefined, async (tools) =>
      (await import("./assist.ts")).assist(await tools.preparations.listed(exercise), request, tools),
    );
  }

  /** What a browser needs to show the student's page. */
  preview(exercise: Exercise, request: PreviewRequest): Promise<Previewed> {
    return this.work(undefined, async (tools) =>
      (await import("./web/preview.ts")).preview(await tools.preparations.listed(exercise), request, tools),
    );
  }

  /** For a job that grading must not load, such as tracing. */
  lendTools<T>(job: (tools: Tools) => Promise<T>): Promise<T> {
    return this.work(undefined, job);
  }

  /** Ends every grading that is under way, and leaves no process or file. */
  async close(): Promise<void> {
    this.lifetime.abort(new Error("the grader is closed"));
    await Promise.all([this.sandbox.close(), this.scratch.close()]);
  }

  private async keepSpares({ plan }: Exercise, count: number): Promise<void> {
    this.sandbox.keepSpares(
      {
        ...(await this.confinement()),
        memoryLimit: plan.config.memoryLimit + (plan.config.page ? PAGE.ownMegabytes : 0),
      },
      count,
    );
  }

  private async toolsUnder(signal: AbortSignal): Promise<Tools> {
    const { sandbox, scratch, tsc } = this;
    const { PreparationCache } = await import("./preparations.ts");
    const preparations = (this.preparations ??= new PreparationCache(() =>
      this.toolsUnder(this.lifetime.signal),
    ));
    const confinement = this.confinement();
    confinement.catch(() => {});
    return {
      sandbox,
      scratch,
      tsc,
      preparations,
      confinement,
      signal,
      warn: this.options.warn ?? (() => {}),
    };
  }

  private async confinement(): Promise<Confinement> {
    const confinement = await this.sandbox.confinement();
    if (confinement.bubblewrap || !this.options.requireSandbox) return confinement;
    throw new InputError({ file: "--require-sandbox" }, whyNoBubblewrap(confinement));
  }

  /** Whatever `job` starts under its signal ends when the job does, however that comes about. */
  private async work<T>(
    callersSignal: AbortSignal | undefined,
    job: (tools: Tools) => Promise<T>,
  ): Promise<T> {
    const outer = [this.lifetime.signal, ...(callersSignal ? [callersSignal] : [])];
    for (const signal of outer) signal.throwIfAborted();
    const own = new AbortController();
    setMaxListeners(0, own.signal);
    let cancel!: (event: Event) => void;
    const cancelled = new Promise<never>(
      (_, reject) => (cancel = ({ target }) => reject((target as AbortSignal).reason)),
    );
    for (const signal of outer) signal.addEventListener("abort", cancel);
    try {
      return await Promise.race([this.toolsUnder(own.signal).then(job), cancelled]);
    } catch (error) {
      throw worded(error);
    } finally {
      for (const signal of outer) signal.removeEventListener("abort", cancel);
      own.abort(null);
    }
  }
}

export async function withGrader<T>(
  options: GraderOptions,
  work: (grader: Grader) => Promise<T>,
): Promise<T> {
  const grader = new Grader(options);
  try {
    return await work(grader);
  } finally {
    await grader.close();
  }
}

/** For the report of an internal error, which may be that no sandbox starts at all. */
export function levelAfterFault(grader: Grader): Promise<SandboxLevel> {
  return grader.level().catch(() => "node");
}

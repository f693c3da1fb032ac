import type { Value } from "../value/value.ts";
import type { Allowance, Observation } from "./observation.ts";
import type { Following, SandboxProcess } from "./process.ts";
import { LOAD, type Load, type Runnable, type Step } from "./protocol.ts";
import type { Sandbox } from "./sandbox.ts";
import type { WorkFile } from "./workdir.ts";

export interface ContextSetup {
  files: WorkFile[];
  hidden?: boolean;
  /** It runs a program or reads stdin, so it shares its process with no other context. */
  exclusive?: boolean;
  /** How many more processes to start now, for the contexts to come. */
  startAhead?: number;
}

/** Runs one program's contexts, one after another, in as few processes as keeps them apart. */
export class Runner {
  private current: { process: SandboxProcess; setup: ContextSetup; hasProgram: boolean } | undefined;
  private readonly stopping: Promise<void>[] = [];

  constructor(
    private readonly sandbox: Sandbox,
    private readonly program: Runnable,
    private readonly memoryLimit: number,
  ) {}

  get process(): SandboxProcess {
    return this.current!.process;
  }

  /** Leaves the last context behind, and prepares a clean process and directory for the next. */
  async enter(setup: ContextSetup): Promise<void> {
    const last = this.current;
    // A process may remember hidden inputs in ways that no reset finds.
    const mayShare =
      last && !last.setup.exclusive && !setup.exclusive && (!last.setup.hidden || setup.hidden);
    if (mayShare && (await last.process.reset())) last.setup = setup;
    else {
      this.retire();
      this.current = {
        process: await this.sandbox.take(this.memoryLimit, setup.startAhead),
        setup,
        hasProgram: false,
      };
    }
    if (!this.process.isAhead) this.process.workdir.renew(setup.files);
  }

  load(allowance: Allowance, following: Following, main?: Load["main"]): Promise<Observation> {
    const { modules, outline } = this.program;
    const program = this.current!.hasProgram ? undefined : { modules, outline };
    this.current!.hasProgram = true;
    return this.process.run(program || main ? { ...LOAD, program, main } : LOAD, allowance, following);
  }

  step(step: Step<Value>, allowance: Allowance, following: Following): Promise<Observation> {
    return this.process.run(step, allowance, following);
  }

  /** The requests that were foreseen will not come, so a process that has started on them is of no use. */
  changeCourse(): void {
    if (this.current?.process.isAhead) this.retire();
    else this.current?.process.forgetForeseen();
  }

  async close(): Promise<void> {
    this.retire();
    await Promise.all(this.stopping);
  }

  private retire(): void {
    if (this.current) this.stopping.push(this.current.process.stop());
    this.current = undefined;
  }
}

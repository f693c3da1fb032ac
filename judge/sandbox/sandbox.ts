import { now } from "../processes/clock.ts";
import { DEFAULT_MEMORY_LIMIT } from "../processes/memory.ts";
import type { Scratch } from "../processes/scratch.ts";
import { type Launch, type SandboxLevel, findBubblewrap } from "./command.ts";
import { checkNodeInternals } from "./node-internals.ts";
import { SandboxProcess } from "./process.ts";

/** How long the weaker level holds before bubblewrap is tried again. */
const RETRY_MILLISECONDS = 60_000;

/** How strongly one grading's processes are held. */
export interface Confinement extends Pick<Launch, "bubblewrap"> {
  /** What bubblewrap said, where it is installed and does not work. */
  failure?: string;
}

export function levelOf({ bubblewrap }: Confinement): SandboxLevel {
  return bubblewrap ? "bubblewrap" : "node";
}

/** For the `node` level: why it is that, and what to do about it. */
export function whyNoBubblewrap({ failure }: Confinement): string {
  const help = 'see "Getting bubblewrap" in the manual\'s page on the sandbox';
  if (failure)
    return `bubblewrap is installed but does not work (${failure}). On Ubuntu 24.04 and later, AppArmor blocks it until it has a profile, and so do most containers: ${help}`;
  if (process.env.JUDGE_SANDBOX === "node") return "JUDGE_SANDBOX=node turns bubblewrap off";
  if (process.platform !== "linux") return "bubblewrap runs only on Linux";
  return `bubblewrap is not installed. Install it, and on Ubuntu 24.04 and later give it an AppArmor profile: ${help}`;
}

/** Hands out fresh processes at the strongest level that works here. */
export class Sandbox {
  private decision: Promise<Confinement> | undefined;
  private retryAt = Infinity;
  private spares: SandboxProcess[] = [];
  private isClosed = false;
  /** How many processes it has handed out. */
  takenCount = 0;

  constructor(
    private readonly scratch: Scratch,
    private readonly warn: (text: string) => void,
  ) {}

  /** Once bubblewrap has worked, it is never given up: a start that fails after that is an error. */
  confinement(): Promise<Confinement> {
    if (!this.decision || now() > this.retryAt) {
      this.retryAt = Infinity;
      this.decision = this.decide();
      this.decision.catch(() => (this.decision = undefined));
    }
    return this.decision;
  }

  /** A process that has run nothing. `more` others start meanwhile, for the callers to come. */
  async take(launch: Launch, more = 0): Promise<SandboxProcess> {
    this.takenCount++;
    try {
      return await this.takeOnce(launch, more);
    } catch {
      return await this.takeOnce(launch, 0);
    }
  }

  /** Sees to it that at least `count` processes are waiting, or on their way. */
  keepSpares(launch: Launch, count: number): void {
    if (this.isClosed) throw new Error("the sandbox is closed");
    const fits = ({ launch: own, isFit }: SandboxProcess): boolean =>
      isFit && own.memoryLimit === launch.memoryLimit && own.bubblewrap === launch.bubblewrap;
    const fitting = this.spares.filter(fits);
    for (const spare of this.spares) if (!fitting.includes(spare)) void spare.stop();
    this.spares = fitting;
    while (this.spares.length < count) this.spares.push(new SandboxProcess(this.scratch, launch));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.spares.splice(0).map((spare) => spare.stop()));
  }

  private async takeOnce(launch: Launch, more: number): Promise<SandboxProcess> {
    this.keepSpares(launch, more + 1);
    const taken = this.spares.shift()!;
    try {
      await taken.ready;
      return taken;
    } catch (error) {
      await taken.stop();
      throw error;
    }
  }

  /** Only a real start shows whether a level works. Its process is then the first spare. */
  private async prove(confinement: Confinement): Promise<Confinement> {
    const first = await this.take({ ...confinement, memoryLimit: DEFAULT_MEMORY_LIMIT });
    if (this.isClosed) await first.stop();
    else this.spares.unshift(first);
    return confinement;
  }

  private async decide(): Promise<Confinement> {
    const bubblewrap = findBubblewrap();
    const proof = this.prove({ bubblewrap });
    // The first process starts meanwhile.
    proof.catch(() => {});
    checkNodeInternals();
    try {
      return await proof;
    } catch (error) {
      if (!bubblewrap || this.isClosed) throw error;
      // If this fails too, the trouble is the machine's and not bubblewrap's, and nothing is decided.
      const weaker = await this.prove({ failure: (error as Error).message });
      this.retryAt = now() + RETRY_MILLISECONDS;
      this.warn(`the weaker node level is used, since ${whyNoBubblewrap(weaker)}`);
      return weaker;
    }
  }
}

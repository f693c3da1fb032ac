import fs from "node:fs";
import path from "node:path";
import { Scratch } from "../files/scratch.ts";
import { type Launch, type SandboxLevel, findBubblewrap } from "./command.ts";
import { DEFAULT_MEMORY_LIMIT } from "./v8-flags.ts";
import { SandboxProcess } from "./process.ts";
import { noForkFilter } from "./seccomp.ts";

type Confinement = Omit<Launch, "memoryLimit">;

/** Hands out fresh processes at the strongest level that works here. */
export class Sandbox {
  readonly scratch: Scratch = new Scratch();
  private readonly confinement: Promise<Confinement>;
  private spares: SandboxProcess[] = [];
  private isClosed = false;

  /** Starts a first process at once: it shows whether bubblewrap works, and is ready by the time it is needed. */
  constructor() {
    const bubblewrap = findBubblewrap();
    const strongest = bubblewrap ? { bubblewrap, filterFile: this.writeFilter() } : {};
    const first = new SandboxProcess(this.scratch, { ...strongest, memoryLimit: DEFAULT_MEMORY_LIMIT });
    this.spares.push(first);
    this.confinement = first.ready.then(
      () => strongest,
      () => {
        this.spares = [];
        void first.stop();
        return {};
      },
    );
  }

  async level(): Promise<SandboxLevel> {
    return (await this.confinement).bubblewrap ? "bubblewrap" : "node";
  }

  /** A process that has run nothing. `more` others start meanwhile, for the callers to come. */
  async take(memoryLimit: number, more = 0): Promise<SandboxProcess> {
    const launch = { ...(await this.confinement), memoryLimit };
    if (this.isClosed) throw new Error("the sandbox is closed");
    const fitting = this.spares.filter((spare) => spare.launch.memoryLimit === memoryLimit);
    for (const spare of this.spares) if (!fitting.includes(spare)) void spare.stop();
    while (fitting.length <= more) fitting.push(new SandboxProcess(this.scratch, launch));
    const taken = fitting.shift()!;
    this.spares = fitting;
    await taken.ready.catch(async (error: unknown) => {
      await taken.stop();
      throw error;
    });
    return taken;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.spares.map((spare) => spare.stop()));
    await this.scratch.close();
  }

  private writeFilter(): string | undefined {
    const filter = noForkFilter();
    const file = path.join(this.scratch.root, "filter");
    if (filter) fs.writeFileSync(file, filter);
    return filter && file;
  }
}

export async function withSandbox<T>(work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  const sandbox = new Sandbox();
  try {
    return await work(sandbox);
  } finally {
    await sandbox.close();
  }
}

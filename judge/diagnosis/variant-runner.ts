import fs from "node:fs";
import * as z from "zod/mini";
import { madeModule } from "../compile/program.ts";
import { builtFile } from "../installation.ts";
import { literal } from "../python/parse.ts";
import { Budget } from "../sandbox/budget.ts";
import type { Observation } from "../sandbox/observation.ts";
import { Runtime, type SandboxContext } from "../sandbox/runtime.ts";
import type { CaseScript } from "../sandbox/script.ts";
import type { WorkFile } from "../sandbox/workdir.ts";
import { EMPTY_OUTLINE } from "../value/names.ts";
import { string } from "../value/value.ts";
import type { Batch, ContextRun, RunRequest, LabModule, Variant } from "./lab/protocol.ts";

/** Only a variant that gets stuck inside one of JavaScript's own functions comes near this. */
const CPU_SECONDS = 5;
const MAX_STEPS = 8_000_000;
const MAX_RESTARTS = 1;
const OUTPUT_BYTES = 8_000_000;

const text = z.optional(z.string());
const thrown = z.object({
  sort: z.enum(["error", "error-like", "value"]),
  name: z.string(),
  message: z.string(),
  ancestors: z.optional(z.array(z.string())),
});
const ending = z.union([
  z.object({
    kind: z.literal("returned"),
    value: z.optional(z.unknown()),
    hasChangedArguments: z.optional(z.literal(true)),
  }),
  z.object({ kind: z.enum(["threw", "uncaught"]), thrown }),
  z.object({ kind: z.literal("exited"), code: z.number() }),
  z.object({ kind: z.enum(["endless", "never-settles", "too-large"]) }),
]);
const runsSchema = z.array(
  z.object({
    cases: z.array(z.object({ ending, stdout: text, prompted: text, stderr: text })),
    steps: z.optional(z.number()),
    functions: z.optional(z.array(z.number())),
    events: z.optional(z.array(z.array(z.array(z.unknown())))),
  }),
);

/** The student's code can write these lines too. One that makes no sense stands for a variant that did not run. */
function readRuns(line: string): ContextRun[] {
  try {
    return (runsSchema.safeParse(JSON.parse(line)).data ?? []) as ContextRun[];
  } catch {
    return [];
  }
}

/** A sandboxed process that runs versions of one program. */
export class VariantRunner {
  private readonly runtime: Runtime;
  private readonly budget: Budget;
  /** Variants that did the same share one list of runs, so a verdict on it can be kept. */
  private readonly known = new Map<string, ContextRun[]>();
  private isLoaded = false;
  private restarts = 0;

  constructor(
    sandboxContext: SandboxContext,
    private readonly modules: LabModule[],
    private readonly setting: { workdir: WorkFile[]; memoryLimit: number; deadline?: number },
  ) {
    const driver = madeModule("lab", "student", fs.readFileSync(builtFile("lab.cjs"), "utf8"), []);
    const reach = { words: [], leadsAnywhere: true, redefines: false, takesWholeModules: false };
    this.runtime = new Runtime(
      sandboxContext,
      { modules: [driver], outline: EMPTY_OUTLINE, reach },
      setting.memoryLimit,
    );
    this.budget = new Budget(Infinity, setting.deadline);
  }

  /** For each variant, a run of each request. The list is empty for one that could not run, or that the steps did not reach. */
  async run(variants: Variant[][], requests: RunRequest[], isDetailed = false): Promise<ContextRun[][]> {
    const results: ContextRun[][] = [];
    while (results.length < variants.length && requests.length > 0 && this.restarts <= MAX_RESTARTS) {
      const modules = this.isLoaded ? undefined : this.modules;
      const { outcome, stdout } = await this.ask({
        modules,
        requests,
        variants: variants.slice(results.length),
        steps: MAX_STEPS,
        isDetailed,
      });
      for (const line of stdout.split("\n").slice(0, -1)) {
        if (!this.known.has(line)) this.known.set(line, readRuns(line));
        results.push(this.known.get(line)!);
      }
      this.isLoaded = outcome.kind === "returned";
      if (this.isLoaded) break;
      this.restarts++;
      results.push([]);
    }
    return variants.map((_, index) => (results[index]?.length === requests.length ? results[index] : []));
  }

  close(): void {
    this.runtime.close();
  }

  private async ask(batch: Batch): Promise<Observation> {
    const callee = { kind: "name", name: "runBatch", ofSubmission: true } as const;
    const call = {
      kind: "call" as const,
      callee,
      positional: [literal(string(JSON.stringify(batch)))],
      named: [],
    };
    const script: CaseScript = {
      action: { kind: "step", action: { statement: { value: call } }, describeResult: false },
      cpuSeconds: CPU_SECONDS,
      expectedBytes: OUTPUT_BYTES,
    };
    if (this.isLoaded) return this.runtime.extend(script, this.budget);
    this.runtime.retire();
    const [run] = this.runtime.run([{ files: this.setting.workdir, cases: [script] }], this.budget);
    return (await run!.next()).value!;
  }
}

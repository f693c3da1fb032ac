// From the search's requests to contexts for the sandbox, and back.
import type { Program } from "../compile/program.ts";
import type { ContextScript } from "../sandbox/script.ts";
import type { EditableFile } from "./editable-file.ts";
import { Reaches } from "./reach.ts";
import type { Recorded } from "./read-runs.ts";
import type { RunRequest, Variant } from "./runs.ts";
import { steadyWorld } from "./steady-world.ts";

/** Only a variant that gets stuck inside one of JavaScript's own functions comes near this. */
const CPU_SECONDS = 3;

/** One context of one variant. It answers one request, or all that are tests of one suite. */
export interface VariantJob {
  variant: number;
  script: ContextScript;
  requests: RunRequest[];
}

export class VariantJobs {
  private readonly reaches: Reaches;

  constructor(
    private readonly program: Program,
    private readonly codes: EditableFile[],
  ) {
    this.reaches = new Reaches(program);
  }

  async of(variant: number, changes: Variant[], groups: RunRequest[][]): Promise<VariantJob[]> {
    const code = this.codes.map((file): [string, string] => [
      file.name,
      file.runnable(changes.flatMap(({ module, splices }) => (module === file.name ? splices : []))),
    ]);
    const jobs: VariantJob[] = [];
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
          cases: script.cases.map((one) => ({ ...one, cpuSeconds: CPU_SECONDS })),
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
}

/** Nothing for a variant that is no sound code. What a suite's load did counts for each of its tests. */
export function answersIn({ script, requests }: VariantJob, cases: Recorded[]): [RunRequest, Recorded[]][] {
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

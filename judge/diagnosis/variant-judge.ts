// Holds what a variant did against what the visible cases expect.
import type { CaseObservation, Outcome } from "../sandbox/observation.ts";
import { NONE } from "../value/value.ts";
import { fromWire } from "../value/wire.ts";
import type { DiagnosisInput, SearchScript, VisibleCase, VisibleContext } from "./input.ts";
import type { CaseRun, ContextRun, Ending } from "./runs.ts";

export function searchScriptOf({ cases, scriptFor }: VisibleContext): SearchScript {
  return scriptFor(cases);
}

function outcomeOf(ending: Ending): Outcome | undefined {
  if (ending.kind !== "returned") return "thrown" in ending || "code" in ending ? ending : undefined;
  const value = ending.value === undefined ? undefined : fromWire(ending.value);
  if (ending.value !== undefined && !value) return undefined;
  return {
    kind: "returned",
    value,
    exitCode: ending.exitCode,
    changed: ending.hasChangedArguments && { position: 0, before: NONE, after: NONE },
  };
}

/** Tells whether what a case did would pass. It keeps its verdicts, since many variants do the same. */
export class VariantJudge {
  private readonly verdicts = new Map<VisibleCase, Map<string, boolean>>();

  constructor(private readonly passes: DiagnosisInput["passes"]) {}

  /** The cases that pass in these runs, one for each context. */
  async passedIn(contexts: VisibleContext[], runs: ContextRun[]): Promise<Set<VisibleCase>> {
    const passed = new Set<VisibleCase>();
    for (const [at, context] of contexts.entries())
      for (const [index, own] of context.cases.entries()) {
        const run = runs[at]?.cases[index];
        if (run && (await this.accepts(own, context, run))) passed.add(own);
      }
    return passed;
  }

  /** Output may be read as printed, with every prompt or with none. */
  async accepts(own: VisibleCase, { context }: VisibleContext, run: CaseRun): Promise<boolean> {
    if (!this.verdicts.has(own)) this.verdicts.set(own, new Map());
    const known = this.verdicts.get(own)!;
    const key = JSON.stringify(run);
    if (known.has(key)) return known.get(key)!;
    const outcome = outcomeOf(run.ending);
    const passesWith = (stdout: string): Promise<boolean> => {
      const idle = {
        seconds: 0,
        peakMegabytes: 0,
        whileLoading: false,
        loadOutput: "",
        lateOutput: "",
        files: new Map(run.files),
        filesLeft: [],
      };
      const observation: CaseObservation = { ...idle, outcome: outcome!, stdout, stderr: run.stderr ?? "" };
      return this.passes(own.testCase, context, observation);
    };
    let verdict = false;
    for (const stdout of outcome ? [run.stdout ?? "", run.prompted, run.printed] : [])
      verdict ||= stdout !== undefined && (await passesWith(stdout));
    known.set(key, verdict);
    return verdict;
  }
}

// Holds what the lab reports against what the visible cases expect.
import type { Action } from "../plan/plan.ts";
import type { CaseObservation, Outcome } from "../sandbox/observation.ts";
import { partsOf } from "../value/expression.ts";
import { NONE } from "../value/value.ts";
import { fromWire } from "../value/wire.ts";
import type { DiagnosisInput, VisibleCase, VisibleContext } from "./input.ts";
import type { CaseRun, ContextRun, Ending, LabContext } from "./lab/protocol.ts";

function builtInsIn(action: Action): string[] {
  if (action.kind !== "python") return ("names" in action && action.names?.builtIn) || [];
  return partsOf(action.statement.value).flatMap((part) =>
    part.kind === "name" && part.isBuiltIn ? part.name : [],
  );
}

export function labContextOf({ context, setup, cases }: VisibleContext): LabContext {
  return {
    setup,
    builtIns: cases.flatMap(({ testCase }) => builtInsIn(testCase.action)),
    now: context.world?.now,
    cases: cases.map(({ code, testCase: { action, stdin, isStatement, config } }) => ({
      code,
      arguments: action.kind === "program" ? action.arguments : undefined,
      stdin,
      givesValue: !isStatement,
      watchesArguments: config.keepArguments,
    })),
  };
}

function outcomeOf(ending: Ending): Outcome | undefined {
  if (ending.kind !== "returned") return "thrown" in ending || "code" in ending ? ending : undefined;
  const value = ending.value === undefined ? undefined : fromWire(ending.value);
  if (ending.value !== undefined && !value) return undefined;
  return {
    kind: "returned",
    value,
    changed: ending.hasChangedArguments && { position: 0, before: NONE, after: NONE },
  };
}

/** Tells whether what a case did in the lab would pass. It keeps its verdicts, since many variants do the same. */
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

  /** Output may be read with every prompt or with none. */
  async accepts(own: VisibleCase, { context }: VisibleContext, run: CaseRun): Promise<boolean> {
    if (!this.verdicts.has(own)) this.verdicts.set(own, new Map());
    const known = this.verdicts.get(own)!;
    const key = JSON.stringify(run);
    if (known.has(key)) return known.get(key)!;
    const outcome = outcomeOf(run.ending);
    const passesWith = (stdout = ""): Promise<boolean> => {
      const idle = {
        seconds: 0,
        peakMegabytes: 0,
        whileLoading: false,
        loadOutput: "",
        lateOutput: "",
        files: new Map(),
        filesLeft: [],
      };
      const observation: CaseObservation = { ...idle, outcome: outcome!, stdout, stderr: run.stderr ?? "" };
      return this.passes(own.testCase, context, observation);
    };
    const verdict =
      outcome !== undefined &&
      ((await passesWith(run.stdout)) || (run.prompted !== undefined && (await passesWith(run.prompted))));
    known.set(key, verdict);
    return verdict;
  }
}

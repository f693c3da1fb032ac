// What the search may spend. It is counted and never timed, so that a busy machine finds the same causes.
import type { Program } from "../compile/program.ts";
import type { CaseScript, ContextScript } from "../sandbox/script.ts";
import { type Recorded, overflows, stepsIn } from "./read-runs.ts";

/** The unit is one call of a small function, with the load before it. */
const TOTAL = 24_000;
const COST = {
  case: { node: 1, page: 10 },
  /** Opening a window. */
  context: { node: 0, page: 110 },
  /** Loading a framework. */
  suite: 50,
  response: 5,
  process: { node: 200, page: 1000 },
  /** A run that only the sandbox's limits could stop. */
  killed: 5000,
};
/** How many of each make a unit. A package is compiled once, and the student's code for each variant. */
const PER_UNIT = {
  steps: 2000,
  ownCharacters: 3000,
  givenCharacters: 20_000,
  printedLines: 20,
  inputCharacters: 3000,
  resultCharacters: 500,
};

/** Where exactly a limit or the end of the stack is reached differs from run to run, so those have a fixed price. */
function workOf(own: Recorded, allowedSteps: number): number {
  const { ending, stdout = "" } = own.run;
  if (ending.kind === "killed") return COST.killed;
  if (overflows(ending)) return allowedSteps / PER_UNIT.steps;
  return (
    JSON.stringify(ending).length / PER_UNIT.resultCharacters +
    stepsIn(own) / PER_UNIT.steps +
    stdout.split("\n").length / PER_UNIT.printedLines +
    (own.observation.outcome.seen?.response === undefined ? 0 : COST.response)
  );
}

export class Effort {
  spent = 0;
  private readonly environment: Program["environment"]["name"];
  private readonly ofLoad: number;
  private readonly sizes = new WeakMap<CaseScript["action"], number>();

  constructor({ environment, modules }: Program) {
    this.environment = environment.name;
    this.ofLoad = modules.reduce(
      (sum, { owner, code }) =>
        sum + code.length / (owner === "student" ? PER_UNIT.ownCharacters : PER_UNIT.givenCharacters),
      COST.context[environment.name],
    );
  }

  /** Half of what is left, so that trying edits always leaves enough to confirm some. */
  get allowance(): number {
    return (TOTAL - this.spent) / 2;
  }

  chargeRun(script: ContextScript, cases: Recorded[]): void {
    const { steps, isSuite } = script.instrumented!;
    for (const own of isSuite ? [] : script.cases) this.spent += this.sizeOf(own) / PER_UNIT.inputCharacters;
    this.spent += this.ofLoad + (isSuite ? COST.suite : 0);
    for (const own of cases) this.spent += COST.case[this.environment] + workOf(own, steps);
  }

  chargeProcesses(count: number): void {
    this.spent += count * COST.process[this.environment];
  }

  /** A case is sent again for each variant, with all of its arguments. */
  private sizeOf({ action, stdin = "" }: CaseScript): number {
    if (!this.sizes.has(action))
      this.sizes.set(
        action,
        JSON.stringify(action, (_, part) => (typeof part === "bigint" ? 0 : part)).length,
      );
    return this.sizes.get(action)! + stdin.length;
  }
}

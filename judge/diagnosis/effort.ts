// What the search may spend. It is counted and never timed, so that a busy machine finds the same causes.
import type { Program } from "../compile/program.ts";
import type { ContextScript } from "../sandbox/script.ts";
import { type Recorded, isKilled, stepsIn } from "./read-runs.ts";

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
const PER_UNIT = { steps: 2000, ownCharacters: 3000, givenCharacters: 20_000, printedLines: 20 };

export class Effort {
  spent = 0;
  private readonly environment: Program["environment"]["name"];
  private readonly ofLoad: number;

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

  chargeRun(script: ContextScript, cases: Recorded[], isSuite: boolean): void {
    const wasKilled = cases.some(isKilled);
    this.spent += this.ofLoad + (isSuite ? COST.suite : 0) + (wasKilled ? COST.killed : 0);
    for (const own of cases) {
      const { outcome, stdout } = own.observation;
      // Where exactly the stack runs out differs from run to run.
      const overflows = "thrown" in outcome && outcome.thrown.message.startsWith("Maximum call stack");
      const { steps } = script.instrumented!;
      this.spent +=
        COST.case[this.environment] +
        (outcome.seen?.response === undefined ? 0 : COST.response) +
        (overflows ? steps : Math.min(steps, stepsIn(own))) / PER_UNIT.steps +
        (overflows || wasKilled ? 0 : stdout.split("\n").length / PER_UNIT.printedLines);
    }
  }

  chargeProcesses(count: number): void {
    this.spent += count * COST.process[this.environment];
  }
}

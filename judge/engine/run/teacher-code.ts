import { InputError } from "../../files/input-error.ts";
import { DEFAULT_MEMORY_LIMIT } from "../../processes/memory.ts";
import { literal } from "../../python/parse.ts";
import { Budget } from "../../sandbox/budget.ts";
import { type Outcome, survives } from "../../sandbox/observation.ts";
import type { Runnable } from "../../sandbox/protocol.ts";
import { Runtime, type SandboxContext } from "../../sandbox/runtime.ts";
import type { CaseScript } from "../../sandbox/script.ts";
import type { Statement } from "../../value/expression.ts";
import type { Value } from "../../value/value.ts";
import { thrownText } from "../../verdicts/channels.ts";
import type { Exercise } from "../exercise/exercise.ts";

const LEAST_SECONDS = 5;

export function teachersMemoryLimit({ plan }: Exercise): number {
  return Math.max(plan.config.memoryLimit, DEFAULT_MEMORY_LIMIT);
}

export function callOf(name: string, values: Value[]): Statement {
  return {
    value: {
      kind: "call",
      callee: { kind: "name", name, ofSubmission: true },
      positional: values.map(literal),
      named: [],
    },
  };
}

/** Why a teacher's code gave no value. */
export function explainOutcome(outcome: Outcome): string {
  switch (outcome.kind) {
    case "threw":
    case "uncaught":
      return `it throws ${thrownText(outcome.thrown)}`;
    case "missing":
      return `it has no function ${outcome.absent.name}`;
    case "unparsable":
      return outcome.message;
    case "limit":
      return `it passes the ${outcome.limit} limit`;
    default:
      return "it ends its process";
  }
}

/** A teacher's file in a sandboxed process of its own, so that it cannot hang the judge or meet a submission. */
export class TeacherCode {
  private readonly runtime: Runtime;
  private readonly budget = new Budget(Infinity);
  private isLoaded = false;

  constructor(
    private readonly exercise: Exercise,
    sandboxContext: SandboxContext,
    program: Runnable,
    private readonly file: string,
    private readonly cpuSeconds = 0,
  ) {
    this.runtime = new Runtime(sandboxContext, program, teachersMemoryLimit(exercise));
  }

  /** What it has computed and slept so far. */
  get seconds(): number {
    return this.budget.spent;
  }

  /** Runs each statement against the file newly loaded. */
  async *runApart(statements: Statement[]): AsyncGenerator<Outcome, void> {
    const contexts = statements.map((statement) => ({
      files: this.exercise.workdir,
      cases: [this.scriptOf(statement)],
    }));
    for (const run of this.runtime.run(contexts, this.budget)) {
      for await (const { outcome, whileLoading } of run) {
        if (whileLoading)
          throw new InputError(
            { file: this.file, line: 1, column: 1 },
            `this file does not load: ${explainOutcome(outcome)}`,
          );
        this.isLoaded = survives(outcome);
        yield outcome;
      }
    }
  }

  /** Runs a statement against the file as the last one left it. */
  async run(statement: Statement): Promise<Outcome> {
    if (!this.isLoaded) return (await this.runApart([statement]).next()).value!;
    const observation = await this.runtime.extend(this.scriptOf(statement), this.budget);
    this.budget.charge(observation);
    const { outcome } = observation;
    this.isLoaded = survives(outcome);
    return outcome;
  }

  /** Saves the other file the start of a process. This one is loaded anew if it is needed again. */
  handOver(successor: TeacherCode): void {
    this.runtime.handOver(successor.runtime);
    this.isLoaded = successor.isLoaded = false;
  }

  close(): void {
    this.runtime.close();
  }

  private scriptOf(statement: Statement): CaseScript {
    return {
      action: { kind: "step", action: { statement }, describeResult: true },
      cpuSeconds: Math.max(this.cpuSeconds, LEAST_SECONDS),
    };
  }
}

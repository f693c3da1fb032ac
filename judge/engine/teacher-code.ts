import path from "node:path";
import { InputError, type Place } from "../files/input-error.ts";
import { MEGABYTE } from "../files/text.ts";
import { thrownText } from "../grading/channels.ts";
import { MESSAGES } from "../messages/catalogue.ts";
import { literal } from "../python/parse.ts";
import { DEFAULT_MEMORY_LIMIT } from "../sandbox/v8-flags.ts";
import { type Allowance, type Outcome, survives } from "../sandbox/observation.ts";
import type { Runnable } from "../sandbox/protocol.ts";
import { Runner } from "../sandbox/runner.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { compileSources } from "../submission/compile.ts";
import type { Program, Rejection } from "../submission/program.ts";
import { readTrusted } from "../submission/trusted.ts";
import type { Statement } from "../value/expression.ts";
import type { Value } from "../value/value.ts";
import type { Exercise } from "./exercise.ts";

const LEAST_SECONDS = 5;

export function rejectionText(rejection: Rejection, words = MESSAGES.en): string {
  return words.rejection[rejection.code]("detail" in rejection ? rejection.detail.slice(0, 500) : "");
}

/** Compiles a check, a generator or a reference. One that does not compile is the exercise's fault. */
export function compileTrusted(file: string, packages: string[] = []): Program {
  const { program, rejections } = compileSources(readTrusted(file, packages));
  if (program) return program;
  const [first] = rejections as [Rejection];
  throw new InputError({ ...first, file: path.join(path.dirname(file), first.file) }, rejectionText(first));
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
  private readonly runner: Runner;
  private isLoaded = false;

  constructor(
    private readonly exercise: Exercise,
    sandbox: Sandbox,
    program: Runnable,
    private readonly place: Place,
    private readonly cpuSeconds = 0,
  ) {
    this.runner = new Runner(
      sandbox,
      program,
      Math.max(exercise.plan.config.memoryLimit, DEFAULT_MEMORY_LIMIT),
    );
  }

  /** Loads the file anew. */
  async load(startAhead = 0): Promise<void> {
    await this.runner.enter({ files: this.exercise.workdir, startAhead });
    const { outcome } = await this.runner.load(this.allowance(), []);
    if (outcome.kind !== "returned")
      throw new InputError(this.place, `this file does not load: ${explainOutcome(outcome)}`);
    this.isLoaded = true;
  }

  async run(statement: Statement): Promise<Outcome> {
    if (!this.isLoaded) await this.load();
    const { outcome } = await this.runner.step(
      { kind: "step", action: { statement }, describeResult: true },
      this.allowance(),
      [],
    );
    this.isLoaded = survives(outcome);
    return outcome;
  }

  close(): Promise<void> {
    return this.runner.close();
  }

  private allowance(): Allowance {
    return {
      cpuSeconds: Math.max(this.cpuSeconds, LEAST_SECONDS),
      totalSeconds: Infinity,
      outputBytes: MEGABYTE,
    };
  }
}

import { type CustomVerdict, type Facts, returnedValue } from "../grading/channels.ts";
import { type Verdict, gradeCase } from "../grading/grade-case.ts";
import type { Messages } from "../messages/catalogue.ts";
import type { Case, Context, CustomCheck } from "../plan/plan.ts";
import { type Allowance, type Observation, survives } from "../sandbox/observation.ts";
import type { Step } from "../sandbox/protocol.ts";
import { Runner } from "../sandbox/runner.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Program } from "../submission/program.ts";
import { type Value, string } from "../value/value.ts";
import type { Budget } from "./budget.ts";
import type { CustomChecks } from "./custom-checks.ts";
import type { Exercise } from "./exercise.ts";
import { foresee } from "./foresight.ts";
import { RunNotes } from "./notes.ts";

export interface CaseResult {
  verdict: Verdict;
  observation: Observation;
}

export interface Setting {
  exercise: Exercise;
  sandbox: Sandbox;
  checks: CustomChecks;
  words: Messages;
  /** Replaces a case's own time limit. */
  timeLimitOf?: (testCase: Case) => number;
}

/** What comes after a context, so that it can be got ready. */
export interface Outlook {
  /** The contexts that run next, unless the run ends first. */
  later?: Iterable<Context>;
  startAhead?: number;
}

export function needsOwnProcess({ cases }: Context): boolean {
  return cases.some(({ action, stdin }) => action.kind === "program" || stdin !== undefined);
}

/** Runs and grades one submission's contexts. */
export class ContextRunner {
  readonly notes: RunNotes;
  private readonly runner: Runner;
  private readonly steps = new WeakMap<Case, Step<Value>>();

  constructor(
    readonly setting: Setting,
    readonly program: Program,
  ) {
    this.runner = new Runner(setting.sandbox, program, setting.exercise.plan.config.memoryLimit);
    this.notes = new RunNotes(program);
  }

  /** Yields a result for each case in turn, and stops early where the rest of the context cannot run. */
  async *run(
    context: Context,
    budget: Budget,
    { later = [], startAhead }: Outlook = {},
  ): AsyncGenerator<CaseResult> {
    const { cases, hidden } = context;
    // The module may read any of them as it loads. Of two with one name, the earlier comes first.
    const inputFiles = cases.toReversed().flatMap((testCase) => testCase.inputFiles);
    const files = [...this.setting.exercise.workdir, ...inputFiles];
    await this.runner.enter({ files, hidden, exclusive: needsOwnProcess(context), startAhead });

    for (const [index, testCase] of cases.entries()) {
      const { process } = this.runner;
      const isLastInContext = index === cases.length - 1;
      if (testCase.stdin) process.streams.feed(testCase.stdin);
      if (index > 0) for (const file of testCase.inputFiles) process.workdir.put(file);

      const { observation, whileLoading } = await this.observe(context, index, budget, later);
      const verdict = gradeCase(
        testCase,
        await this.gather(testCase, observation, { whileLoading, isLastInContext }),
        this.setting.words,
      );
      yield { verdict: { ...verdict, output: this.notes.tidy(verdict.output) }, observation };

      const failedToAssign =
        verdict.status !== "correct" && observation.outcome.kind !== "returned" && this.assigns(testCase);
      const programThrew =
        testCase.action.kind === "program" &&
        observation.outcome.kind === "threw" &&
        verdict.status !== "correct";
      if (whileLoading || failedToAssign || programThrew || budget.isUsedUp || !survives(observation.outcome))
        return;
    }
  }

  /** The contexts that were announced will not run. */
  changeCourse(): void {
    this.runner.changeCourse();
  }

  close(): Promise<void> {
    return this.runner.close();
  }

  private assigns(testCase: Case): boolean {
    const { action } = testCase;
    const snippet = this.setting.exercise.snippets.get(testCase)?.[this.program.language];
    return action.kind === "python"
      ? action.statement.target !== undefined
      : (snippet?.declares.length ?? 0) > 0;
  }

  /** The same object every time, so that a request is recognised as one that was foreseen. */
  private readonly stepOf = (testCase: Case): Step<Value> => {
    const { exercise } = this.setting;
    const { action, expected, config, isStatement } = testCase;
    const step = this.steps.get(testCase) ?? {
      kind: "step",
      action:
        action.kind === "python"
          ? { statement: action.statement }
          : {
              ...exercise.snippets.get(testCase)![this.program.language],
              namespace: exercise.plan.namespace,
            },
      describeResult: !isStatement,
      watchArguments: config.keepArguments,
      awaitTimers: Boolean(expected.stdout ?? expected.stderr ?? expected.files[0]),
    };
    this.steps.set(testCase, step);
    return step;
  };

  private async observe(
    context: Context,
    index: number,
    budget: Budget,
    later: Iterable<Context>,
  ): Promise<{ observation: Observation; whileLoading: boolean }> {
    const testCase = context.cases[index]!;
    const { action, expected, config } = testCase;
    const expectedBytes =
      Buffer.byteLength(expected.stdout?.text ?? "") + Buffer.byteLength(expected.stderr?.text ?? "");
    const allowance = (): Allowance =>
      budget.allow(this.setting.timeLimitOf?.(testCase) ?? config.timeLimit, expectedBytes);

    if (action.kind === "program") {
      const main = { arguments: action.arguments, stay: context.cases.length > 1 };
      return {
        observation: budget.charge(await this.runner.load(allowance(), [], main)),
        whileLoading: false,
      };
    }
    if (index === 0) {
      const loaded = budget.charge(
        await this.runner.load(allowance(), foresee(context, 0, later, this.stepOf)),
      );
      this.notes.noteLoad(loaded, context.hidden);
      if (loaded.outcome.kind !== "returned")
        return { observation: { ...loaded, stdout: "", stderr: "" }, whileLoading: true };
    }
    const following = foresee(context, index + 1, later, this.stepOf);
    const observation = budget.charge(await this.runner.step(this.stepOf(testCase), allowance(), following));
    return { observation, whileLoading: false };
  }

  private async gather(
    { expected, config }: Case,
    observation: Observation,
    where: Pick<Facts, "whileLoading" | "isLastInContext">,
  ): Promise<Facts> {
    const { exercise, checks, words } = this.setting;
    const { language } = this.program;
    const files = new Map(expected.files.map(({ path }) => [path, this.runner.process.workdir.read(path)]));
    const customVerdicts = new Map<object, CustomVerdict>();
    const ask = async (
      channel: { check?: CustomCheck },
      wanted: Value,
      actual: Value | undefined,
    ): Promise<void> => {
      if (!channel.check || !actual || observation.outcome.kind === "limit") return;
      const values = { expected: wanted, actual, language, dictionaries: config.dictionaries };
      customVerdicts.set(channel, await checks.judge(channel.check, values, words));
    };
    if (expected.return) await ask(expected.return, expected.return.value, returnedValue(observation));
    const texts = [
      [expected.stdout, observation.stdout],
      [expected.stderr, observation.stderr],
      ...expected.files.map((file) => [file, files.get(file.path)] as const),
    ] as const;
    for (const [channel, text] of texts)
      if (channel && text !== undefined) await ask(channel, string(channel.text), string(text));
    return { ...observation, ...where, language, files, customVerdicts, planNames: exercise.names };
  }
}

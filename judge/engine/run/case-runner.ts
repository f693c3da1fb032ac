import { locate } from "../../compile/locate.ts";
import type { Program } from "../../compile/program.ts";
import type { Snippet } from "../../compile/snippet.ts";
import type { Messages } from "../../messages/catalogue.ts";
import type { Case, Context, CustomCheck } from "../../plan/plan.ts";
import type { Budget } from "../../sandbox/budget.ts";
import type { CaseObservation } from "../../sandbox/observation.ts";
import { type ContextObservations, Runtime } from "../../sandbox/runtime.ts";
import { FULL_LENGTH } from "../../value/show.ts";
import { type Value, string } from "../../value/value.ts";
import { type CustomVerdict, SHOWN_TEXT, printedText, returnedValue } from "../../verdicts/channels.ts";
import { gradeCase } from "../../verdicts/grade-case.ts";
import type { CustomChecks } from "../checks/custom-checks.ts";
import type { Exercise } from "../exercise/exercise.ts";
import type { VisibleFiles } from "../hidden-files/visible-files.ts";
import type { Tools } from "../tools.ts";
import { inEachReading, passesInAnyReading } from "./readings.ts";
import { type CaseResult, withoutValues } from "./results.ts";
import { assigns, scriptOf } from "./scripts.ts";
import { tidyTraces } from "./stack-traces.ts";

export interface RunContext {
  exercise: Exercise;
  program: Program;
  /** For hidden cases, where they have modules that others lack. */
  hiddenProgram?: Program;
  visibleFiles: VisibleFiles;
  emitted: Map<Snippet, string>;
  checks: CustomChecks;
  words: Messages;
  tools: Tools;
}

/** Runs one submission's contexts, and holds each case against what it expects. */
export class CaseRunner {
  private readonly runtime: Runtime;

  constructor(
    readonly runContext: RunContext,
    private readonly observe?: (observation: CaseObservation) => void,
  ) {
    this.runtime = new Runtime(
      runContext.tools,
      runContext.program,
      runContext.exercise.plan.config.memoryLimit,
    );
  }

  /** For each context in turn, the results of its cases. The caller may stop at any point. */
  *run(
    contexts: Context[],
    budget: Budget,
    loadBudget?: Budget,
  ): Generator<AsyncGenerator<CaseResult, void>, void> {
    const scripts = contexts.map((context) => scriptOf(context, this.runContext));
    let index = 0;
    for (const run of this.runtime.run(scripts, budget, loadBudget))
      yield this.graded(contexts[index++]!, run);
  }

  close(): void {
    this.runtime.close();
  }

  private async *graded(context: Context, run: ContextObservations): AsyncGenerator<CaseResult, void> {
    let index = 0;
    for await (const observation of run) {
      this.observe?.(observation);
      const testCase = context.cases[index++]!;
      const result = await inEachReading(observation, (read) => this.resultOf(testCase, context, read));
      const hasFailed = !passesInAnyReading(result);
      if (hasFailed && observation.diskFault) throw observation.diskFault;
      yield result;

      const isNeededLater = testCase.action.kind === "program" || assigns(testCase, this.runContext);
      if (isNeededLater && hasFailed && observation.outcome.kind !== "returned") return;
    }
  }

  async resultOf(
    testCase: Case,
    { cases, hidden }: Context,
    observation: CaseObservation,
  ): Promise<CaseResult> {
    const { exercise, program, words } = this.runContext;
    const { outcome, loadOutput, lateOutput, seconds, peakMegabytes } = observation;
    const facts = {
      ...observation,
      language: program.language,
      outline: program.outline,
      customVerdicts: await this.askChecks(testCase, observation),
      isLastInContext: testCase === cases.at(-1),
      planNames: exercise.names,
    };
    const graded = gradeCase(testCase, facts, words);
    const output = lateOutput ? printedText(graded.output + lateOutput, FULL_LENGTH) : graded.output;
    const verdict = { ...graded, output: tidyTraces(output, program) };
    const thrownAt =
      verdict.status === "runtime error" && "thrown" in outcome ? outcome.thrown.place : undefined;
    return {
      testCase,
      hidden,
      verdict,
      outcome: withoutValues(outcome),
      place: thrownAt && locate(program, thrownAt),
      loadOutput: printedText(loadOutput, SHOWN_TEXT),
      seconds,
      peakMegabytes,
    };
  }

  private async askChecks(
    { expected, config }: Case,
    observation: CaseObservation,
  ): Promise<Map<object, CustomVerdict>> {
    const { program, checks, words } = this.runContext;
    const verdicts = new Map<object, CustomVerdict>();
    const ask = async (
      channel: { check?: CustomCheck },
      wanted: Value,
      actual: Value | undefined,
    ): Promise<void> => {
      if (!channel.check || !actual || observation.outcome.kind === "limit") return;
      const values = {
        expected: wanted,
        actual,
        language: program.language,
        dictionaries: config.dictionaries,
        filesLeft: observation.filesLeft,
        source: program.modules[0]!.text,
      };
      verdicts.set(channel, await checks.judge(channel.check, values, words));
    };
    const returned = returnedValue(observation);
    if (expected.return?.check) await ask(expected.return, expected.return.value, returned);
    if (expected.return?.inlineCheck && returned)
      verdicts.set(
        expected.return,
        await checks.judgeInline(expected.return.inlineCheck.source, returned, words),
      );
    const texts = [
      [expected.stdout, observation.stdout],
      [expected.stderr, observation.stderr],
      ...expected.files.map((file) => [file, observation.files.get(file.path)] as const),
    ] as const;
    for (const [channel, text] of texts)
      if (channel && text !== undefined) await ask(channel, string(channel.text), string(text));
    return verdicts;
  }
}

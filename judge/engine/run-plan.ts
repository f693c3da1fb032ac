import type { Messages } from "../messages/catalogue.ts";
import type { Case, Context, Generator, Plan, Tab } from "../plan/plan.ts";
import type { ContextReport, ShownCase, TabReport } from "../report/schema.ts";
import { isLimit } from "../report/status.ts";
import type { Program } from "../submission/program.ts";
import { camelCase } from "../value/names.ts";
import { excerpt } from "../value/show.ts";
import type { Budget } from "./budget.ts";
import { type CaseText, caseTexts, notRun } from "./case-text.ts";
import { type CaseResult, type ContextRunner, needsOwnProcess } from "./context-runner.ts";
import { after } from "./foresight.ts";
import { contextFor, findCounterexample, shrink } from "./generated.ts";
import { samplesOf } from "./samples.ts";

const LIMITS_PER_TAB = 3;
const MAX_START_AHEAD = 2;

export interface RunOptions {
  /** For when only "does it pass?" matters. */
  stopAtFirstFailure?: boolean;
  onCase?: (testCase: Case, result: CaseResult, shown: ShownCase) => void;
}

function generatedText({ function: name, count, hidden }: Generator, words: Messages): CaseText {
  return {
    hidden: hidden || undefined,
    input: `${camelCase(name)}(…)`,
    description: words.view.randomInputs(count),
  };
}

/** The report's tabs before anything has run. */
export function blankTabs(plan: Plan, program: Program | undefined, words: Messages): TabReport[] {
  const blank = (context: Context): ContextReport => ({
    description: context.title && excerpt(context.title, 200),
    cases: caseTexts(context, program).map((text, index) => notRun(text, context.cases[index]!.weight)),
  });
  return plan.tabs.map(({ name, contexts, generator }) => ({
    name: excerpt(name, 200),
    contexts: [
      ...contexts.map(blank),
      ...(generator ? [{ cases: [notRun(generatedText(generator, words), generator.weight)] }] : []),
    ],
  }));
}

/** Walks a plan in order, and fills in each case that gets to run. */
export class PlanRun {
  private limitsInTab = 0;
  private hasFailed = false;
  private processesToCome: number;

  constructor(
    private readonly runner: ContextRunner,
    private readonly budget: Budget,
    private readonly options: RunOptions,
  ) {
    this.processesToCome = runner.setting.exercise.plan.tabs
      .flatMap((tab) => tab.contexts)
      .filter(needsOwnProcess).length;
  }

  async run(): Promise<TabReport[]> {
    const { exercise, words } = this.runner.setting;
    const tabs = blankTabs(exercise.plan, this.runner.program, words);
    for (const [index, tab] of exercise.plan.tabs.entries()) await this.runTab(tab, tabs[index]!);
    return tabs;
  }

  private get isOver(): boolean {
    const gaveUp = this.hasFailed && this.options.stopAtFirstFailure === true;
    return (
      gaveUp ||
      this.budget.isUsedUp ||
      this.limitsInTab >= LIMITS_PER_TAB ||
      this.runner.notes.unparsable !== undefined
    );
  }

  private async runTab({ contexts, generator }: Tab, report: TabReport): Promise<void> {
    this.limitsInTab = 0;
    for (const [index, context] of contexts.entries()) {
      if (needsOwnProcess(context)) this.processesToCome--;
      if (this.isOver) continue;
      const shown = report.contexts[index]!.cases as ShownCase[];
      let position = 0;
      const outlook = {
        later: after(contexts, index),
        startAhead: Math.min(this.processesToCome, MAX_START_AHEAD),
      };
      for await (const result of this.runner.run(context, this.budget, outlook)) {
        this.record(context.cases[position]!, result, shown[position++]!);
        if (this.isOver) break;
      }
    }
    if (generator && !this.isOver)
      await this.runGenerated(generator, report.contexts.at(-1)!.cases[0] as ShownCase);
  }

  private async runGenerated(generator: Generator, shown: ShownCase): Promise<void> {
    const { runner, budget } = this;
    const { exercise, sandbox, words } = runner.setting;
    const samples = await samplesOf(exercise, generator, sandbox);
    let failure = await findCounterexample(runner, generator, samples, budget);
    if (!failure) {
      const observation = {
        outcome: { kind: "returned" },
        stdout: "",
        stderr: "",
        seconds: 0,
        peakMegabytes: 0,
      } as const;
      const verdict = {
        status: "correct",
        checks: [],
        hints: [],
        output: "",
      } satisfies CaseResult["verdict"];
      return this.record(contextFor(generator, samples[0]!).cases[0]!, { verdict, observation }, shown);
    }
    const isWorthShrinking =
      !budget.isUsedUp && !this.options.stopAtFirstFailure && failure.observation.outcome.kind !== "missing";
    if (isWorthShrinking)
      failure = await shrink(
        runner,
        generator,
        { failure, index: samples.indexOf(failure.sample) },
        budget.deadline,
      );
    Object.assign(shown, caseTexts(failure.context, runner.program)[0], {
      description: words.view.shrunkInput,
    });
    this.record(failure.context.cases[0]!, failure, shown);
  }

  private record(testCase: Case, result: CaseResult, shown: ShownCase): void {
    const { status } = Object.assign(shown, result.verdict);
    if (status === "correct") shown.points.earned = testCase.weight;
    else this.hasFailed = true;
    if (status === "runtime error") this.runner.notes.noteFailure(result.observation, shown.hidden === true);
    if (isLimit(status)) this.limitsInTab++;
    this.options.onCase?.(testCase, result, shown);
  }
}

// What the search for causes is told of a plan and its report. No hidden case gets past this file.
import { readSnippet } from "../../compile/snippet.ts";
import type { VisibleCase, VisibleContext } from "../../diagnosis/input.ts";
import type { Context } from "../../plan/plan.ts";
import type { CaseReport, Report } from "../../report/schema.ts";
import { contextFor } from "../generated/run-generated.ts";
import { caseTexts } from "../report/case-text.ts";
import type { RunContext } from "../run/case-runner.ts";
import { isPlain } from "../run/plain-cases.ts";
import { worldScript } from "../run/worlds.ts";

/** Of each tab. Those that failed go first. */
const MAX_CONTEXTS = 40;
const MAX_SAMPLES = 100;

function visibleContext(
  context: Context,
  reported: CaseReport[],
  { exercise, program, emitted, words }: RunContext,
): VisibleContext {
  const texts = caseTexts(context, program, words);
  const cases = context.cases.map((testCase, index): VisibleCase => {
    const { input } = texts[index]!;
    const { action, isStatement } = testCase;
    const own = reported[index];
    const snippet =
      action.kind === "python"
        ? readSnippet(input, { givesValue: !isStatement, mustThrow: false })
        : exercise.snippets.get(action)?.[program.language];
    return {
      testCase,
      input,
      code: typeof snippet === "object" ? (emitted.get(snippet) ?? snippet.code) : snippet && "",
      status: own?.status === "not run" ? undefined : own?.status,
      isMissing: own && "hints" in own && own.hints.some(({ code }) => code === "missing-name"),
    };
  });
  return {
    context,
    setup: worldScript(context.world, exercise, emitted)?.setup?.action.code,
    cases: cases.filter(({ testCase }) => isPlain(testCase)),
  };
}

const hasFailed = ({ status }: CaseReport): boolean => status !== "correct" && status !== "not run";

export async function visibleContexts(report: Report, runContext: RunContext): Promise<VisibleContext[]> {
  const { exercise, tools } = runContext;
  const contexts: VisibleContext[] = [];
  let hasFailure = false;
  for (const [at, tab] of exercise.plan.tabs.entries()) {
    if (tab.suite ?? tab.catches) continue;
    const reported = report.tabs[at]?.contexts ?? [];
    const visible = tab.contexts
      .map((context, index) => ({ context, cases: reported[index]?.cases ?? [] }))
      .filter(
        ({ cases }) =>
          !cases.some(({ hidden }) => hidden) && cases.some(({ status }) => status !== "not run"),
      );
    const [failed, passed] = [true, false].map((wanted) =>
      visible.filter(({ cases }) => cases.some(hasFailed) === wanted).slice(0, MAX_CONTEXTS / 2),
    );
    contexts.push(
      ...[...failed!, ...passed!].map(({ context, cases }) => visibleContext(context, cases, runContext)),
    );
    const { generator } = tab;
    const needsSamples =
      failed!.length === 0 &&
      generator &&
      reported.at(-1)!.cases.some((own) => !own.hidden && hasFailed(own));
    hasFailure ||= failed!.length > 0 || needsSamples === true;
    if (!needsSamples) continue;
    const samples = (await tools.preparations.samples(exercise, generator)).slice(0, MAX_SAMPLES);
    const drawn = samples.map((sample) => visibleContext(contextFor(generator, sample), [], runContext));
    contexts.push(...drawn.sort((a, b) => a.cases[0]!.input.length - b.cases[0]!.input.length));
  }
  return hasFailure ? contexts.filter(({ cases }) => cases.length > 0) : [];
}

// What the search for causes is told of a plan and its report. No hidden case gets past this file.
import { type Snippet, readSnippet } from "../../compile/snippet.ts";
import type { VisibleCase, VisibleContext } from "../../diagnosis/input.ts";
import type { Action, Case, Context, Suite } from "../../plan/plan.ts";
import type { CaseReport, Report } from "../../report/schema.ts";
import type { CaseScript } from "../../sandbox/script.ts";
import { partsOf } from "../../value/expression.ts";
import { contextFor } from "../generated/run-generated.ts";
import { caseTexts } from "../report/case-text.ts";
import type { RunContext } from "../run/case-runner.ts";
import { isPlain } from "../run/plain-cases.ts";
import { scriptOf } from "../run/scripts.ts";
import { scriptsOfTests } from "./visible-tests.ts";

/** Of each tab. Those that failed go first. */
const MAX_CONTEXTS = 40;
const MAX_SAMPLES = 100;

/** A Python case can use `len`, and TypeScript has no such function. */
const LEN = "const len = (value) => value.length ?? value.size;";

function builtInsIn(action: Action): string[] {
  if (action.kind !== "python") return ("names" in action && action.names?.builtIn) || [];
  return partsOf(action.statement.value).flatMap((part) =>
    part.kind === "name" && part.isBuiltIn ? part.name : [],
  );
}

const snippetOf = (input: string, { isStatement }: Case): Snippet | string =>
  readSnippet(input, { givesValue: !isStatement, mustThrow: false });

/** An invented case is a copy of a visible one with other values, and is always written in TypeScript. */
function inventedScript(model: CaseScript, { input, testCase }: VisibleCase, namespace: string): CaseScript {
  const snippet = snippetOf(input, testCase);
  if (typeof snippet === "string" || model.action.kind !== "step") return model;
  const { action } = testCase;
  const builtIn = builtInsIn(action);
  const code = (builtIn.includes("len") ? LEN : "") + snippet.code;
  const names = ("names" in action && action.names) || { builtIn, student: [] };
  const keepsPromise = testCase.config.awaitResults === false || undefined;
  const { declares, reach } = snippet;
  return {
    ...model,
    action: { ...model.action, action: { code, declares, reach, names, namespace, keepsPromise } },
  };
}

function visibleContext(context: Context, reported: CaseReport[], runContext: RunContext): VisibleContext {
  const { exercise, program, emitted, words } = runContext;
  const texts = caseTexts(context, program, words);
  const all = context.cases.map((testCase, index): VisibleCase => {
    const { input } = texts[index]!;
    const { action } = testCase;
    const snippet =
      action.kind === "python"
        ? snippetOf(input, testCase)
        : exercise.snippets.get(action)?.[program.language];
    const code = typeof snippet === "object" ? (emitted.get(snippet) ?? snippet.code) : snippet && "";
    const isRequest = "request" in action && action.request;
    return { testCase, input, code: isRequest ? "" : code, ...asReported(reported[index]) };
  });
  const cases = all.filter(({ testCase }) => isPlain(testCase));
  const script = scriptOf({ ...context, cases: cases.map(({ testCase }) => testCase) }, runContext);
  const caseScript = (own: VisibleCase): CaseScript => {
    const index = cases.findIndex(({ testCase }) => testCase.action === own.testCase.action);
    const model = { ...script.cases[index]!, stdin: own.testCase.stdin };
    return own.input === cases[index]!.input ? model : inventedScript(model, own, exercise.plan.namespace);
  };
  return { context, cases, scriptFor: (some) => ({ ...script, cases: some.map(caseScript) }) };
}

function asReported(own: CaseReport | undefined): Pick<VisibleCase, "status" | "isMissing"> {
  return {
    status: own?.status === "not run" ? undefined : own?.status,
    isMissing: own && "hints" in own && own.hints.some(({ code }) => code === "missing-name"),
  };
}

const hasFailed = ({ status }: CaseReport): boolean => status !== "correct" && status !== "not run";

/** A context for each test that ran. Tests share their file, so one that is hidden hides them all. */
async function visibleTests(
  suite: Suite,
  contexts: Context[],
  reported: { cases: CaseReport[] }[],
  runContext: RunContext,
): Promise<VisibleContext[]> {
  if (suite.settings.hidden || contexts.some(({ hidden }) => hidden)) return [];
  const tests = contexts
    .map((context, index) => ({ context, testCase: context.cases[0]!, own: reported[index]?.cases[0] }))
    .filter(({ own }) => own && own.status !== "not run");
  // The hint of any other test says what it lacks.
  const open = tests.filter(({ own }) => !asReported(own).isMissing);
  const casesOf = (some: typeof tests): Case[] => some.map(({ testCase }) => testCase);
  const { exercise, program } = runContext;
  const { testsAsCalls } = await import("./tests-as-calls.ts");
  const calls = testsAsCalls(suite, exercise.suites!.get(suite)!, casesOf(open), program);
  // Each call gets its test's status, and the search drops those that go otherwise.
  if (calls)
    return calls.flatMap((some, at) =>
      some.map((call) => visibleContext({ hidden: false, cases: [call] }, [open[at]!.own!], runContext)),
    );
  const scripts = (await scriptsOfTests(suite, casesOf(tests), runContext)) ?? [];
  const all = scripts.map((script, index): VisibleContext => {
    const { context, testCase, own } = tests[index]!;
    // Between quotes, no word of a test's name is taken for a function's.
    const input = JSON.stringify(caseTexts(context, program, runContext.words)[0]!.input);
    return { context, cases: [{ testCase, input, code: "", ...asReported(own) }], scriptFor: () => script };
  });
  return all.filter((_, index) => open.includes(tests[index]!));
}

export async function visibleContexts(report: Report, runContext: RunContext): Promise<VisibleContext[]> {
  const { exercise, tools } = runContext;
  const contexts: VisibleContext[] = [];
  let hasFailure = false;
  for (const [at, tab] of exercise.plan.tabs.entries()) {
    if (tab.catches) continue;
    const reported = report.tabs[at]?.contexts ?? [];
    if (tab.suite) {
      const tests = await visibleTests(tab.suite, tab.contexts, reported, runContext);
      hasFailure ||= tests.some(({ cases }) => cases[0]!.status !== "correct");
      contexts.push(...tests);
      continue;
    }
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

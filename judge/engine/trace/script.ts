// From the case that is asked for to a context for the sandbox: that case, after all that runs before it.
import type { Case, Context } from "../../plan/plan.ts";
import { Budget } from "../../sandbox/budget.ts";
import type { ContextScript } from "../../sandbox/script.ts";
import { TRACE_LIMITS } from "../../value/trace-limits.ts";
import { scriptsOfTests } from "../causes/visible-tests.ts";
import { runGenerated } from "../generated/run-generated.ts";
import { caseTexts } from "../report/case-text.ts";
import { CaseRunner, type RunContext } from "../run/case-runner.ts";
import { isPlain } from "../run/plain-cases.ts";
import { scriptOf } from "../run/scripts.ts";
import type { MarkedProgram } from "./marked-program.ts";
import type { TraceTarget } from "./target.ts";

/** For taking the snapshots. */
const TRACER_SECONDS = 5;

export interface TraceScript {
  script: ContextScript;
  /** The text of each case in the script. It is empty for the load of a suite. */
  inputs: string[];
  testCase: Case;
}

/** The smallest input that fails, as in the report, or else the first. */
async function drawnContext({ tab }: TraceTarget, runContext: RunContext): Promise<Context> {
  const runner = new CaseRunner(runContext);
  const budget = new Budget(runContext.exercise.plan.config.totalTimeLimit);
  const running = runGenerated(runner, tab.generator!, budget, { mayShrink: true });
  return (await running.finally(() => runner.close())).drawn!.context;
}

async function ofPlainCase(target: TraceTarget, runContext: RunContext): Promise<TraceScript> {
  const context = target.context ?? (await drawnContext(target, runContext));
  const [testCase, cases] = [context.cases[target.index]!, context.cases.filter(isPlain)];
  const count = cases.indexOf(testCase) + 1;
  const whole = scriptOf({ ...context, cases }, runContext);
  const texts = caseTexts({ ...context, cases }, runContext.program, runContext.words);
  return {
    script: { ...whole, cases: whole.cases.slice(0, count) },
    inputs: texts.slice(0, count).map(({ input }) => input),
    testCase,
  };
}

async function ofTest(
  { tab, context }: TraceTarget,
  { code }: MarkedProgram,
  runContext: RunContext,
): Promise<TraceScript | undefined> {
  const contexts = tab.contexts.slice(0, tab.contexts.indexOf(context!) + 1);
  const cases = contexts.map((own) => own.cases[0]!);
  const last = (await scriptsOfTests(tab.suite!, cases, runContext))?.at(-1);
  const script = await last?.suite!.scriptFor(code, last.cases);
  const names = contexts.map((own) => caseTexts(own, runContext.program, runContext.words)[0]!.input);
  return script && { script, inputs: ["", ...names], testCase: cases.at(-1)! };
}

/** Undefined for code that is too much for the parser. */
export async function traceScriptOf(
  target: TraceTarget,
  marked: MarkedProgram,
  runContext: RunContext,
): Promise<TraceScript | undefined> {
  const isSuite = target.tab.suite !== undefined;
  const found = isSuite ? await ofTest(target, marked, runContext) : await ofPlainCase(target, runContext);
  if (!found) return undefined;
  const { modules, environment, reach } = runContext.program;
  const { cases } = found.script;
  const makesProxies = isSuite || modules.some(({ code }) => /\bProxy\b/.test(code));
  const instrumented = {
    code: isSuite ? [] : marked.code,
    reach,
    // The process serves this one context.
    taints: false,
    steps: TRACE_LIMITS.unrecordedSteps,
    isSuite,
    trace: { part: cases.length, trustsProxies: environment.name === "page" && !makesProxies },
  };
  const patient = cases.map((own) => ({ ...own, cpuSeconds: own.cpuSeconds + TRACER_SECONDS }));
  return { ...found, script: { ...found.script, cases: patient, instrumented } };
}

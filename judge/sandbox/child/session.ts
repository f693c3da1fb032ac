import type { Load, Reply, Runnable, Step } from "../protocol.ts";
import { ArgumentWatch } from "./argument-watch.ts";
import { recordBaseline, taint, watchReachOf } from "./baseline.ts";
import { describe } from "./describe.ts";
import { type Evaluation, Evaluator, awaited } from "./evaluate.ts";
import { countPending, settle } from "./event-loop.ts";
import { hostArray, process } from "./host.ts";
import { Loader, filenameOf } from "./loader.ts";
import { Scope } from "./scope.ts";
import { runSnippet } from "./snippet.ts";
import { prepareStdioFor } from "./stdio.ts";

/** State that lives inside Node, where no snapshot sees it. */
const HIDDEN_STATE =
  /\bunref\b|\bref\s*:|console\s*\.\s*(count|time|group)|std(out|err)\s*\.\s*(\w+\s*=[^=]|end|cork|on)|\binspect\s*\./;

async function complete(evaluation: Evaluation): Promise<{ value: unknown }> {
  let state = evaluation.next();
  while (!state.done) state = evaluation.next(await state.value);
  return { value: state.value };
}

/** The submission in this process, and the context that it is in. */
export class Session {
  private scope!: Scope;

  constructor(
    private readonly program: Runnable,
    isProgram: boolean,
  ) {
    const code = program.modules.map((module) => module.code).join("\n");
    prepareStdioFor(code);
    // A program's process is never used again.
    if (isProgram || HIDDEN_STATE.test(code)) taint();
    recordBaseline();
    watchReachOf(
      code,
      program.modules.some(({ format, strict }) => format === "script" && !strict),
    );
  }

  async load(main: Load["main"]): Promise<void> {
    const { modules } = this.program;
    process.argv = hostArray([
      process.execPath,
      main ? filenameOf(modules[0]!) : "judge",
      ...(main?.arguments ?? []),
    ]);
    const loader = new Loader(modules, main !== undefined);
    this.scope = new Scope(loader.entry);
    await loader.load();
  }

  async step({ action, describeResult, watchArguments, awaitTimers }: Step): Promise<Reply> {
    if ("body" in action) watchReachOf(action.body);
    const timersBefore = awaitTimers ? countPending(/Timeout/) : Infinity;
    const watch = watchArguments ? new ArgumentWatch() : undefined;
    const evaluator = new Evaluator(this.scope, this.program.outline, watch);
    const result = await complete(
      "statement" in action
        ? evaluator.run(action.statement)
        : awaited(runSnippet(action, this.scope, watch)),
    );
    const value = describeResult ? describe(result.value) : undefined;
    await settle(timersBefore);
    return {
      kind: "returned",
      value,
      changed: watch?.changed,
      absent: evaluator.absent,
      exitCode: exitCode(),
    };
  }
}

export function exitCode(): number {
  return Number(process.exitCode ?? 0) & 255;
}
